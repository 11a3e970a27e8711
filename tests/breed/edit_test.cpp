#include "flambeau/edit.hpp"

#include <gtest/gtest.h>

#include "breed/samples.hpp"
#include "flambeau/breed.hpp"
#include "flambeau/error.hpp"
#include "flambeau/render.hpp"
#include "flambeau/tracks.hpp"

namespace flambeau::test {
namespace {

TEST(RemoveXform, KeepsTheXaosOfTheOthers) {
  Layer layer{.xforms = {{.xaos = {2}}, {}, {.xaos = {3, 4, 5}}}, .finals = {{.name = "first"}, {.name = "second"}}};
  remove_xform(layer, 3);
  remove_xform(layer, 1);
  const Layer left{.xforms = {{.xaos = {2}}, {.xaos = {3, 5}}}, .finals = {{.name = "second"}}};
  EXPECT_EQ(layer, left);
  EXPECT_THROW(remove_xform(layer, 3), Error);
  EXPECT_EQ(layer, left);
}

/// The mean difference between the pictures, in 8-bit levels, over the channels that are lit in either.
double picture_difference(const Flame& one, const Flame& other) {
  Renderer renderer("cpu");
  const Image a = renderer.render(one, {.seed = 1}).image, b = renderer.render(other, {.seed = 2}).image;
  double sum = 0, lit = 0;
  for (std::size_t i = 0; i < a.pixels.size(); ++i) {
    sum += std::abs(a.pixels[i] - b.pixels[i]);
    lit += a.pixels[i] + b.pixels[i] > 0 ? 1 : 0;
  }
  return sum / lit;
}

TEST(Links, LeaveThePictureAloneUntilTheyAreEdited) {
  Flame plain = gasket();
  plain.layers[0].xforms[1].variations = {{"swirl"}};
  plain.layers[0].xforms[1].opacity = 0.5;
  Flame painted = plain;
  painted.layers[0].xforms[0].tint.hue = 0.3;
  painted.layers[0].xforms[1].color_type = ColorType::target;
  for (const Flame& flame : {plain, painted}) {
    const double noise = picture_difference(flame, flame);
    for (const Side side : {Side::before, Side::after}) {
      Flame linked = flame;
      const std::size_t link = link_xform(linked, 0, 1, side);
      // For every three steps there is now one more, which is not drawn.
      linked.layers[0].density = 4.0 / 3;
      EXPECT_LT(picture_difference(flame, linked), 1.15 * noise);
      linked.layers[0].xforms[link].affine.e = 0.1;
      EXPECT_GT(picture_difference(flame, linked), 5 * noise);
    }
  }
}

TEST(HiddenLayers, StayHiddenWhateverTheirTracksSay) {
  Flame flame = gasket();
  add_track(flame, parse_track("layers.0.density=0:2"));
  duplicate_layer(flame, 0);
  show_layer(flame, 1, false);
  EXPECT_EQ(posed(flame).layers[0].density, 2);
  EXPECT_EQ(posed(flame).layers[1].density, 0);
}

TEST(Children, LoseTheMotionsOfAFinalThatIsReplaced) {
  Flame parent = gasket(), mate = gasket();
  parent.layers[0].finals = {{.name = "own", .variations = {{}}}};
  mate.layers[0].finals = {{.name = "mate's", .variations = {{"spherical"}}}};
  add_track(parent, parse_track("finals.0.affine.e=sin(0.2,1/turn)"));
  int replaced = 0;
  for (int seed = 0; seed < 6; ++seed) {
    const Flame child = cross(parent, mate, seed, {.method = "union", .tries = 1}).flame;
    const bool is_replaced = child.layers[0].finals.at(0).name != "own";
    EXPECT_EQ(child.tracks.empty(), is_replaced) << seed;
    replaced += int{is_replaced};
  }
  EXPECT_GT(replaced, 0);
}

TEST(Children, StartFromTheirParentAtItsFrame) {
  Flame parent = gasket();
  parent.tracks = {{"xforms.2.affine.f", Track::Action::set, {.keys = {0, 0.4}}}};
  const Flame child = mutate(parent, 1, {.method = "color_palette", .tries = 1}).flame;
  EXPECT_TRUE(child.tracks.empty());
  EXPECT_EQ(child.layers[0].xforms[2].affine.f, 0.4);
}

}  // namespace
}  // namespace flambeau::test
