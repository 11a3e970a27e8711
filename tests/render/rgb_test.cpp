// Xforms that plot in a fixed colour.

#include "flambeau/checkpoint.hpp"
#include "render/fixtures.hpp"
#include "support/messages.hpp"
#include "support/scratch.hpp"

namespace flambeau::testing {
namespace {

class FixedColor : public OnDevice {};

Xform painted(Xform xform, Color rgb, double share = 1) {
  xform.rgb = rgb;
  xform.rgb_share = share;
  return xform;
}

Flame painted_flame(double quality = 20) {
  Flame flame = tall_flame();
  flame.quality = quality;
  std::vector<Xform>& xforms = flame.layers[0].xforms;
  xforms[1] = painted(xforms[1], {0.1, 0.9, 0.3});
  xforms[2] = painted(xforms[2], {1, 1, 0}, 0.4);
  return flame;
}

/// Of the cell that `dot_at(x + 0.01, 0.01)` falls in.
void expect_mean_color(const Flame& flame, const Counted& counted, int x, Color color, double tolerance = 3e-4) {
  const int margin = develop::margin(flame);
  const auto& sums = counted.cells[counted.layout(margin + 32 + 16 * x, margin + 24)].channels;
  const std::array expected{color.r, color.g, color.b};
  for (int c = 0; c < 3; ++c)
    EXPECT_NEAR(static_cast<double>(sums[c]) / static_cast<double>(sums[3]), expected[c], tolerance) << x << ": " << c;
}

TEST_P(FixedColor, AnXformPlotsItsOwnPointsInItsShareOfIt) {
  Flame flame = flame_of({painted(dot_at(-0.99, 0.01), {0.2, 0.7, 0.0004}), dot_at(0.01, 0.01),
                          painted(dot_at(1.01, 0.01, 1), {0, 1, 0}, 0.25)});
  flame.quality = 20;
  flame.layers[0].xforms[0].opacity = 0.5;
  for (const Precision precision : {Precision::single, Precision::double_}) {
    const Counted counted = count(flame, {.precision = precision});
    expect_mean_color(flame, counted, -1, {0.2, 0.7, 0.0004}, 5e-5);
    expect_mean_color(flame, counted, 0, {1, 0, 0});
    expect_mean_color(flame, counted, 1, {0, 0.25, 0.75});
  }
}

TEST_P(FixedColor, AFinalPaintsOverThePointsThatItIsAppliedTo) {
  Flame flame = flame_of({dot_at(0.01, 0.01)});
  flame.quality = 20;
  flame.layers[0].finals = {painted(dot_at(1.01, 0.01), {0, 1, 0}, 0.5)};
  flame.layers[0].finals[0].opacity = 0.5;
  expect_mean_color(flame, count(flame), 0, {1, 0, 0});
  expect_mean_color(flame, count(flame), 1, {0.5, 0.5, 0});
  flame.layers[0].xforms[0] = painted(dot_at(0.01, 0.01), {0, 0, 1});
  expect_mean_color(flame, count(flame), 0, {0, 0, 1});
  expect_mean_color(flame, count(flame), 1, {0, 0.5, 0.5});
}

TEST_P(FixedColor, ItChangesNoHitHoweverItIsPlotted) {
  Flame plain = tall_flame(), flame = painted_flame();
  for (Flame* each : {&plain, &flame}) each->layers.push_back(tall_flame().layers[0]);
  const Counted counted = count(flame, {.plot = Plot::binned});
  EXPECT_TRUE(counted.same_cells(count(flame, {.plot = Plot::direct})));
  EXPECT_GT(counted.total(1), 0);
  // Another kernel may round otherwise, and orbits then part.
  EXPECT_NEAR(counted.total() / count(plain).total(), 1, GetParam() == "cpu" ? 0 : 0.01);
}

TEST_P(FixedColor, ItMovesDuringABlur) {
  const auto motion = [](double time) {
    Flame flame = flame_of({painted(dot_at(time + 0.01, 0.01), {0.5 + time / 4, 0.2, 0})});
    flame.quality = 20;
    flame.shutter = {.samples = 3, .width = 2};
    return flame;
  };
  const Counted counted = count(motion(0), {.motion = motion});
  for (const int time : {-1, 0, 1}) expect_mean_color(motion(0), counted, time, {0.5 + time / 4.0, 0.2, 0});
}

TEST_P(FixedColor, EveryWayToRenderGivesTheSamePixels) {
  const test::Scratch folder;
  const Flame flame = painted_flame();
  const Image expected = draw(flame);
  EXPECT_NE(expected, draw(tall_flame()));
  Renderer renderer(GetParam());
  const Rendering banded = renderer.render(flame, {.memory_limit = 1'600'000});
  EXPECT_GE(banded.stats.bands, 3);
  EXPECT_EQ(banded.image, expected);
  EXPECT_EQ(renderer.render_many(std::vector{flame, tall_flame(), flame}).back(), expected);

  renderer.render(painted_flame(7), {.checkpoint = folder / "a"});
  EXPECT_EQ(renderer.render(flame, {.memory_limit = 3'000'000, .checkpoint = folder / "a"}).image, expected);
  EXPECT_EQ(Checkpoint(folder / "a").flame(), flame);
  EXPECT_TRUE(test::refuses([&] { renderer.render(tall_flame(), {.checkpoint = folder / "a"}); }, "another flame"));

  renderer.render(flame, {.seed = 1, .checkpoint = folder / "b"});
  merge(std::array{folder / "a", folder / "b"}, folder / "sum");
  const Checkpoint sum(folder / "sum");
  EXPECT_EQ(renderer.develop(sum, sum.flame()).image,
            renderer.render(painted_flame(40), {.seed = 1, .checkpoint = folder / "a"}).image);

  Progressive progressive(GetParam());
  for (const Flame& shown : {tall_flame(), flame}) {
    progressive.show(shown);
    progressive.refine(5);
  }
  progressive.refine(20);
  EXPECT_EQ(progressive.picture(), expected);
}

FLAMBEAU_ON_EVERY_DEVICE(FixedColor);

}  // namespace
}  // namespace flambeau::testing
