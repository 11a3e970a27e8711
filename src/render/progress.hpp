#pragma once

#include <chrono>
#include <functional>
#include <limits>

namespace flambeau::render {

/// Takes the share done, and may throw.
using Progress = std::function<void(double)>;

/// For a task that takes `whole`, which must outlive it, from `start` to `end`.
inline Progress part_of(const Progress& whole, double start, double end) {
  return [&whole, start, end](double share) { whole(start + (end - start) * share); };
}

inline constexpr double forever = std::numeric_limits<double>::infinity();

class Stopwatch {
 public:
  double seconds() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start_ = Clock::now();
};

}  // namespace flambeau::render
