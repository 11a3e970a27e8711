#pragma once

#include <filesystem>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "flambeau/image.hpp"

namespace flambeau::media {

std::string lower_extension(const std::filesystem::path& path);

/// How ffmpeg is to encode a kind of video.
struct Codec {
  /// `bits` may be 0 and `name` empty, for the usual. Throws an Error if such a file cannot hold such frames.
  Codec(const std::filesystem::path& video, int width, int height, int bits, bool alpha, std::string_view name = {});

  struct Encoder {
    std::string name;
    std::vector<std::string> arguments;
  };

  PixelFormat frames;
  std::vector<Encoder> encoders;        ///< The best first. A build of ffmpeg may lack any.
  std::vector<Encoder> sound_encoders;  ///< Likewise. There are none if the file holds no sound.
  bool has_palette = false;             ///< The arguments then take it as ffmpeg's second input.
  double most_fps = std::numeric_limits<double>::infinity();
  bool is_spherical = false;  ///< Whether the file is to say that its frames are equirectangular.
};

}  // namespace flambeau::media
