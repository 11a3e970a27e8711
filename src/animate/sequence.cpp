#include "animate/sequence.hpp"

#include <algorithm>
#include <cmath>

namespace flambeau::animate {
namespace {

double signed_turns(double turns, bool clockwise) { return clockwise ? -turns : turns; }

}  // namespace

Flame in_loop(Segments& segments, std::size_t index, double turns, double loops, const Timing& timing) {
  const Flame& key = segments.flames()[index];
  const double cycles = wrapped(std::floor(loops) * turns, 1) + wrapped(loops, 1) * turns;
  return segments.of(index, 1).at(0, timing, Phase{cycles, signed_turns(cycles, key.pace.clockwise)});
}

Flame in_sequence(Segments& segments, const SequenceOptions& options, double time, const Timing& timing) {
  // Past an open end the first or last stage goes on, so that a shutter there sees it move. A transition only so far.
  constexpr double overrun = 0.25;
  const std::size_t count = segments.flames().size();
  const double period = options.loops + 1.0, phase = wrapped(time, 1);
  const std::size_t last = options.loops == 0 && count > 1 ? count - 2 : count - 1;
  const double index = std::clamp(std::floor(time / period), 0.0, static_cast<double>(last));
  const double progress = time - index * period - options.loops;
  const auto first = static_cast<std::size_t>(index);
  const Flame& key = segments.flames()[first];
  const Pace& pace = key.pace;
  if (first + 1 == count || (progress < 0 && options.loops > 0)) {
    return in_loop(segments, first, pace.turns, std::floor(time) - index * period + phase, timing);
  }
  const double near = std::clamp(progress, -overrun, 1 + overrun), looped = wrapped(options.loops * pace.turns, 1);
  const double share = options.eased && !pace.linear_blend ? ease(near) : near;
  return segments.of(first, 2).at(share, timing,
                                  Phase{phase, signed_turns(phase * pace.blend_turns, pace.blend_clockwise),
                                        signed_turns(looped, pace.clockwise), looped});
}

std::vector<Animation::Stretch> stretches_of(const std::vector<Flame>& flames, const SequenceOptions& options) {
  std::vector<Animation::Stretch> stretches;
  const double loops = options.loops;
  for (std::size_t i = 0; i + (options.closed ? 1 : 0) < flames.size(); ++i) {
    const Pace& pace = flames[i].pace;
    const double start = static_cast<double>(i) * (loops + 1);
    if (moves_in_a_loop(flames[i])) stretches.push_back({start, loops, loops * pace.turns * pace.turn_seconds});
    if (i + 1 < flames.size()) stretches.push_back({start + loops, 1, pace.blend_seconds});
  }
  std::erase_if(stretches, [](const Animation::Stretch& stretch) { return stretch.seconds == 0; });
  return stretches;
}

}  // namespace flambeau::animate
