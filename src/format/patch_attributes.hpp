#pragma once

#include "format/patch.hpp"

namespace flambeau::format {

/// What `patch` does to one tag. A setting keeps its place and the original's spelling.
void patch_attributes(Element& original, const Element& before, const Element& after, const Dialect& dialect,
                      Patch extent);

void erase_attribute(Element& element, std::string_view name);
/// In the place of the one with that name, or else last.
void set_attribute(Element& element, const std::string& name, std::string_view value);

}  // namespace flambeau::format
