#include "flambeau/progressive.hpp"

#include "flambeau/error.hpp"
#include "render/fixtures.hpp"
#include "support/messages.hpp"

namespace flambeau::testing {
namespace {

class Progressively : public OnDevice {};

TEST_P(Progressively, APictureEndsAsOneRenderAndRegradesWithoutRestarting) {
  Flame flame = busy_flame();
  flame.quality = 12;
  Progressive picture(GetParam());
  Renderer renderer(GetParam());
  picture.show(flame, {.seed = 3});
  for (const double quality : {1, 5, 12, 4}) picture.refine(quality);
  EXPECT_TRUE(picture.picture() == renderer.render(flame, {.seed = 3}).image);

  flame.tone.gamma = 2;
  flame.filter.radius += 0.5;
  picture.show(flame, {.seed = 3});
  EXPECT_EQ(picture.quality(), 12);
  EXPECT_TRUE(picture.picture() == renderer.render(flame, {.seed = 3}).image);
  if (GetParam() == "cuda") {
    EXPECT_NE(picture.picture_on_cuda().pixels, nullptr);
  } else {
    EXPECT_THROW(picture.picture_on_cuda(), Error);
  }

  flame.camera.center_x += 1;
  picture.show(flame, {.seed = 3});
  EXPECT_EQ(picture.quality(), 0);
}

FLAMBEAU_ON_EVERY_DEVICE(Progressively);

TEST(Progressive, ACallbackCannotUseItsOwnRenderer) {
  const Flame flame = busy_flame();
  Progressive picture("cpu");
  Renderer renderer("cpu");
  picture.show(flame);
  int calls = 0;
  picture.refine(flame.quality, [&](double) {
    ++calls;
    EXPECT_TRUE(test::refuses([&] { picture.show(flame, {.seed = 1}); }, "is at work"));
    EXPECT_TRUE(test::refuses([&] { picture.picture(); }, "is at work"));
  });
  EXPECT_GT(calls, 0);
  EXPECT_TRUE(test::refuses([&] { renderer.render(flame, {.progress = [&](double) { renderer.render(flame); }}); },
                            "is at work"));
  EXPECT_TRUE(picture.picture() == renderer.render(flame).image);
}

TEST(Progressive, TheHistogramCountsSamples) {
  Flame flame = flame_of({dot_at(1.01, 1.26)});
  flame.supersample = 2;
  flame.orbits.length = 64;
  Progressive picture("cpu");
  picture.show(flame);
  picture.refine(2);
  const Histogram histogram = picture.histogram();
  ASSERT_EQ(histogram.width, 128);
  ASSERT_EQ(histogram.cells.size(), 4U * 128 * 96);
  const double* const cell = &histogram.cells[std::size_t{4} * (128 * (48 + 40) + 64 + 32)];
  EXPECT_EQ(cell[3], 2 * 64 * 48);
  EXPECT_NEAR(cell[0], cell[3], 1);
  EXPECT_EQ(cell[1], 0);
}

TEST(Progressive, KeepsItsSamplesWhenItIsCancelled) {
  Flame flame = busy_flame();
  Progressive picture("cpu", 1);
  EXPECT_THROW(picture.refine(1), Error);
  picture.show(flame);
  picture.refine(1);
  EXPECT_THROW(picture.refine(-1), Error);
  EXPECT_EQ(picture.quality(), 1);
  EXPECT_THROW(picture.refine(1e6, [](double) { throw std::range_error("stop"); }), std::range_error);
  EXPECT_GT(picture.quality(), 1);
  EXPECT_LT(picture.quality(), 1e6);
  flame.quality = picture.quality() + 1;
  picture.refine(flame.quality, [](double) {});
  EXPECT_TRUE(picture.picture() == Renderer("cpu").render(flame).image);
}

}  // namespace
}  // namespace flambeau::testing
