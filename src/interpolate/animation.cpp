#include "flambeau/animation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <mutex>

#include "flambeau/error.hpp"
#include "interpolate/segment.hpp"

namespace flambeau {
namespace {

using interpolate::Segment;

/// Makes each segment when it is first needed, since a job may want one frame of thousands of keys.
class Segments {
 public:
  Segments(std::vector<Flame> flames, double stagger) : flames_(std::move(flames)), stagger_(stagger) {}

  const std::vector<Flame>& flames() const { return flames_; }

  /// The one with `count` keys from `first` on.
  const Segment& of(std::size_t first, std::size_t count) {
    const std::lock_guard lock(mutex_);
    const std::pair key(first, count);
    if (const auto found = made_.find(key); found != made_.end()) return found->second;
    const std::span keys = std::span(flames_).subspan(first, count);
    return made_.try_emplace(key, std::vector(keys.begin(), keys.end()), stagger_).first->second;
  }

 private:
  std::vector<Flame> flames_;
  double stagger_;
  std::mutex mutex_;
  std::map<std::pair<std::size_t, std::size_t>, Segment> made_;
};

/// The camera takes the short way round, except in early flam3.
void unwind_cameras(std::vector<Flame>& flames) {
  for (std::size_t i = 1; i < flames.size(); ++i) {
    if (flames[i - 1].interpolation.affines > Interpolation::Affines::log) continue;
    const double step = flames[i].camera.rotate - flames[i - 1].camera.rotate;
    if (std::abs(step) > 180)
      flames[i].camera.rotate -= std::copysign(360 * std::ceil((std::abs(step) - 180) / 360), step);
  }
}

std::shared_ptr<Segments> segments_of(std::vector<Flame> flames, double stagger) {
  if (flames.empty()) throw Error("there is no flame to animate");
  if (!(stagger >= 0 && stagger <= 1)) throw Error(fmt::format("stagger is {}; it must be from 0 to 1", stagger));
  for (std::size_t i = 0; i < flames.size(); ++i) {
    try {
      flames[i].validate();
    } catch (const Error& error) {
      throw Error(fmt::format("flame {}: {}", i, error.what()));
    }
  }
  unwind_cameras(flames);
  return std::make_shared<Segments>(std::move(flames), stagger);
}

double finite(double time) {
  if (!std::isfinite(time)) throw Error(fmt::format("the time is {}; it must be a finite number", time));
  return time;
}

/// From 0 up to but not including `period`.
double wrapped(double time, double period) {
  const double rest = std::fmod(time, period), positive = rest < 0 ? rest + period : rest;
  return positive < period ? positive : 0;
}

Flame between_keys(Segments& segments, double time) {
  const std::vector<Flame>& keys = segments.flames();
  if (keys.size() == 1) return segments.of(0, 1).at(0);
  const auto next = std::ranges::upper_bound(keys.begin(), keys.end() - 1, time, {}, &Flame::time);
  const Flame& previous = *(next - 1);
  const auto index = static_cast<std::size_t>(next - keys.begin()) - 1;
  // A spline needs a key on either side, so the first and last segments are straight.
  const bool is_spline = previous.interpolation.smooth && index > 0 && index + 2 < keys.size();
  const Segment& segment = is_spline ? segments.of(index - 1, 4) : segments.of(index, 2);
  return segment.at((time - previous.time) / (next->time - previous.time));
}

Flame in_sequence(Segments& segments, const SequenceOptions& options, double time) {
  // Past an open end the first or last stage goes on, so that a shutter there sees it move. A transition only so far.
  constexpr double overrun = 0.25;
  const std::size_t count = segments.flames().size();
  const double period = options.loops + 1.0, phase = wrapped(time, 1);
  const std::size_t last = options.loops == 0 && count > 1 ? count - 2 : count - 1;
  const double index = std::clamp(std::floor(time / period), 0.0, static_cast<double>(last));
  const double progress = time - index * period - options.loops;
  const auto first = static_cast<std::size_t>(index);
  if (first + 1 == count || (progress < 0 && options.loops > 0)) return segments.of(first, 1).at(0, phase);
  const double near = std::clamp(progress, -overrun, 1 + overrun);
  return segments.of(first, 2).at(options.eased ? interpolate::ease(near) : near, phase);
}

Flame dated(Flame flame, double time) {
  flame.time = time;
  return flame;
}

}  // namespace

Animation Animation::keyframes(std::vector<Flame> keys, double stagger) {
  const std::shared_ptr segments = segments_of(std::move(keys), stagger);
  const std::vector<Flame>& flames = segments->flames();
  for (std::size_t i = 1; i < flames.size(); ++i) {
    if (flames[i].time > flames[i - 1].time) continue;
    throw Error(fmt::format("keyframes must be in order of time, but flame {} is at {} and flame {} at {}", i - 1,
                            flames[i - 1].time, i, flames[i].time));
  }
  const double start = flames.front().time, end = flames.back().time;
  return {start, end, [=](double time) {
            const double within = std::clamp(finite(time), start, end);
            return dated(between_keys(*segments, within), within);
          }};
}

Animation Animation::loop(const Flame& flame) {
  return {0, 1, [segments = segments_of({flame}, 0)](double time) {
            const double phase = wrapped(finite(time), 1);
            return dated(segments->of(0, 1).at(0, phase), phase);
          }};
}

Animation Animation::sequence(std::vector<Flame> flames, const SequenceOptions& options) {
  if (options.loops < 0) throw Error(fmt::format("loops is {}; it must not be negative", options.loops));
  const double end = static_cast<double>(flames.size()) * (options.loops + 1.0) - (options.closed ? 0 : 1);
  if (options.closed && !flames.empty()) flames.push_back(flames.front());
  return {0, end, [=, segments = segments_of(std::move(flames), options.stagger)](double time) {
            const double within = options.closed ? wrapped(finite(time), end) : finite(time);
            return dated(in_sequence(*segments, options, within), within);
          }};
}

}  // namespace flambeau
