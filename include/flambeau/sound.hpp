#pragma once

// Music for an animation, and the tracks that follow it. docs/sound.md says more.

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string_view>
#include <vector>

#include "flambeau/flame.hpp"

namespace flambeau {

/// A decoded sound. It is cheap to copy, any threads may use it, and it no longer needs its file.
class Sound {
 public:
  static constexpr int rate = 48000;  ///< Of `samples`, in a second.
  static constexpr int most_hours = 4;

  /// Takes the first sound in a local file, which may be a video. Needs ffmpeg in PATH. Throws an Error that names a
  /// file that cannot be decoded, has no sound or is too long.
  explicit Sound(const std::filesystem::path& path);

  const std::filesystem::path& path() const;
  double seconds() const;

  /// What a track hears at a time, by its `band`, `attack` and `release`: from 0 to 1, smooth, and 0 before the start.
  /// The first call for a band analyses the whole sound. Throws an Error for a band that is none.
  double level(const Track& track, double seconds) const;

  /// The peak of each of so many equal stretches, from 0 to 1, which is full scale.
  std::vector<float> waveform(int columns) const;

  /// `count` pairs of left and right. There is silence before the start and after the end.
  std::vector<std::int16_t> samples(std::int64_t first, int count) const;

 private:
  struct State;
  std::shared_ptr<State> state_;
};

/// The track that a text such as "xforms.0.weight=bass*0.5" or "xforms.1.affine=beat*20,turn,release=0.4" means. Append
/// it to a flame's tracks; `Flame::validate` then checks its path. Throws an Error for any other text.
Track parse_reaction(std::string_view text);

}  // namespace flambeau
