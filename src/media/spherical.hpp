#pragma once

// The tags by which players know an equirectangular picture or video.

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace flambeau::media {

/// The key of a picture's text that PNG and JPEG keep as XMP.
inline constexpr std::string_view xmp_key = "XML:com.adobe.xmp";
/// Google's Photo Sphere properties.
std::string spherical_xmp(int width, int height);

/// ffmpeg has no option for a video's tags. These give it a long title, and the tags later take the room of that, which
/// moves nothing else in the file.
std::vector<std::string> room_for_spherical_tags(const std::filesystem::path& video);

/// Spherical Video V2 in MP4 and QuickTime, and a Projection in WebM. Throws an Error if the room is not found.
void tag_as_spherical(const std::filesystem::path& video);

}  // namespace flambeau::media
