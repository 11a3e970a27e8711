#include "film/checkpoint/changes.hpp"

#include <gtest/gtest.h>

namespace flambeau::checkpoint {
namespace {

using Lines = std::vector<std::string>;

Header two_xforms() {
  const Xform julian{.variations = {{.name = "julian", .parameters = {{"power", 3}}}}};
  const Xform own{.variations = {{.name = "own", .formula = "first\nsecond\nthird"}}};
  return {.flame = {.layers = {{.xforms = {julian, own}, .finals = {{}}, .palette = {{{}, {}}}}}}};
}

Lines after(void (*change)(Layer&)) {
  Header changed = two_xforms();
  change(changed.flame.layers[0]);
  return changes_between(two_xforms(), changed);
}

TEST(Changes, NameThePlaceAndBothValues) {
  EXPECT_EQ(after([](Layer&) {}), Lines{});
  EXPECT_EQ(after([](Layer& l) { l.xforms.pop_back(); }), Lines{"the number of xforms is 2, not 1"});
  EXPECT_EQ(after([](Layer& l) {
              l.xforms[0].variations[0].parameters = {{"dist", 2}, {"power", 3.0000001}};
            }),
            (Lines{"xform 0: julian_dist is left out, not 2", "xform 0: julian_power is 3, not 3.0000001"}));
  EXPECT_EQ(after([](Layer& l) { l.xforms[0].variations[0].stage = Stage::post; }),
            Lines{R"(xform 0: the list of variations is "julian", not "post_julian")"});
  EXPECT_EQ(after([](Layer& l) { l.xforms[1].variations[0].formula = "first\nsecant\nthird"; }),
            Lines{R"(xform 1: a line of the formula own is "second", not "secant")"});
  EXPECT_EQ(after([](Layer& l) { l.xforms[1].xaos = {1, 0}; }), Lines{R"(xform 1: chaos is none, not "1 0")"});
  EXPECT_EQ(after([](Layer& l) { l.finals[0].post.e = 2; }),
            Lines{R"(final xform 0: post is "1 0 0 1 0 0", not "1 0 0 1 2 0")"});
  EXPECT_EQ(after([](Layer& l) { l.palette.colors[1].g = 0.5; }),
            Lines{R"(palette entry 1 is "0 0 0 1", not "0 0.5 0 1")"});
  EXPECT_EQ(after([](Layer& l) { l.palette.mode = Palette::Mode::step; }), Lines{"palette_mode is linear, not step"});
}

TEST(Changes, NameTheLayerIfThereAreSeveral) {
  Header a = two_xforms();
  a.flame.layers.push_back(a.flame.layers[0]);
  Header b = a;
  b.flame.layers[1].xforms[0].color = 1;
  EXPECT_EQ(changes_between(a, b), Lines{"layer 1: xform 0: color is 0, not 1"});
}

}  // namespace
}  // namespace flambeau::checkpoint
