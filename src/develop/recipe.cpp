#include "develop/recipe.hpp"

#include <algorithm>
#include <cmath>

#include "develop/filter.hpp"
#include "develop/tone.hpp"
#include "expr/graph.hpp"
#include "expr/math.hpp"

namespace flambeau::develop {
namespace {

using namespace expr;

/// How many cells a pixel's filter sticks out on each side; negative if it is narrower than the pixel.
int overhang(const Flame& flame) {
  return (static_cast<int>(filter_taps(flame.filter, flame.supersample).size()) - flame.supersample) / 2;
}

Rgb read_color() { return {input<Real>(slot::red), input<Real>(slot::green), input<Real>(slot::blue)}; }

/// log(1 + x) / x, which a float cannot get from the logarithm when x is small.
Real log_ratio(Real x) { return select(x < 0.02, 1 - x * (0.5 - x * (1.0 / 3 - x * 0.25)), log(1 + x) / x); }

void record_scale(const Flame& flame, const Exposure& exposure, const std::vector<Spread>& spreads) {
  const Tone& tone = flame.tone;
  const double cells_per_unit = Extent(flame).cells_per_unit;
  const double per_hit =
      tone.density_scale > 0 ? tone.density_scale : cells_per_unit * cells_per_unit / exposure.iterations;
  const Real per_count = uniform(per_hit / exposure.unit_hit);
  Real gain = uniform(tone.brightness * tone.exposure) * per_count * log_ratio(input<Real>(slot::hits) * per_count);
  if (!spreads.empty()) {
    std::vector<Real> radii2, gains;
    for (const Spread& spread : spreads) {
      radii2.emplace_back(spread.radius2);
      gains.emplace_back(spread.gain);
    }
    const Real hits = input<Real>(slot::nearby_hits) / uniform(exposure.unit_hit);
    const Int level = min(density_level(flame.estimator, flame.supersample, hits),
                          uniform_int(static_cast<std::int32_t>(spreads.size() - 1)));
    gain *= Table<Real>(gains)[level];
    output(slot::level, level);
    output(slot::radius2, Table<Real>(radii2)[level]);
  }
  for (const int channel : {slot::red, slot::green, slot::blue, slot::hits})
    output(channel, input<Real>(channel) * gain);
}

}  // namespace

Extent::Extent(const Flame& flame)
    : margin(std::max(overhang(flame), 0) + reach(flame.estimator, flame.supersample)),
      columns(flame.width * flame.supersample + 2 * margin),
      rows(flame.height * flame.supersample + 2 * margin),
      cells_per_unit(flame.camera.scale * std::exp2(flame.camera.zoom) * flame.supersample) {}

Recipe::Recipe(const Flame& flame, const Exposure& exposure)
    : width(flame.width),
      height(flame.height),
      supersample(flame.supersample),
      spreads(develop::spreads(flame.estimator, supersample)),
      reach(develop::reach(flame.estimator, supersample)),
      taps(filter_taps(flame.filter, supersample)),
      first_tap(Extent(flame).margin - overhang(flame)) {
  TablePool pool;
  const Tone& tone = flame.tone;
  const auto toned = [&] { return tone_map(tone, read_color(), input<Real>(slot::hits)); };
  const auto record_clip = [&] {
    const Rgb color = toned();
    for (const int channel : {slot::red, slot::green, slot::blue}) output(channel, color[channel]);
  };
  const auto record_finish = [&] {
    const Rgb color = apply_curves(tone, tone.early_clip ? read_color() : toned());
    // The nudge keeps a background that is a whole number of levels from dropping one through rounding.
    for (const int channel : {slot::red, slot::green, slot::blue}) {
      output(channel, to_int(clamp(color[channel], 0, 1) * 255 + 1e-3));
    }
  };
  scale = Graph(pool, [&] { record_scale(flame, exposure, spreads); }).finish();
  if (tone.early_clip) clip = Graph(pool, record_clip).finish();
  finish = Graph(pool, record_finish).finish();
  tables = pool.words();
}

}  // namespace flambeau::develop
