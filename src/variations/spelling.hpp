#pragma once

#include <cstddef>
#include <string_view>

namespace flambeau::variations {

/// The fewest letters to add, drop or change to turn `typed` into `known`. Only the first 64 of `typed` count.
std::size_t edit_distance(std::string_view typed, std::string_view known);

}  // namespace flambeau::variations
