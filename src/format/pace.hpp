#pragma once

// Fractorium's settings for loops and blends, and its <flame_motion>.

#include <string>

#include "format/attributes.hpp"
#include "format/dialect.hpp"
#include "format/xml_writer.hpp"

namespace flambeau::format {

void read_pace(const Element& element, Attributes& attributes, Flame& flame);
/// Adds the attributes to `tag` and gives the elements, each on a line.
std::string write_pace(Tag& tag, const Flame& flame, const Dialect& dialect);

}  // namespace flambeau::format
