#pragma once

// The tags by which players know an equirectangular video. ffmpeg has no option for them. So it is given a long title,
// and the tags later take the room of that, which moves nothing else in the file.

#include <filesystem>
#include <string>
#include <vector>

namespace flambeau::media {

/// ffmpeg's options for that title.
std::vector<std::string> room_for_spherical_tags(const std::filesystem::path& video);

/// Spherical Video V2 in MP4 and QuickTime, and a Projection in WebM. Throws an Error if the room is not found.
void tag_as_spherical(const std::filesystem::path& video);

}  // namespace flambeau::media
