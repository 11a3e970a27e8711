#include "variations/shared/grains.hpp"

#include <algorithm>
#include <cmath>

namespace flambeau::variations {
namespace {

constexpr int grain_words = 3;
constexpr double turn_unit = 0x1p-24;
constexpr float largest_value = 1e4;

double bounded(float value) { return std::clamp(value, -largest_value, largest_value); }

double unit_of(const std::vector<Grains::Grain>& grains) {
  double extent = 1;
  for (const Grains::Grain& grain : grains) extent = std::max(extent, std::abs(bounded(grain.value)));
  return extent * 0x1p-30;
}

std::vector<std::uint32_t> packed(const std::vector<Grains::Grain>& grains, double unit) {
  std::vector<std::uint32_t> words;
  words.reserve(grain_words * grains.size());
  for (const Grains::Grain& grain : grains) {
    words.push_back(static_cast<std::uint32_t>(grain.x) << 16 | grain.y);
    words.push_back(std::llround(grain.turns / turn_unit));
    words.push_back(std::llround(bounded(grain.value) / unit));
  }
  return words;
}

}  // namespace

Grains::Grains(const std::vector<Grain>& grains) : unit_(unit_of(grains)), words_(packed(grains, unit_)) {}

Grains::Sample Grains::sample() const {
  const int count = static_cast<int>(words_.texels().size() / grain_words);
  const Int first = grain_words * min(to_int(uniform(count) * random_unit()), uniform_int(count - 1));
  const Int cell = words_[first];
  return {{to_real(shift_right_unsigned(cell, 16)), to_real(cell & 0xffff)},
          polar(1, (tau * turn_unit) * to_real(words_[first + 1])),
          uniform(unit_) * to_real(words_[first + 2])};
}

}  // namespace flambeau::variations
