#include "film/checkpoint/changes.hpp"

#include <gtest/gtest.h>

namespace flambeau::checkpoint {
namespace {

using Lines = std::vector<std::string>;

Header two_xforms() {
  const Xform julian{.variations = {{.name = "julian", .parameters = {{"power", 3}}}}};
  const Xform own{.variations = {{.name = "own", .formula = "return y, x"}}};
  return {.flame = {.layers = {{.xforms = {julian, own}, .finals = {{}}, .palette = {{{}, {}}}}}}};
}

Lines after(void (*change)(Layer&)) {
  Header changed = two_xforms();
  change(changed.flame.layers[0]);
  return changes_between(two_xforms(), changed);
}

TEST(Changes, NameThePlaceAndBothValues) {
  EXPECT_EQ(after([](Layer&) {}), Lines{});
  EXPECT_EQ(after([](Layer& l) { l.xforms.pop_back(); }).at(0), "xforms.1.weight is 1, not absent");
  EXPECT_EQ(after([](Layer& l) {
              l.xforms[0].variations[0].parameters = {{"dist", 2}, {"power", 3.0000001}};
            }),
            (Lines{"xforms.0.julian.dist is 1, not 2", "xforms.0.julian.power is 3, not 3.0000001"}));
  EXPECT_EQ(after([](Layer& l) { l.xforms[0].variations[0].stage = Stage::post; }).at(0),
            "xforms.0.julian is 1, not absent");
  EXPECT_EQ(after([](Layer& l) { l.xforms[1].variations[0].formula = "return x, x"; }),
            Lines{R"(the formula in use 1 of own is "return y, x", not "return x, x")"});
  EXPECT_EQ(after([](Layer& l) { l.xforms[1].xaos = {1, 0}; }), Lines{R"(xforms.1.xaos is "", not "1 0")"});
  EXPECT_EQ(after([](Layer& l) { l.finals[0].post.e = 2; }),
            Lines{R"(finals.0.post is "1 0 0 1 0 0", not "1 0 0 1 2 0")"});
  EXPECT_EQ(after([](Layer& l) { l.palette.colors[1].g = 0.5; }), Lines{R"(palette.1 is "0 0 0", not "0 0.5 0")"});
  EXPECT_EQ(after([](Layer& l) { l.palette.mode = Palette::Mode::step; }),
            Lines{"layers.0.palette_mode is linear, not step"});
}

TEST(Changes, NameTheLayerIfThereAreSeveral) {
  Header a = two_xforms();
  a.flame.layers.push_back(a.flame.layers[0]);
  Header b = a;
  b.flame.layers[1].xforms[0].color = 1;
  EXPECT_EQ(changes_between(a, b), Lines{"layers.1.xforms.0.color is 0, not 1"});
}

}  // namespace
}  // namespace flambeau::checkpoint
