#include "media/soundtrack.hpp"

#include <algorithm>
#include <cmath>

#include "sound/recording.hpp"

namespace flambeau::media {

std::vector<std::string> Soundtrack::form() {
  return {"-f", sound::sample_format, "-ar", std::to_string(Sound::rate), "-ac", std::to_string(sound::channels)};
}

void Soundtrack::feed(const FrameSource::Send& send, double fps) const {
  const auto sample_at = [fps](double frame) -> std::int64_t { return std::llround(frame * Sound::rate / fps); };
  const double frames = last - first + 1;
  for (int round = 0; round < rounds; ++round) {
    // Rounds may differ by a sample, so that rounding does not add up.
    const std::int64_t end = sample_at(first) + sample_at((round + 1) * frames) - sample_at(round * frames);
    for (std::int64_t at = sample_at(first); at < end; at += Sound::rate) {
      const auto pairs = sound.samples(at, static_cast<int>(std::min<std::int64_t>(end - at, Sound::rate)));
      if (!send({reinterpret_cast<const char*>(pairs.data()), pairs.size() * sizeof pairs[0]})) return;
    }
  }
}

}  // namespace flambeau::media
