#pragma once

// Names and messages hold whatever a file did. These make them safe to show on a terminal.

#include <cstdint>
#include <exception>
#include <functional>
#include <new>
#include <string>
#include <string_view>

namespace flambeau {

/// With `replacement(code)` for each character that acts rather than shows: C0, DEL, C1, the line and paragraph
/// separators, and what changes the direction of writing. A byte that is not UTF-8 is judged as Latin-1.
std::string replace_controls(std::string_view text, const std::function<std::string(std::uint32_t)>& replacement);

/// On one line, with a space for each such character.
std::string printable(std::string_view text);

/// What to tell the user of it.
inline std::string describe(const std::exception& error) {
  return dynamic_cast<const std::bad_alloc*>(&error) != nullptr ? "out of memory" : error.what();
}

}  // namespace flambeau
