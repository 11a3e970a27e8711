#include "timeline.hpp"

#include <cmath>

#include "flambeau/error.hpp"

namespace flambeau::cli::flam3 {
namespace {

Flame without_turns(Flame flame) {
  flame.tracks.clear();
  for (Layer& layer : flame.layers) {
    for (auto* list : {&layer.xforms, &layer.finals}) {
      for (Xform& xform : *list) xform.animate = false;
    }
  }
  return flame;
}

/// Goes from `inner` through `edge` and on for a frame, or for as long as the flame stays valid.
Animation run_on(const Flame& inner, const Flame& edge) {
  // A transition may be followed this far past its end.
  constexpr double stride = 1.25;
  Flame outer = edge;
  while (std::abs(outer.time - edge.time) < 1) {
    const double time = std::lerp(inner.time, outer.time, stride);
    if (time == outer.time) break;
    try {
      Flame next =
          Animation::sequence({without_turns(inner), without_turns(outer)}, {.loops = 0, .eased = false}).at(stride);
      next.validate();
      next.time = time;
      outer = std::move(next);
    } catch (const Error&) {
      break;
    }
  }
  if (outer.time == edge.time) return Animation::keyframes({edge});
  return Animation::keyframes(outer.time < edge.time ? std::vector{outer, edge} : std::vector{edge, outer});
}

}  // namespace

Timeline::Timeline(const Genomes& keys) : keys_(keys.as_keyframes(0)) {
  const std::vector<Flame>& flames = keys.flames;
  if (flames.size() == 1) return;
  first_stretch_ = flames[1].time - keys_.start();
  last_stretch_ = keys_.end() - flames[flames.size() - 2].time;
}

Flame Timeline::at(double time) {
  const double start = keys_.start(), end = keys_.end();
  if (time < start && !before_) before_ = run_on(keys_.at(start + first_stretch_ / 2), keys_.at(start));
  if (time > end && !after_) after_ = run_on(keys_.at(end - last_stretch_ / 2), keys_.at(end));
  Flame flame = (time < start ? before_.value_or(keys_) : time > end ? after_.value_or(keys_) : keys_).at(time);
  flame.time = time;
  return flame;
}

}  // namespace flambeau::cli::flam3
