#include "sound/spectrum.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <complex>
#include <kissfft/kissfft.hh>
#include <numbers>

#include "flambeau/sound.hpp"
#include "os/parallel.hpp"

namespace flambeau::sound {
namespace {

/// 43 ms, of which the middle 20 count: short enough for a frame, and long enough to tell bass from the rest.
constexpr int window_size = 2048, bins = window_size / 2;
constexpr int step_size = Sound::rate / steps_per_second;

/// The power at each frequency. Each thread needs its own.
class Spectrum {
 public:
  Spectrum() {
    // Blackman's window, which leaks little into other bands.
    for (int i = 0; i < window_size; ++i) {
      const double angle = 2 * std::numbers::pi * i / window_size;
      window_[i] = static_cast<float>(0.42 - 0.5 * std::cos(angle) + 0.08 * std::cos(2 * angle));
      weight_ += window_[i];
      squares_ += window_[i] * window_[i];
    }
  }

  /// Both channels go through one transform, as real and imaginary parts, so that opposite phases do not cancel.
  void measure(std::span<const std::int16_t> pairs) {
    std::complex<float> offset = 0;
    for (std::size_t i = 0; i < window_size; ++i) {
      signal_[i] = std::complex<float>(pairs[channels * i], pairs[channels * i + 1]) * (window_[i] / full_scale);
      offset += signal_[i];
    }
    // A constant is no bass.
    offset /= weight_;
    for (int i = 0; i < window_size; ++i) signal_[i] -= offset * window_[i];
    fft_.transform(signal_.data(), transformed_.data());
    const double scale = 1.0 / (channels * window_size * double{squares_});
    for (int k = 1; k <= bins; ++k)
      below_[k + 1] = below_[k] + scale * (std::norm(transformed_[k]) + std::norm(transformed_[window_size - k]));
  }

  float loudness(const Band& band) const {
    return static_cast<float>(std::sqrt(std::max(power_below(band.high) - power_below(band.low), 0.0)));
  }

 private:
  double power_below(double hertz) const {
    const double place = hertz * window_size / Sound::rate + 0.5;
    const auto bin = static_cast<std::size_t>(place);
    return std::lerp(below_[bin], below_[bin + 1], place - std::floor(place));
  }

  kissfft<float> fft_{window_size, false};
  std::array<float, window_size> window_{};
  float weight_ = 0, squares_ = 0;
  std::array<std::complex<float>, window_size> signal_{}, transformed_{};
  std::array<double, bins + 2> below_{};  ///< The power of the bins before each.
};

}  // namespace

std::vector<Series> loudness_in(const Recording& recording, std::span<const Band> bands) {
  constexpr std::int64_t steps_at_once = 500;
  const std::int64_t steps = recording.length() / step_size + 1;
  std::vector<Series> loudness(bands.size(), Series(steps));
  parallel_for(thread_count(0), (steps + steps_at_once - 1) / steps_at_once, [&](std::size_t piece, int) {
    const std::int64_t first = static_cast<std::int64_t>(piece) * steps_at_once;
    const std::vector<std::int16_t> pairs =
        recording.samples(first * step_size - window_size / 2, steps_at_once * step_size + window_size);
    Spectrum spectrum;
    for (std::int64_t step = first; step < std::min(first + steps_at_once, steps); ++step) {
      spectrum.measure(std::span(pairs).subspan((step - first) * step_size * channels));
      for (std::size_t b = 0; b < bands.size(); ++b) loudness[b][step] = spectrum.loudness(bands[b]);
    }
  });
  return loudness;
}

}  // namespace flambeau::sound
