#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace flambeau::format {

inline constexpr std::size_t largest_embedded_text = std::size_t{64} << 20U;

/// Whether `bytes` begin as a PNG, a JPEG or an OpenEXR file does.
bool is_picture(std::string_view bytes);

/// The flame XML in the metadata of a picture, or for GIMP's text flames. Nothing if `bytes` are neither.
/// Throws an Error for a picture that has none or is damaged before it.
std::optional<std::string> embedded_flame(std::string_view bytes);

}  // namespace flambeau::format
