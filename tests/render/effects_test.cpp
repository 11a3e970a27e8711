// What JWildfire's renderer adds to any flame.

#include <cmath>

#include "flambeau/progressive.hpp"
#include "program/shading.hpp"
#include "render/fixtures.hpp"
#include "render/job.hpp"
#include "support/messages.hpp"
#include "support/scratch.hpp"

namespace flambeau::testing {
namespace {

struct Spot {
  double hits;
  Color mean;
};

/// What lies at a point of the plane, as a share of all samples.
Spot spot_at(const Flame& flame, const Counted& counted, double x, double y) {
  const int margin = develop::margin(flame);
  const auto& sums = counted
                         .cells[counted.layout(margin + 32 + static_cast<int>(std::floor(16 * x)),
                                               margin + 24 + static_cast<int>(std::floor(16 * y)))]
                         .channels;
  const auto hits = static_cast<double>(sums[3]);
  const auto mean = [&](int c) { return static_cast<double>(sums[c]) / hits + program::Gamut(flame).low; };
  return {hits / counted.total(), {mean(0), mean(1), mean(2)}};
}

void expect_color(const Color& found, const Color& expected) {
  EXPECT_NEAR(found.r, expected.r, 0.01);
  EXPECT_NEAR(found.g, expected.g, 0.01);
  EXPECT_NEAR(found.b, expected.b, 0.01);
}

Xform typed(Xform xform, ColorType type, std::vector<double> xaos) {
  xform.color_type = type;
  xform.xaos = std::move(xaos);
  return xform;
}

Flame sampled(Flame flame) {
  flame.quality = 20;
  return flame;
}

class Effects : public OnDevice {};

TEST_P(Effects, AColorTravelsThroughXformsThatDoNotReplaceIt) {
  // In turn: blue, no change, half way to green, and the palette at half the distance gone.
  Flame flame = sampled(flame_of({typed(dot_at(-1.49, 0.01, 1), ColorType::diffusion, {0, 1, 0, 0}),
                                  typed(dot_at(-0.49, 0.01, 0), ColorType::none, {0, 0, 1, 0}),
                                  typed(dot_at(0.51, 0.01, 0), ColorType::target, {0, 0, 0, 1}),
                                  typed(dot_at(1.01, 0.01, 0), ColorType::distance, {1, 0, 0, 0})}));
  Layer& layer = flame.layers[0];
  layer.palette.colors = {{1, 0, 0}, {1, 1, 0}, {1, 1, 1}, {0, 1, 1}, {0, 0, 1}};
  layer.xforms[2].target_color = {0, 1, 0};
  layer.xforms[2].color_speed = 0.5;
  layer.xforms[3].color_speed = 0.75;
  const Counted counted = count(flame);
  expect_color(spot_at(flame, counted, -0.49, 0).mean, {0, 0, 1});
  expect_color(spot_at(flame, counted, 0.51, 0).mean, {0, 0.5, 0.5});
  expect_color(spot_at(flame, counted, 1.01, 0).mean, {1, 1, 0});
}

TEST_P(Effects, ATintMayTakeChannelsBelowZeroAndAboveOne) {
  Flame flame = sampled(flame_of({dot_at(0.01, 0.01), dot_at(1.01, 0.01, 1)}));
  flame.layers[0].xforms[0].tint = {.saturation = 1, .saturation_hold = -1};
  flame.layers[0].xforms[1].tint.saturation_hold = -1;
  const Counted counted = count(flame);
  expect_color(spot_at(flame, counted, 0, 0).mean, {2 - 0.299, -0.299, -0.299});
  expect_color(spot_at(flame, counted, 1, 0).mean, {0, 0, 1});
}

TEST_P(Effects, AnOrbitThatWaitsForItsRestartFusesAgain) {
  // Every orbit leaves within 40 steps, and the camera sees only their first few.
  Flame flame = sampled(flame_of({{.affine = {4, 0, 0, 4, 0, 0}, .variations = {{"linear", 1}}}}));
  flame.orbits.fuse = 40;
  const auto plotted = [&] { return Renderer(GetParam()).render(flame).stats.samples_plotted; };
  EXPECT_GT(plotted(), 0);
  flame.orbits.restart_wait = 50;
  EXPECT_EQ(plotted(), 0);
}

TEST_P(Effects, TheClockOfRestartsTravelsWithItsOrbit) {
  Flame flame = flame_of({{.affine = {3, 0, 0, 3, 0.1, 0}, .variations = {{"linear"}}},
                          {.affine = {0.4, 0, 0, 0.4, 0, 0.3}, .variations = {{"swirl"}}}});
  flame.orbits = {.length = 500, .escape_radius = 100, .restart_wait = 20};
  flame.quality = 40;
  const Image whole = Renderer(GetParam(), 1).render(flame).image;
  EXPECT_EQ(Renderer(GetParam(), 3).render(flame).image, whole);
  const std::vector state = render::Job(flame, {}).passes[0].program.state;
  flame.orbits.restart_wait = 0;
  EXPECT_EQ(state.size(), render::Job(flame, {}).passes[0].program.state.size() + 1);
}

TEST_P(Effects, AHoldBeyondOneOvershoots) {
  Flame flame = sampled(flame_of({dot_at(0.01, 0.01), dot_at(1.01, 0.01, 1)}));
  std::vector<Xform>& xforms = flame.layers[0].xforms;
  xforms[0].tint = {.saturation = 1, .saturation_hold = -2};
  xforms[0].xaos = {0, 1};
  xforms[1].tint.saturation_hold = -1;
  expect_color(spot_at(flame, count(flame), 0, 0).mean, {2.5 - 1.5 * 0.299, -1.5 * 0.299, -1.5 * 0.299});
}

TEST_P(Effects, MirroredCopiesShareTheSamplesAndFarOnesFade) {
  Flame flame = sampled(flame_of({dot_at(1.01, 0.01)}));
  flame.mirror = {.kind = Mirror::Kind::point, .order = 4};
  flame.fog = {.density = std::log(2.0), .start = 1, .color = {0, 1, 0}};
  const Counted counted = count(flame);
  for (const auto [x, y] : {std::array{1.01, 0.01}, {-0.01, 1.01}, {-1.01, -0.01}, {0.01, -1.01}}) {
    EXPECT_NEAR(spot_at(flame, counted, x, y).hits, 0.25, 0.01);
    expect_color(spot_at(flame, counted, x, y).mean, {0.5, 0.5, 0});
  }
}

TEST_P(Effects, EachEyeHasItsOwnHalf) {
  Flame flame = sampled(flame_of({dot_at(0.01, 0.01)}));
  flame.stereo = {.mode = Stereo::Mode::side_by_side, .angle = 0, .distance = 0.25};
  const Counted counted = count(flame);
  EXPECT_NEAR(spot_at(flame, counted, -1.24, 0).hits, 0.5, 0.01);
  EXPECT_NEAR(spot_at(flame, counted, 1.26, 0).hits, 0.5, 0.01);
}

TEST(WeightingField, CannotVaryWhatDecidesAVariationsForm) {
  Flame flame = flame_of({{.variations = {{"dc_perlin", 1, {{"shape", 1}}}}}});
  flame.layers[0].xforms[0].field = {
      .type = Field::Type::value_noise, .amount1 = 1, .variation1 = "dc_perlin", .parameter1 = "shape"};
  EXPECT_TRUE(test::refuses([&] { Renderer("cpu").render(flame); }, "a value of dc_perlin"));
}

/// Between them, every step that developing has.
std::vector<Flame> flames_of_all_effects() {
  Flame plain = flame_of({{.affine = {0.5, 0.2, -0.2, 0.5, 0.6, 0}, .variations = {{}}},
                          {.affine = {0.6, 0, 0, 0.6, -0.5, 0.9}, .variations = {{"bubble", 2}}, .color = 1},
                          {.affine = {0.6, 0, 0, 0.6, 0, -1}, .variations = {{}}, .color = 0.5}});
  plain.width = 40;
  plain.height = 300;
  plain.camera = {.scale = 60, .pitch = 0.4, .perspective = 0.1, .depth_blur = 0.3, .rule = Camera::Rule::jwildfire};
  plain.quality = 10;
  plain.orbits.length = 1000;
  plain.tone_rule = ToneRule::jwildfire;
  plain.filter = {FilterShape::mitchell_sinepow, 0.75, Filter::Style::jwildfire};
  plain.backdrop = {.kind = Backdrop::Kind::gradient_2x2_c, .top_left = {0.3, 0, 0}, .middle = {0, 0, 0.4}};

  Flame glow = plain;
  glow.post_blur.radius = 5;
  glow.antialias.amount = 0.25;
  glow.layers[0].xforms[0].tint.contrast = 0.5;
  glow.layers[0].backdrops = {{.weight = 0.2, .variations = {{"blur"}}, .color = 1}};
  glow.tracks = {{.path = "rotate", .envelope = {Envelope::Kind::linear, {0, 0, 10, 90}}}};
  glow.trail = {.steps = 2, .interval = 0.5};
  glow.stereo.mode = Stereo::Mode::anaglyph;

  Flame solid = plain;
  solid.solid = true;
  solid.shadows = {.kind = Shadows::Kind::smooth, .size = 100};
  solid.layers[0].xforms[1].material = 1;
  solid.materials.push_back({.specular = 2});
  return {glow, solid};
}

TEST_P(Effects, EveryWayToRenderGivesTheSamePixels) {
  for (const Flame& flame : flames_of_all_effects()) {
    SCOPED_TRACE(flame.solid ? "solid" : "glow");
    const test::Scratch folder;
    const auto at = [&](double quality) {
      Flame other = flame;
      other.quality = quality;
      return other;
    };
    Renderer renderer(GetParam());
    const Image expected = renderer.render(flame).image;
    const Rendering banded = renderer.render(flame, {.memory_limit = flame.solid ? 1'500'000U : 3'000'000U});
    EXPECT_GE(banded.stats.bands, 2);
    EXPECT_EQ(banded.image, expected);
    EXPECT_EQ(renderer.render(flame, {.crop = Region{11, 130, 9, 30}, .steer = Steer::off}).image,
              cut(expected, {11, 130, 9, 30}));
    EXPECT_EQ(renderer.render_many(std::vector{flame, flame}).back(), expected);

    renderer.render(at(3), {.checkpoint = folder / "a"});
    EXPECT_EQ(renderer.render(flame, {.memory_limit = 4'000'000, .checkpoint = folder / "a"}).image, expected);
    renderer.render(flame, {.seed = 1, .checkpoint = folder / "b"});
    merge(std::array{folder / "a", folder / "b"}, folder / "sum");
    const Checkpoint sum(folder / "sum");
    EXPECT_EQ(renderer.develop(sum, sum.flame()).image,
              renderer.render(at(20), {.seed = 1, .checkpoint = folder / "a"}).image);

    Progressive progressive(GetParam());
    progressive.show(flame);
    progressive.refine(4);
    EXPECT_NE(progressive.picture(), expected);
    progressive.refine(10);
    EXPECT_EQ(progressive.picture(), expected);
  }
}

FLAMBEAU_ON_EVERY_DEVICE(Effects);

}  // namespace
}  // namespace flambeau::testing
