#pragma once

// A GPU that drives a display is reset if one launch takes about two seconds. So long work goes in launches that are
// sized by the time that earlier ones took.

#include <algorithm>
#include <chrono>
#include <cstdint>

namespace flambeau::gpu {

inline constexpr double seconds_per_launch = 0.05;

inline std::uint64_t divide_up(std::uint64_t a, std::uint64_t b) { return (a + b - 1) / b; }

/// For units of work that all cost about the same.
class Pace {
 public:
  /// The first launch has the `least` units.
  explicit Pace(std::uint64_t least) : least_(least), most_(least) {}

  /// How many units fit in so many seconds.
  std::uint64_t units(double seconds = seconds_per_launch) const {
    const auto fitting = static_cast<std::uint64_t>(std::min(seconds * units_per_second_, static_cast<double>(most_)));
    return std::max(fitting, least_);
  }

  void note(std::uint64_t units, double seconds) {
    // A very short launch tells little.
    constexpr std::uint64_t most_growth = 64;
    most_ = std::max(most_, most_growth * units);
    units_per_second_ = static_cast<double>(units) / std::max(seconds, 1e-6);
  }

 private:
  std::uint64_t least_, most_;
  double units_per_second_ = 0;
};

/// `work` returns once the device has done it.
double seconds_of(const auto& work) {
  const auto began = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
}

}  // namespace flambeau::gpu
