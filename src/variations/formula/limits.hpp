#pragma once

// What a formula may ask for. Stored flames rely on these, so they can only rise. docs/formulas.md lists them.

#include <cstddef>

namespace flambeau::formula {

inline constexpr std::size_t longest_text = 65536;  ///< Bytes.
inline constexpr std::size_t longest_name = 64;
inline constexpr std::size_t most_parameters = 64;
inline constexpr int most_operations = 2000;
inline constexpr int deepest_nesting = 100;
inline constexpr std::size_t most_formulas = 100;                          ///< Different ones in a flame.
inline constexpr std::size_t most_text_in_flame = std::size_t{16} << 20U;  ///< A formula counts each time it is used.

}  // namespace flambeau::formula
