#include "flambeau/animation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <numeric>
#include <utility>

#include "animate/sequence.hpp"
#include "animate/tracks.hpp"
#include "flambeau/error.hpp"
#include "flambeau/tracks.hpp"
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

void prepare(std::vector<Flame>& flames) {
  if (flames.empty()) throw Error("there is no flame to animate");
  for (std::size_t i = 0; i < flames.size(); ++i) {
    try {
      flames[i].validate();
    } catch (const Error& error) {
      throw Error(fmt::format("flame {}: {}", i, error.what()));
    }
    drop_stray_tracks(flames[i]);
    drop_trail(flames[i]);
  }
  unwind_cameras(flames);
}

void check_times(const std::vector<Flame>& keys) {
  for (std::size_t i = 1; i < keys.size(); ++i) {
    if (keys[i].time > keys[i - 1].time) continue;
    throw Error(fmt::format("keyframes must be in order of time, but flame {} is at {} and flame {} at {}", i - 1,
                            keys[i - 1].time, i, keys[i].time));
  }
}

/// Only whole turns lead back to the start.
double whole_turns(const Flame& flame) { return std::max(std::ceil(flame.pace.turns), 1.0); }

double finite(double time) {
  if (!std::isfinite(time)) throw Error(fmt::format("the time is {}; it must be a finite number", time));
  return time;
}

Flame between_keys(Segments& segments, double time, const Timing& timing) {
  const std::vector<Flame>& keys = segments.flames();
  if (keys.size() == 1) return segments.of(0, 1).at(0, timing);
  const auto next = std::ranges::upper_bound(keys.begin(), keys.end() - 1, time, {}, &Flame::time);
  const Flame& previous = *(next - 1);
  const auto index = static_cast<std::size_t>(next - keys.begin()) - 1;
  // A spline needs a key on either side, so the first and last segments are straight.
  const bool is_spline = previous.interpolation.smooth && index > 0 && index + 2 < keys.size();
  const Segment& segment = is_spline ? segments.of(index - 1, 4) : segments.of(index, 2);
  return segment.at((time - previous.time) / (next->time - previous.time), timing);
}

}  // namespace

Animation::Animation(Kind kind, std::vector<Flame> flames, const SequenceOptions& options)
    : kind_(kind), options_(options) {
  if (options.loops < 0) throw Error(fmt::format("loops is {}; it must not be negative", options.loops));
  if (!(options.stagger >= 0 && options.stagger <= 1))
    throw Error(fmt::format("stagger is {}; it must be from 0 to 1", options.stagger));
  const auto count = static_cast<double>(flames.size());
  if (options.closed && !flames.empty()) flames.push_back(flames.front());
  prepare(flames);
  if (kind == Kind::keyframes) {
    check_times(flames);
    start_ = flames.front().time;
    end_ = flames.back().time;
  } else if (kind == Kind::loop) {
    const double turn_seconds = flames[0].pace.turn_seconds > 0 ? flames[0].pace.turn_seconds : Pace().turn_seconds;
    stretches_ = {{0, 1, whole_turns(flames[0]) * turn_seconds}};
  } else {
    end_ = count * (options.loops + 1.0) - (options.closed ? 0 : 1);
    stretches_ = stretches_of(flames, options);
    if (stretches_.empty()) stretches_ = {{0, end_, end_ * Pace().turn_seconds}};
  }
  const bool heeds_pace = kind == Kind::sequence && options.stagger == 0;
  segments_ = std::make_shared<Segments>(std::move(flames), heeds_pace ? std::nullopt : std::optional(options.stagger));
}

Animation Animation::keyframes(std::vector<Flame> keys, double stagger) {
  return {Kind::keyframes, std::move(keys), {.stagger = stagger}};
}

Animation Animation::loop(const Flame& flame) { return {Kind::loop, {flame}, {}}; }

Animation Animation::sequence(std::vector<Flame> flames, const SequenceOptions& options) {
  return {Kind::sequence, std::move(flames), options};
}

Animation Animation::edited(const std::function<void(std::span<Flame>)>& edit) const {
  std::vector<Flame> flames = segments_->flames();
  if (options_.closed) flames.pop_back();
  edit(flames);
  Animation result(kind_, std::move(flames), options_);
  result.functions_ = functions_;
  return result;
}

Animation Animation::following(std::string_view target, std::function<double(double)> function) const {
  const auto checked = [name = std::string(target), function = std::move(function)](double seconds) {
    // The first frame's shutter opens before the start.
    seconds = std::max(seconds, 0.0);
    const double value = function(seconds);
    if (std::isfinite(value)) return value;
    throw Error(fmt::format("the function for {:.100} gives {} at {:.6g} seconds", name, value, seconds));
  };
  Track track = parse_track(fmt::format("{}=0:{}", target, checked(0)));
  name_function(track, functions_.size());
  Animation result = edited([&](std::span<Flame> flames) { add_track(flames, track); });
  result.functions_.emplace_back(checked);
  return result;
}

Flame Animation::at(double time, const Playhead* playhead) const {
  const Timing timing{playhead, functions_};
  time = finite(time);
  if (repeats()) time = wrapped(time, end_);
  if (kind_ == Kind::keyframes) time = std::clamp(time, start_, end_);
  Flame flame = kind_ == Kind::keyframes ? between_keys(*segments_, time, timing)
                : kind_ == Kind::loop    ? in_loop(*segments_, 0, whole_turns(segments_->flames()[0]), time, timing)
                                         : in_sequence(*segments_, options_, time, timing);
  flame.time = time;
  return flame;
}

double Animation::track_seconds() const {
  double longest = 0;
  for (const Flame& flame : segments_->flames()) longest = std::max(longest, flambeau::track_seconds(flame));
  return kind_ == Kind::keyframes && end_ > start_ ? 0 : longest;
}

double Animation::fps() const {
  for (const Flame& flame : segments_->flames()) {
    if (std::ranges::any_of(flame.tracks, follows_frames)) return flame.fps;
  }
  return Flame().fps;
}

bool Animation::has_tracks() const {
  return std::ranges::any_of(segments_->flames(), [](const Flame& flame) { return !flame.tracks.empty(); });
}

double Animation::seconds() const {
  return std::accumulate(stretches_.begin(), stretches_.end(), 0.0,
                         [](double sum, Stretch s) { return sum + s.seconds; });
}

double Animation::time_of(double frame, double frames) const {
  const double whole = seconds(), span = end_ - start_;
  const auto keeps_step = [&](Stretch stretch) { return stretch.seconds * span == stretch.length * whole; };
  if (std::ranges::all_of(stretches_, keeps_step)) return start_ + span * frame / frames;
  double left = whole * (repeats() ? wrapped(frame, frames) : frame) / frames;
  auto stretch = stretches_.begin();
  for (; left >= stretch->seconds && stretch + 1 != stretches_.end(); ++stretch) left -= stretch->seconds;
  return stretch->start + stretch->length * left / stretch->seconds;
}

bool moves_in_a_loop(const Flame& flame) {
  bool moves = !flame.tracks.empty();
  for_each_xform(flame, [&](const Xform& xform) { moves = moves || xform.animate || xform.circles; });
  return moves;
}

}  // namespace flambeau
