#include "flambeau/animation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <numeric>

#include "animate/cast.hpp"
#include "animate/sequence.hpp"
#include "flambeau/error.hpp"
#include "flame/visit.hpp"

namespace flambeau {
namespace {

using namespace animate;

/// The camera takes the short way round, except in early flam3.
void unwind_cameras(std::vector<Flame>& flames) {
  for (std::size_t i = 1; i < flames.size(); ++i) {
    if (flames[i - 1].interpolation.affines > Interpolation::Affines::log) continue;
    const double step = flames[i].camera.rotate - flames[i - 1].camera.rotate;
    if (std::abs(step) > 180)
      flames[i].camera.rotate -= std::copysign(360 * std::ceil((std::abs(step) - 180) / 360), step);
  }
}

/// The flames of an animation.
struct Keys {
  /// With its tracks, and `time` as its own.
  Flame finished(Blended blended, double time, const Playhead* playhead) const {
    std::optional<Instant> now;
    if (playhead != nullptr) now = {.seconds = playhead->seconds, .turns = blended.turns, .heard = playhead->heard};
    const Part& next = parts[std::min(blended.index + 1, parts.size() - 1)];
    Flame flame = with_parts(std::move(blended.flame), parts[blended.index], next, blended.share, now);
    flame.time = time;
    return flame;
  }

  std::shared_ptr<Segments> segments;
  std::vector<Part> parts;
};

std::shared_ptr<const Keys> keys_of(std::vector<Flame> flames, double stagger, bool heeds_pace = false) {
  if (flames.empty()) throw Error("there is no flame to animate");
  if (!(stagger >= 0 && stagger <= 1)) throw Error(fmt::format("stagger is {}; it must be from 0 to 1", stagger));
  std::vector<Part> parts;
  for (std::size_t i = 0; i < flames.size(); ++i) {
    try {
      flames[i].validate();
      parts.push_back(take_part(flames[i]));
    } catch (const Error& error) {
      throw Error(fmt::format("flame {}: {}", i, error.what()));
    }
  }
  unwind_cameras(flames);
  const std::optional<double> chosen = heeds_pace && stagger == 0 ? std::nullopt : std::optional(stagger);
  return std::make_shared<const Keys>(Keys{std::make_shared<Segments>(std::move(flames), chosen), std::move(parts)});
}

double finite(double time) {
  if (!std::isfinite(time)) throw Error(fmt::format("the time is {}; it must be a finite number", time));
  return time;
}

Blended between_keys(Segments& segments, double time) {
  const std::vector<Flame>& keys = segments.flames();
  if (keys.size() == 1) return {segments.of(0, 1).at(0), 0, 0, 0};
  const auto next = std::ranges::upper_bound(keys.begin(), keys.end() - 1, time, {}, &Flame::time);
  const Flame& previous = *(next - 1);
  const auto index = static_cast<std::size_t>(next - keys.begin()) - 1;
  // A spline needs a key on either side, so the first and last segments are straight.
  const bool is_spline = previous.interpolation.smooth && index > 0 && index + 2 < keys.size();
  const Segment& segment = is_spline ? segments.of(index - 1, 4) : segments.of(index, 2);
  const double share = (time - previous.time) / (next->time - previous.time);
  return {segment.at(share), index, share, 0};
}

}  // namespace

Animation Animation::keyframes(std::vector<Flame> keys, double stagger) {
  const std::shared_ptr all = keys_of(std::move(keys), stagger);
  const std::vector<Flame>& flames = all->segments->flames();
  for (std::size_t i = 1; i < flames.size(); ++i) {
    if (flames[i].time > flames[i - 1].time) continue;
    throw Error(fmt::format("keyframes must be in order of time, but flame {} is at {} and flame {} at {}", i - 1,
                            flames[i - 1].time, i, flames[i].time));
  }
  const double start = flames.front().time, end = flames.back().time;
  return {start, end, [=](double time, const Playhead* playhead) {
            const double within = std::clamp(finite(time), start, end);
            return all->finished(between_keys(*all->segments, within), within, playhead);
          }};
}

Animation Animation::loop(const Flame& flame) {
  const std::shared_ptr all = keys_of({flame}, 0);
  // Only whole turns lead back to the start.
  const double turns = std::max(std::ceil(flame.pace.turns), 1.0);
  const double turn_seconds = flame.pace.turn_seconds > 0 ? flame.pace.turn_seconds : Pace().turn_seconds;
  return {0,
          1,
          [=](double time, const Playhead* playhead) {
            const double phase = wrapped(finite(time), 1);
            return all->finished(in_loop(*all->segments, 0, turns, phase), phase, playhead);
          },
          {{0, 1, turns * turn_seconds}},
          true};
}

Animation Animation::sequence(std::vector<Flame> flames, const SequenceOptions& options) {
  if (options.loops < 0) throw Error(fmt::format("loops is {}; it must not be negative", options.loops));
  const double end = static_cast<double>(flames.size()) * (options.loops + 1.0) - (options.closed ? 0 : 1);
  if (options.closed && !flames.empty()) flames.push_back(flames.front());
  const std::shared_ptr all = keys_of(std::move(flames), options.stagger, true);
  std::vector<Stretch> stretches = stretches_of(all->segments->flames(), options);
  if (stretches.empty()) stretches = {{0, end, end * Pace().turn_seconds}};
  return {0, end,
          [=](double time, const Playhead* playhead) {
            const double within = options.closed ? wrapped(finite(time), end) : finite(time);
            return all->finished(in_sequence(*all->segments, options, within), within, playhead);
          },
          std::move(stretches), options.closed};
}

double Animation::seconds() const {
  return std::accumulate(stretches_.begin(), stretches_.end(), 0.0,
                         [](double sum, Stretch s) { return sum + s.seconds; });
}

double Animation::time_of(double frame, double frames) const {
  const double whole = seconds(), span = end_ - start_;
  const auto keeps_step = [&](Stretch stretch) { return stretch.seconds * span == stretch.length * whole; };
  if (std::ranges::all_of(stretches_, keeps_step)) return start_ + span * frame / frames;
  double left = whole * (repeats_ ? wrapped(frame, frames) : frame) / frames;
  auto stretch = stretches_.begin();
  for (; left >= stretch->seconds && stretch + 1 != stretches_.end(); ++stretch) left -= stretch->seconds;
  return stretch->start + stretch->length * left / stretch->seconds;
}

bool moves_in_a_loop(const Flame& flame) {
  bool moves = !flame.sways.empty();
  for_each_xform(
      flame, [&](const Xform& xform) { moves = moves || xform.animate || xform.circles || !xform.motions.empty(); });
  return moves;
}

}  // namespace flambeau
