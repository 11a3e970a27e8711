#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace flambeau::format {

inline constexpr std::size_t largest_embedded_text = std::size_t{64} << 20U;

/// The flame XML in the metadata of a PNG or a JPEG, or nothing if `bytes` are neither.
/// Throws an Error for a picture that has none or is damaged before it.
std::optional<std::string> embedded_flame(std::string_view bytes);

}  // namespace flambeau::format
