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
int overhang(const std::vector<float>& taps, int supersample) {
  return (static_cast<int>(taps.size()) - supersample) / 2;
}

Rgb read_color() { return {input<Real>(slot::red), input<Real>(slot::green), input<Real>(slot::blue)}; }

/// log(1 + x) / x, which a float cannot get from the logarithm when x is small.
Real log_ratio(Real x) { return select(x < 0.02, 1 - x * (0.5 - x * (1.0 / 3 - x * 0.25)), log(1 + x) / x); }

void record_scale(const Flame& flame, const Exposure& exposure, const std::vector<Spread>& spreads) {
  const Tone& tone = flame.tone;
  const double per_hit =
      tone.density_scale > 0 ? tone.density_scale : std::pow(cells_per_unit(flame), 2) / exposure.iterations;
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

void write_channels(const Shade& shade, PixelFormat format) {
  const std::array channels{shade.color[0], shade.color[1], shade.color[2], shade.alpha};
  for (int c = 0; c < static_cast<int>(format.channels()); ++c) {
    if (format.depth == Depth::linear) {
      output(c, channels[c]);
    } else {
      // flam3 rounds bytes down. The nudge keeps a background that is a whole number of levels from dropping one.
      const double nudge = format == PixelFormat{} ? 1e-3 : 0.5;
      output(c, to_int(clamp(channels[c], 0, 1) * (format.depth == Depth::eight ? 255 : 65535) + nudge));
    }
  }
}

}  // namespace

double cells_per_unit(const Flame& flame) {
  return flame.camera.scale * std::exp2(flame.camera.zoom) * flame.supersample;
}

Region window_around(Region pixels, int supersample, int margin) {
  return {pixels.x * supersample - margin, pixels.y * supersample - margin, pixels.width * supersample + 2 * margin,
          pixels.height * supersample + 2 * margin};
}

Region window_of(const Flame& flame) { return window_around(whole_picture(flame), flame.supersample, margin(flame)); }

Recipe::Recipe(const Flame& flame, const film::Film& film, const Exposure& exposure, PixelFormat pixel_format)
    : format(pixel_format),
      supersample(flame.supersample),
      taps(filter_taps(flame.filter, supersample)),
      planes(film.planes) {
  using Kind = Step::Kind;
  aim(whole_picture(flame), window_around(whole_picture(flame), supersample, film.margin()));
  if (const auto step = std::ranges::find(film.steps, Kind::spread, &film::Step::kind); step != film.steps.end()) {
    spreads = develop::spreads(flame.estimator, supersample);
    reach = step->margin;
  }
  const auto toned = [&] { return tone_map(flame.tone, read_color(), input<Real>(slot::hits), format); };
  bool is_toned = false;
  const auto record = [&](const film::Step& step) {
    if (step.formula) {
      step.formula();
    } else if (step.kind == Kind::scale) {
      record_scale(flame, exposure, spreads);
    } else if (step.kind == Kind::map) {
      const Shade shade = toned();
      for (const int channel : {slot::red, slot::green, slot::blue}) output(channel, shade.color[channel]);
      if (format.alpha) output(slot::hits, shade.alpha);
      is_toned = true;
    } else if (step.kind == Kind::finish) {
      const Shade shade = is_toned ? Shade{read_color(), input<Real>(slot::hits)} : toned();
      write_channels(finish_shade(flame.tone, shade, format), format);
    }
  };
  TablePool pool;
  for (const film::Step& step : film.steps) steps.push_back({step, Graph(pool, [&] { record(step); }).finish()});
  tables = pool.words();
}

int Recipe::map_margin() const {
  int sum = 0;
  for (const Step& step : steps) sum += step.kind == Step::Kind::map ? step.margin : 0;
  return sum;
}

void Recipe::aim(Region pixels, Region window) {
  width = pixels.width;
  height = pixels.height;
  first_column = pixels.x * supersample - overhang(taps, supersample) - window.x;
  first_row = pixels.y * supersample - overhang(taps, supersample) - window.y;
}

Image Recipe::blank_image() const {
  return {width, height, std::vector<std::uint8_t>(format.bytes() * width * height), {}, format};
}

}  // namespace flambeau::develop
