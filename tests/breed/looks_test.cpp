// Framing, and the judging of trial pictures.

#include "breed/judge.hpp"
#include "flambeau/breed.hpp"
#include "samples.hpp"
#include "support/messages.hpp"

namespace flambeau::test {
namespace {

TEST(Framing, FindsAFlameOfAnySizeAndPlace) {
  for (const double size : {1e-3, 1.0, 500.0}) {
    Flame flame = gasket();
    flame.layers[0].finals = {{.affine = {size, 0, 0, size, 30, -7}, .variations = {{}}}};
    flame.camera = {.scale = 1, .zoom = 1};
    auto_frame(flame);
    EXPECT_NEAR(flame.camera.center_x, 30 + size / 2, 0.02 * size);
    EXPECT_NEAR(flame.camera.center_y, -7 + size / 2, 0.02 * size);
    EXPECT_NEAR(2 * flame.camera.scale * size, 94, 3);
  }
}

TEST(Framing, FollowsATurnedCamera) {
  Flame flame = gasket();
  flame.layers[0].finals = {{.affine = {4, 0, 0, 1, 3, 0}, .variations = {{}}}};
  flame.width = 25;
  flame.camera.rotate = 90;
  auto_frame(flame);
  EXPECT_NEAR(flame.camera.center_x, 5, 0.1);
  EXPECT_NEAR(flame.camera.center_y, 0.5, 0.03);
  EXPECT_NEAR(flame.camera.scale, 23.5, 1);
}

TEST(Framing, LeavesOutTheThinEdgeOfAnEndlessFlame) {
  Flame flame = gasket();
  flame.layers[0].xforms = {{.variations = {{"blur"}}}};
  flame.layers[0].finals = {{.variations = {{"spherical"}}}};
  auto_frame(flame);
  EXPECT_GT(flame.camera.scale, 5);
  EXPECT_LT(flame.camera.scale, 46);
}

TEST(Framing, LeavesTheCameraIfThereIsNothingToSee) {
  Flame unseen = gasket(), dot = gasket(), invalid;
  for (Xform& xform : unseen.layers[0].xforms) xform.opacity = 0;
  dot.layers[0].xforms.resize(1);
  for (Flame flame : {unseen, dot}) {
    auto_frame(flame);
    EXPECT_EQ(flame.camera, gasket().camera);
  }
  EXPECT_TRUE(refuses([&] { auto_frame(invalid); }, "there is no xform"));
}

TEST(Judge, PassesAColourfulGasketAndFailsEachKindOfDullness) {
  breed::Judge judge;
  const breed::Marks bar = breed::usual_bar();
  EXPECT_GE(breed::margin(judge.marks(gasket()), bar), 1);
  const auto fails = [&](double breed::Marks::*mark, const auto& spoil) {
    Flame flame = gasket();
    spoil(flame, flame.layers[0]);
    const breed::Marks marks = judge.marks(flame);
    return marks.*mark < bar.*mark && breed::margin(marks, bar) < 1;
  };
  using breed::Marks;
  EXPECT_TRUE(fails(&Marks::coverage, [](Flame& flame, Layer&) { flame.camera.center_x = 9; }));
  EXPECT_TRUE(fails(&Marks::coverage, [](Flame&, Layer& layer) { layer.xforms.resize(2); }));
  EXPECT_TRUE(fails(&Marks::color, [](Flame&, Layer& layer) { layer.palette.colors.resize(1); }));
  EXPECT_TRUE(
      fails(&Marks::unburnt, [](Flame& flame, Layer&) { flame.tone = {.brightness = 1e9, .highlight_power = 1}; }));
  // A haze, and one so thin that it is all grain.
  for (const double radius : {1.0, 12.0}) {
    EXPECT_TRUE(fails(&Marks::detail, [&](Flame& flame, Layer& layer) {
      layer.finals = {{.variations = {{"gaussian_blur", radius}}}};
      flame.tone.brightness *= radius * radius;
    })) << radius;
  }
}

TEST(Judge, AGreyParentMayHaveGreyChildren) {
  Flame grey = gasket();
  grey.layers[0].palette.colors = {{0.4, 0.4, 0.4}};
  const breed::Marks marks = breed::Judge().marks(grey);
  EXPECT_LT(breed::margin(marks, breed::usual_bar()), 1);
  EXPECT_GE(breed::margin(marks, breed::bar_for_children(marks)), 1);
}

}  // namespace
}  // namespace flambeau::test
