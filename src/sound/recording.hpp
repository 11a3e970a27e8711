#pragma once

#include <bit>
#include <cstdint>
#include <filesystem>
#include <vector>

#include "os/input_file.hpp"

namespace flambeau::sound {

inline constexpr int channels = 2;
inline constexpr float full_scale = 32768;
/// What ffmpeg calls them.
inline constexpr const char* sample_format = std::endian::native == std::endian::little ? "s16le" : "s16be";

/// A sound as `Sound::samples` gives it, kept in a temporary file that has no name. Pictures follow these samples and
/// videos are given them, so no decoder's delay can come between the two.
class Recording {
 public:
  explicit Recording(const std::filesystem::path& path);

  /// In pairs.
  std::int64_t length() const;
  std::vector<std::int16_t> samples(std::int64_t first, int count) const;

 private:
  os::InputFile file_;
};

}  // namespace flambeau::sound
