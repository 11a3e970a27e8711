#include "flambeau/edit.hpp"

#include <gtest/gtest.h>

#include "breed/samples.hpp"
#include "flambeau/breed.hpp"
#include "flambeau/error.hpp"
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
