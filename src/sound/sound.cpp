#include "flambeau/sound.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>
#include <tuple>

#include "flambeau/error.hpp"
#include "sound/levels.hpp"

namespace flambeau {

struct Sound::State {
  explicit State(const std::filesystem::path& file) : path(file), recording(file) {}

  /// It lasts while `mutex` is held.
  const sound::Series& levels_for(const Track& track) {
    // A slider that is dragged asks for ever new ones.
    constexpr std::size_t most_values = std::size_t{1} << 26U;
    const Band band = band_named(track.band);
    if (!(std::min(track.attack, track.release) >= 0 && track.attack + track.release <= 3600))
      throw Error(fmt::format("a sound cannot be followed with attack {} and release {}", track.attack, track.release));
    const std::tuple key(band, track.attack, track.release);
    if (const auto found = levels.find(key); found != levels.end()) return found->second;
    if (!measures.contains(band)) measures.merge(sound::measures_with(recording, band));
    if (levels.size() * measures.at(band).values.size() > most_values) levels.clear();
    return levels[key] = sound::levels_of(measures.at(band), track.attack, track.release);
  }

  const std::filesystem::path path;
  const sound::Recording recording;
  std::mutex mutex;
  std::map<Band, sound::Measure> measures;
  std::map<std::tuple<Band, double, double>, sound::Series> levels;
};

Sound::Sound(const std::filesystem::path& path) : state_(std::make_shared<State>(path)) {}

const std::filesystem::path& Sound::path() const { return state_->path; }

double Sound::seconds() const { return static_cast<double>(state_->recording.length()) / rate; }

double Sound::level(const Track& track, double seconds) const {
  const std::scoped_lock lock(state_->mutex);
  const sound::Series& levels = state_->levels_for(track);
  const auto level_at = [&](double step) -> double {
    return step >= 0 && step < static_cast<double>(levels.size()) ? levels[static_cast<std::size_t>(step)] : 0;
  };
  const double place = seconds * sound::steps_per_second;
  return std::isfinite(place) ? std::min(sound::smoothed(level_at, place), 1.0) : 0;
}

std::vector<float> Sound::waveform(int columns) const {
  const std::int64_t length = state_->recording.length();
  std::vector<float> peaks(std::max(columns, 0));
  for (std::int64_t column = 0; column < columns; ++column) {
    const std::int64_t begin = column * length / columns, end = std::max((column + 1) * length / columns, begin + 1);
    int peak = 0;
    for (std::int64_t first = begin; first < end; first += rate) {
      for (const int sample : samples(first, static_cast<int>(std::min<std::int64_t>(end - first, rate))))
        peak = std::max(peak, std::abs(sample));
    }
    peaks[column] = static_cast<float>(peak) / sound::full_scale;
  }
  return peaks;
}

std::vector<std::int16_t> Sound::samples(std::int64_t first, int count) const {
  return state_->recording.samples(first, count);
}

}  // namespace flambeau
