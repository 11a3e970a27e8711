#pragma once

#include "flambeau/flame.hpp"
#include "format/attributes.hpp"

namespace flambeau::format {

/// The attributes that nothing took, and the children of `element` that nothing reads.
Extras collect_extras(const Element& element, const Attributes& attributes);

}  // namespace flambeau::format
