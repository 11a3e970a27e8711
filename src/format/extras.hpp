#pragma once

#include "flambeau/flame.hpp"
#include "format/attributes.hpp"
#include "format/dialect.hpp"

namespace flambeau::format {

/// Whether it is a layer that is hidden or empty, or a final xform that is switched off.
bool is_parked(const Element& element);

/// The attributes that nothing took, and the children of `element` that nothing reads.
Extras collect_extras(const Element& element, const Attributes& attributes, const Dialect& dialect);

}  // namespace flambeau::format
