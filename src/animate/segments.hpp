#pragma once

#include <map>
#include <mutex>
#include <span>
#include <vector>

#include "animate/segment.hpp"

namespace flambeau::animate {

/// Makes each segment when it is first needed, since a job may want one frame of thousands of keys.
class Segments {
 public:
  /// With no `stagger`, each flame has its own.
  Segments(std::vector<Flame> flames, std::optional<double> stagger) : flames_(std::move(flames)), stagger_(stagger) {}

  const std::vector<Flame>& flames() const { return flames_; }

  /// The one with `count` keys from `first` on.
  const Segment& of(std::size_t first, std::size_t count) {
    const std::lock_guard lock(mutex_);
    const std::pair key(first, count);
    if (const auto found = made_.find(key); found != made_.end()) return found->second;
    const std::span keys = std::span(flames_).subspan(first, count);
    return made_.try_emplace(key, std::vector(keys.begin(), keys.end()), stagger_.value_or(keys[0].pace.stagger))
        .first->second;
  }

 private:
  std::vector<Flame> flames_;
  std::optional<double> stagger_;
  std::mutex mutex_;
  std::map<std::pair<std::size_t, std::size_t>, Segment> made_;
};

}  // namespace flambeau::animate
