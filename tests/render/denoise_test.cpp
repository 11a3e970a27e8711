// Denoising brings a picture nearer to the converged one, and does not depend on how the work is divided.

#include <algorithm>

#include "develop/denoise/network.hpp"
#include "flambeau/progressive.hpp"
#include "render/fixtures.hpp"
#include "support/messages.hpp"
#include "support/scratch.hpp"

namespace flambeau::testing {
namespace {

Flame grainy_flame(double quality, int supersample = 1) {
  Flame flame = busy_flame();
  flame.resize(48, 36);
  flame.supersample = supersample;
  flame.estimator.radius = 0;
  flame.orbits.length = 100;
  flame.quality = quality;
  return flame;
}

Image on_cpu(const Flame& flame, const RenderOptions& options = {}) {
  return Renderer("cpu").render(flame, options).image;
}

TEST(Denoiser, ReadsExactlyAsFarAsItsReach) {
  using namespace develop::denoise;
  int before = 0, after = 0;
  for (int x = -4; x < 4; ++x) {
    const Map sums = Plan({x, x, 1, 1}, 1).stages.front().to;
    before = std::max(before, x - sums.left);
    after = std::max(after, sums.left + sums.width - 1 - x);
  }
  EXPECT_EQ(std::max(before, after), reach);
}

TEST(Denoiser, IsWorthManySamplesAtFirstAndThenFadesOut) {
  const Image converged = on_cpu(grainy_flame(2000), {.seed = 1});
  EXPECT_LT(levels_apart(on_cpu(grainy_flame(5), {.denoise = true}), converged),
            levels_apart(on_cpu(grainy_flame(12)), converged));
  double change = 255;
  for (const double quality : {5, 50, 500}) {
    const Image plain = on_cpu(grainy_flame(quality)), clean = on_cpu(grainy_flame(quality), {.denoise = true});
    EXPECT_LT(levels_apart(clean, converged), levels_apart(plain, converged)) << quality;
    EXPECT_LT(levels_apart(clean, plain), 0.6 * change) << quality;
    change = levels_apart(clean, plain);
  }
}

TEST(Denoiser, AMovingPictureFlickersLess) {
  const auto flicker = [](bool denoise) {
    Flame moved = grainy_flame(10);
    // By a pixel, which shifts it against the network's coarser levels.
    moved.camera.center_x += 1 / moved.camera.scale;
    return levels_apart(cut(on_cpu(grainy_flame(10), {.denoise = denoise}), {1, 0, 47, 36}),
                        cut(on_cpu(moved, {.seed = 1, .denoise = denoise}), {0, 0, 47, 36}));
  };
  EXPECT_LT(flicker(true), flicker(false) / 2);
}

TEST(Denoiser, LeavesAloneWhatIsCertain) {
  Flame flame = flame_of({dot_at(0.01, 0.01), dot_at(0.08, 0.01, 1)});
  flame.quality = 100;
  flame.tone.brightness = 0.2;
  flame.tone.background = {0.1, 0.2, 0.3};
  // The estimator dims a converged picture a little.
  for (const double radius : {0, 3}) {
    flame.estimator.radius = radius;
    EXPECT_LT(levels_apart(on_cpu(flame, {.denoise = true}), on_cpu(flame)), 0.02) << radius;
  }
  flame.camera.center_x = 100;
  EXPECT_EQ(on_cpu(flame, {.denoise = true}), on_cpu(flame));
  flame = grainy_flame(2);
  flame.solid = true;
  EXPECT_EQ(on_cpu(flame, {.denoise = true}), on_cpu(flame));
}

TEST(Denoiser, CountsSamplesWhateverTheyWeigh) {
  Flame flame = grainy_flame(5);
  flame.tone.density_scale = 0.1;
  const Image usual = on_cpu(flame, {.denoise = true});
  flame.layers[0].weight /= 64;
  flame.tone.density_scale *= 64;
  EXPECT_LT(levels_apart(on_cpu(flame, {.denoise = true}), usual), 0.1);
}

TEST(Denoiser, KeepsFlatColoursAndEmptySpaceUnderAnyGamma) {
  // A gasket, in which nothing overlaps. A halo of the faintest light would make an error of tens of levels.
  std::vector xforms{dot_at(-0.9, -0.7, 0), dot_at(0.9, -0.7, 0.5), dot_at(0, 0.7, 1)};
  for (Xform& xform : xforms) xform.affine.a = xform.affine.d = 0.5;
  Flame flame = flame_of(xforms);
  flame.tone.gamma = 50;
  flame.tone.gamma_threshold = 0;
  flame.quality = 1000;
  const Image converged = on_cpu(flame, {.seed = 1});
  for (const double quality : {20, 200}) {
    flame.quality = quality;
    EXPECT_LT(levels_apart(on_cpu(flame, {.denoise = true}), converged), levels_apart(on_cpu(flame), converged) + 2)
        << quality;
  }
}

TEST(Denoiser, HelpsEveryKindOfPicture) {
  const auto expect_helps = [](const char* kind, PixelFormat format, const std::function<void(Flame&)>& change) {
    Flame flame = grainy_flame(400);
    flame.resize(32, 24);
    flame.tone.background = {0.2, 0.3, 0.1};
    change(flame);
    const Image converged = on_cpu(flame, {.seed = 1, .format = format});
    flame.quality = 5;
    EXPECT_LT(levels_apart(on_cpu(flame, {.format = format, .denoise = true}), converged),
              0.9 * levels_apart(on_cpu(flame, {.format = format}), converged))
        << kind;
  };
  expect_helps("transparent", {Depth::sixteen, true}, [](Flame& flame) { flame.supersample = 3; });
  expect_helps("linear", {Depth::linear, true}, [](Flame& flame) { flame.tone.brightness /= 4; });
  expect_helps("clipped early", {}, [](Flame& flame) { flame.tone.early_clip = true; });
  expect_helps("estimated", {}, [](Flame& flame) { flame.estimator.radius = 2; });
  expect_helps("JWildfire's", {}, [](Flame& flame) {
    flame.tone_rule = ToneRule::jwildfire;
    flame.filter.style = Filter::Style::jwildfire;
    flame.tone.low_density_brightness = 0.24;
  });
}

TEST(Denoiser, TilesAndBandsLeaveNoSeams) {
  Flame flame = grainy_flame(3);
  flame.resize(8, 260);
  flame.camera.scale = 80;
  const Image whole = on_cpu(flame, {.denoise = true});
  const Rendering banded = Renderer("cpu").render(flame, {.denoise = true, .memory_limit = 600'000});
  EXPECT_GT(banded.stats.bands, 1);
  EXPECT_EQ(banded.image, whole);
}

TEST(Denoiser, CheckpointsAndProgressivesGiveTheSamePixels) {
  Flame flame = grainy_flame(5);
  flame.estimator.radius = 9;
  const test::Scratch folder;
  Renderer renderer("cpu");
  const Image clean = on_cpu(flame, {.denoise = true}),
              plain = renderer.render(flame, {.checkpoint = folder / "a"}).image;
  EXPECT_EQ(renderer.develop(Checkpoint(folder / "a"), flame, {.denoise = true}).image, clean);

  Progressive view("cpu");
  view.show(flame, {.denoise = true});
  view.refine(flame.quality);
  view.show(flame);
  EXPECT_EQ(view.picture(), plain);
  view.show(flame, {.denoise = true});
  EXPECT_EQ(view.picture(), clean);

  flame.filter.radius = 8;
  EXPECT_TRUE(test::refuses([&] { renderer.develop(Checkpoint(folder / "a"), flame, {.denoise = true}); },
                            "and denoising reaches"));
}

TEST(Denoiser, AProgressivesPictureCanBeGivenUp) {
  const Flame flame = grainy_flame(5);
  Progressive view("cpu");
  view.show(flame, {.denoise = true});
  view.refine(flame.quality);
  EXPECT_THROW(view.picture({}, [] { throw std::range_error("given up"); }), std::range_error);
  EXPECT_EQ(view.picture(), on_cpu(flame, {.denoise = true}));
}

TEST(Denoiser, NoiseIsMeasuredBeforeIt) {
  const auto reached = [](bool denoise) {
    return Renderer("cpu").render(grainy_flame(1e4), {.denoise = denoise, .noise = 10}).stats.quality;
  };
  EXPECT_EQ(reached(true), reached(false));
}

class Denoising : public OnDevice {};

TEST_P(Denoising, DevicesAgreeAndACropEqualsTheWhole) {
  constexpr PixelFormat format{Depth::sixteen, true};
  Flame flame = busy_flame();
  // On a GPU it has several tiles.
  device->info().id == "cpu" || emulates_a_gpu() ? flame.resize(40, 30) : flame.resize(700, 660);
  flame.quality = 10;
  const test::Scratch folder;
  const Image expected = on_cpu(flame, {.format = format, .denoise = true, .checkpoint = folder / "a"});
  const Checkpoint saved(folder / "a");
  Renderer renderer(GetParam());
  const Image whole = renderer.develop(saved, flame, {.format = format, .denoise = true}).image;
  EXPECT_LT(levels_apart(whole, expected), 0.02);
  const Region crop{13, 6, 21, 17};
  EXPECT_EQ(renderer.develop(saved, flame, {.format = format, .denoise = true, .crop = crop}).image, cut(whole, crop));
}

TEST_P(Denoising, ManyFlamesAreAsEachAlone) {
  if (emulates_a_gpu()) GTEST_SKIP() << "it takes long to compile";
  const std::vector flames{grainy_flame(3), grainy_flame(6, 2)};
  Renderer renderer(GetParam());
  EXPECT_EQ(renderer.render_many(flames, {.denoise = true}).back(),
            renderer.render(flames.back(), {.denoise = true}).image);
}

FLAMBEAU_ON_EVERY_DEVICE(Denoising);

}  // namespace
}  // namespace flambeau::testing
