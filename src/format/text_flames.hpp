#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace flambeau::format {

/// Flame XML for the words and numbers that GIMP's Flame filter saves, as flam3 did before it had XML; or nothing if
/// `bytes` are not such. Each flame and xform keeps its line, and wrong values are left for the XML's reader to name.
std::optional<std::string> xml_from_text_flames(std::string_view bytes);

}  // namespace flambeau::format
