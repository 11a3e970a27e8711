#pragma once

#include <cstdint>
#include <vector>

namespace gpukit::test {

/// SplitMix64. Recorded results depend on its sequence, which the standard distributions would not keep.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed * 0x2545f4914f6cdd1d) {}

  std::uint64_t bits() {
    std::uint64_t z = state_ += 0x9e3779b97f4a7c15;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return z ^ (z >> 31);
  }
  int below(int limit) { return static_cast<int>(bits() % limit); }
  bool one_in(int count) { return below(count) == 0; }
  /// Exact in double precision for small whole limits, so fused arithmetic cannot change it.
  float between(double low, double high) {
    return static_cast<float>(low + (high - low) * (static_cast<double>(bits() >> 32) * 0x1p-32));
  }

 private:
  std::uint64_t state_;
};

template <class T>
std::vector<T> random_values(std::size_t count) {
  Random random(count);
  std::vector<T> values(count);
  for (T& value : values) value = static_cast<T>(random.bits());
  return values;
}

}  // namespace gpukit::test
