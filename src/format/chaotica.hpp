#pragma once

#include <set>
#include <string>

#include "format/xml.hpp"

namespace flambeau::format {

/// Whether it is an <IFS>, or Chaotica 1's <flam3_IFS>.
bool is_chaotica(const Element& root);

/// The <flame> that says what such an element does. Each value keeps its line, for messages.
Element flame_from_chaotica(const Element& ifs, std::set<std::string>& unsupported);

}  // namespace flambeau::format
