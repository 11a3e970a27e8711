#include "sound/levels.hpp"

#include <algorithm>
#include <numeric>

namespace flambeau::sound {
namespace {

/// Of full scale, and of the whole sound's peaks: 60 and 40 dB down.
constexpr float quietest = 0.001F, quietest_share = 0.01F;

float percentile(Series values, double share) {
  const auto place = values.begin() + std::lround(share * static_cast<double>(values.size() - 1));
  std::ranges::nth_element(values, place);
  return *place;
}

/// The values from step `first` to `last`, as far as there are any.
std::span<const float> between(const Series& values, std::ptrdiff_t first, std::ptrdiff_t last) {
  const auto at = [&](std::ptrdiff_t step) {
    return values.begin() + std::clamp<std::ptrdiff_t>(step, 0, std::ssize(values));
  };
  return {at(first), at(last + 1)};
}

/// How high the peaks of the loud passages are. Neither one crash nor long silences change it.
float usual_peak(const Series& values) {
  Series peaks;
  for (std::ptrdiff_t step = 0; step < std::ssize(values); step += steps_per_second)
    peaks.push_back(std::ranges::max(between(values, step, step + steps_per_second - 1)));
  const float silent = 0.05F * std::ranges::max(peaks);
  std::erase_if(peaks, [&](float peak) { return peak < silent; });
  return percentile(std::move(peaks), 0.8);
}

/// In equal steps of pitch.
std::vector<Band> slices_of(const Band& band) {
  constexpr int count = 18;
  const auto edge = [&](int i) { return band.low * std::pow(band.high / band.low, 1.0 * i / count); };
  std::vector<Band> slices(count);
  for (int i = 0; i < count; ++i) slices[i] = {edge(i), edge(i + 1)};
  return slices;
}

/// A short pulse wherever the slices rise by much more than they do round about. Square roots of the loudness let a
/// quiet instrument be heard beside a loud one.
Measure onsets_in(std::span<const Series> slices) {
  constexpr std::ptrdiff_t lag = 2, memory = 5, apart = 5, around = 25, pulse = 3;
  const std::ptrdiff_t steps = std::ssize(slices.front());
  Series rise(steps), whole(steps);
  for (const Series& slice : slices) {
    for (std::ptrdiff_t step = 0; step < steps; ++step) {
      const float now = std::sqrt(slice[step]);
      const float before = step < lag ? 0 : std::sqrt(std::ranges::max(between(slice, step - memory, step - lag)));
      rise[step] += std::max(now - before, 0.0F);
      whole[step] += now;
    }
  }
  Measure onsets{Series(steps), std::max(0.15F * usual_peak(whole), std::sqrt(quietest))};
  for (std::ptrdiff_t step = 0; step < steps; ++step) {
    if (rise[step] < std::ranges::max(between(rise, step - apart, step + apart))) continue;
    const std::span<const float> near = between(rise, step - around, step + around);
    const float usual = std::accumulate(near.begin(), near.end(), 0.0F) / static_cast<float>(near.size());
    const float strength = std::max(rise[step] - 2 * usual - 0.02F * whole[step], 0.0F);
    std::fill_n(onsets.values.begin() + step, std::min(pulse, steps - step), strength);
  }
  return onsets;
}

}  // namespace

std::map<Band, Measure> measures_with(const Recording& recording, const Band& band) {
  const Band beat = band_named("beat");
  std::vector<Band> bands{band_named("level"), band_named("bass"), band_named("mid"), band_named("treble")};
  if (band != beat) bands.push_back(band);
  const std::size_t plain = bands.size();
  std::ranges::copy(slices_of(beat), std::back_inserter(bands));
  std::vector<Series> loudness = loudness_in(recording, bands);

  std::map<Band, Measure> measures{{beat, onsets_in(std::span(loudness).subspan(plain))}};
  const float least_peak = std::max(quietest_share * usual_peak(loudness.front()), quietest);
  for (std::size_t b = 0; b < plain; ++b) measures.emplace(bands[b], Measure{std::move(loudness[b]), least_peak});
  return measures;
}

Series levels_of(const Measure& measure, double attack, double release) {
  const auto share_of_a_step = [](double seconds) {
    return seconds > 0 ? -std::expm1(-1 / (seconds * steps_per_second)) : 1;
  };
  const double up = share_of_a_step(attack), down = share_of_a_step(release);
  Series levels;
  double level = 0;
  for (const float value : measure.values) {
    level += (value > level ? up : down) * (value - level);
    levels.push_back(static_cast<float>(level));
  }
  // Much music is never quiet, so its quietest moments count as 0.
  const float top = std::max(usual_peak(levels), measure.least_peak);
  const float bottom = std::min(percentile(levels, 0.05), top / 2);
  while ((level *= 1 - down) > 1e-4 * top) levels.push_back(static_cast<float>(level));
  for (float& each : levels) each = std::clamp((each - bottom) / (top - bottom), 0.0F, 1.0F);
  return levels;
}

}  // namespace flambeau::sound
