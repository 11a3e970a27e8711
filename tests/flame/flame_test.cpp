#include <gtest/gtest.h>

#include <cmath>
#include <functional>
#include <limits>

#include "flame/color.hpp"
#include "flame/curve.hpp"
#include "flame/symmetry.hpp"
#include "support/messages.hpp"

namespace flambeau::test {
namespace {

Flame plain() { return {.layers = {{.xforms = {{.variations = {Variation{}}}}, .palette = {{{1, 1, 1}}}}}}; }
Xform& first(Flame& flame) { return flame.layers[0].xforms[0]; }

TEST(Flame, ResizingKeepsTheHorizontalFieldOfView) {
  Flame flame = plain();
  flame.resize(256, 999);
  EXPECT_EQ(flame.width, 256);
  EXPECT_EQ(flame.height, 999);
  EXPECT_EQ(flame.camera.scale, 25);
  const Flame before = flame;
  EXPECT_TRUE(refuses([&] { flame.resize(0, 10); }, "0x10"));
  EXPECT_TRUE(refuses([&] { flame.resize(10, 1 << 20); }, "131072"));
  EXPECT_EQ(flame, before);
}

TEST(Flame, ValidationNamesTheCause) {
  static constexpr double nan = std::numeric_limits<double>::quiet_NaN(), inf = std::numeric_limits<double>::infinity();
  const std::vector<std::pair<std::function<void(Flame&)>, std::string>> cases{
      {[](Flame& f) { f.width = -3; }, "width is -3"},
      {[](Flame& f) { f.height = 200000; }, "height is 200000; it must be from 1 to 131072"},
      {[](Flame& f) { f.quality = 0; }, "quality is 0"},
      {[](Flame& f) { f.quality = 1e15; }, "the number of samples"},
      {[](Flame& f) { f.supersample = 17; }, "supersample is 17"},
      {[](Flame& f) { f.camera.scale = inf; }, "scale is inf"},
      {[](Flame& f) { f.camera.center_y = nan; }, "center_y is nan"},
      {[](Flame& f) { f.camera.zoom = 99; }, "zoom is 99"},
      {[](Flame& f) { f.filter.radius = 51; }, "filter is 51"},
      {[](Flame& f) { f.estimator.radius = 101; }, "estimator_radius is 101"},
      {[](Flame& f) {
         f.estimator = {9, 0, 0};
       },
       "estimator_curve is 0"},
      {[](Flame& f) { f.tone.gamma = 0; }, "gamma is 0"},
      {[](Flame& f) {
         f.tone.curves[1] = {Curve::Kind::bezier, {{0, 0}}};
       },
       "Bezier"},
      {[](Flame& f) {
         f.tone.curves[1].points = {{1, 1}, {0, 0}};
       },
       "order of x"},
      {[](Flame& f) { f.orbits.escape_radius = 0; }, "escape_radius is 0"},
      {[](Flame& f) { f.orbits.escape_radius = NAN; }, "escape_radius is nan"},
      {[](Flame& f) { f.orbits.escape_radius = 1e20; }, "escape_radius is 1e+20"},
      {[](Flame& f) { f.orbits.length = 0; }, "sub_batch_size is 0"},
      {[](Flame& f) { f.orbits.length = 10'000'000; }, "from 1 to 1048576"},
      {[](Flame& f) {
         f.orbits = {1, 1001};
       },
       "fuse / sub_batch_size is 1001"},
      {[](Flame& f) { f.quality = 0x1p48 / f.width / f.height; }, "from 0 to 140737488355328"},
      {[](Flame& f) { f.resize(65536, 65536); }, "cells has more than 4294967296"},
      {[](Flame& f) {
         f.supersample = 16;
         f.estimator.radius = 13;
       },
       "estimator_radius x supersample is 208"},
      {[](Flame& f) { f.camera.rotate = -1e308; }, "rotate is -1e+308"},
      {[](Flame& f) { f.camera.yaw = 1e308; }, "yaw is 1e+308"},
      {[](Flame& f) { f.tone.brightness = 1e40; }, "brightness is 1e+40"},
      {[](Flame& f) { f.tone.exposure = 1e40; }, "exposure is 1e+40"},
      {[](Flame& f) { f.layers[0].weight = 1e40; }, "weight is 1e+40"},
      {[](Flame& f) { first(f).opacity = 1e8; }, "opacity is 100000000"},
      {[](Flame& f) {
         f.opacity_rule = OpacityRule::logarithmic;
         first(f).opacity = 129;
       },
       "opacity is 129"},
      {[](Flame& f) { f.layers.clear(); }, "there is no xform"},
      {[](Flame& f) { f.layers[0].xforms.resize(1001); }, "the number of xforms is 1001"},
      {[](Flame& f) { f.layers[0].palette.colors.clear(); }, "palette entries is 0"},
      {[](Flame& f) { f.layers[0].density = 0; }, "no layer has a density"},
      {[](Flame& f) { f.layers.emplace_back(); }, "layer 1: there is no xform"},
      {[](Flame& f) { first(f).weight = 0; }, "no xform has a weight above 0"},
      {[](Flame& f) { first(f).weight = -1; }, "xform 0: weight is -1"},
      {[](Flame& f) { first(f).xaos = {-2}; }, "chaos is -2"},
      {[](Flame& f) { first(f).post.e = nan; }, "post is nan"},
      {[](Flame& f) {
         first(f).variations = {{"julian", 1, {{"dist", inf}}}};
       },
       "julian_dist is inf"}};
  for (const auto& test : cases) {
    Flame flame = plain();
    test.first(flame);
    EXPECT_TRUE(refuses([&] { flame.validate(); }, test.second));
  }
}

TEST(Flame, OddButLegalValuesAreValid) {
  Flame flame = plain();
  flame.filter.radius = 0;
  flame.opacity_rule = OpacityRule::linear;
  first(flame).opacity = 300;
  first(flame).xaos = {0};
  first(flame).color_speed = -1.5;
  first(flame).affine = {0, 0, 0, 0, 0, 0};
  first(flame).variations.clear();
  EXPECT_NO_THROW(flame.validate());
}

TEST(Symmetry, AddsTurnsAndAMirror) {
  Layer layer;
  add_symmetry(layer, 1);
  add_symmetry(layer, 0);
  EXPECT_TRUE(layer.xforms.empty());
  add_symmetry(layer, -4);
  ASSERT_EQ(layer.xforms.size(), 4);
  EXPECT_EQ(layer.xforms[0].affine, (Affine{-1, 0, 0, 1, 0, 0}));
  EXPECT_NEAR(layer.xforms[1].affine.b, 1, 1e-15);
  EXPECT_NEAR(layer.xforms[2].affine.a, -1, 1e-15);
  EXPECT_NEAR(layer.xforms[3].affine.c, 1, 1e-15);
  for (const Xform& xform : layer.xforms) {
    EXPECT_EQ(xform.weight, 1);
    EXPECT_EQ(xform.color_speed, 0);
    EXPECT_FALSE(xform.animate);
  }
  EXPECT_TRUE(refuses([&] { add_symmetry(layer, std::numeric_limits<int>::min()); }, "more than 1000 xforms"));
}

TEST(Color, AThirdOfATurnMovesEachChannelToTheNext) {
  std::vector<Color> colors{{0.9, 0.4, 0.1, 0.5}, {0.2, 0.3, 0.7}, {0.5, 0.6, 0.55}, {0.3, 0.3, 0.3}, {0.8, 0.1, 0.4}};
  const std::vector<Color> before = colors;
  rotate_hue(colors, 1.0 / 3 - 2);
  for (std::size_t i = 0; i < colors.size(); ++i) {
    EXPECT_NEAR(colors[i].g, before[i].r, 1e-12);
    EXPECT_NEAR(colors[i].b, before[i].g, 1e-12);
    EXPECT_NEAR(colors[i].r, before[i].b, 1e-12);
    EXPECT_EQ(colors[i].a, before[i].a);
  }
}

TEST(Curve, ASplinePassesThroughItsPointsAndABezierIsPulledByWeight) {
  const Curve spline{.points = {{0, 0.1}, {0.3, 0.8}, {1, 0.9}}};
  for (const Curve::Point& point : spline.points) EXPECT_NEAR(height_at(spline, point.x), point.y, 1e-12);
  EXPECT_DOUBLE_EQ(height_at({Curve::Kind::bezier, {{0, 0}, {0, 1, 3}, {1, 0}, {1, 1}}}, 0.5), 10.0 / 14);
}

}  // namespace
}  // namespace flambeau::test
