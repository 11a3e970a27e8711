#pragma once

#include <set>
#include <string>

#include "format/xml.hpp"

namespace flambeau::format {

/// The <flame> that says what a Chaotica <IFS> does. Each value keeps its line, for messages.
Element flame_from_chaotica(const Element& ifs, std::set<std::string>& unsupported);

}  // namespace flambeau::format
