// Samples that were kept for any palette give the picture of a fresh render with that palette.

#include <cmath>
#include <functional>
#include <random>

#include "flambeau/progressive.hpp"
#include "render/fixtures.hpp"
#include "support/messages.hpp"
#include "support/scratch.hpp"
#include "support/system.hpp"

namespace flambeau::testing {
namespace {

using test::refuses;

/// Each entry takes a long stride from the last, which is rougher than most of flam3's palettes.
std::vector<Color> ragged_colors(int count, unsigned seed) {
  std::mt19937 random(seed);
  const auto next = [&](double level) { return 0.6 * level + 0.4 * static_cast<double>(random() % 2); };
  std::vector<Color> colors{{0.5, 0.5, 0.5}};
  while (std::ssize(colors) < count)
    colors.push_back({next(colors.back().r), next(colors.back().g), next(colors.back().b)});
  return colors;
}

Flame small_flame() {
  Flame flame = busy_flame();
  flame.resize(70, 50);
  flame.quality = 100;
  return flame;
}

class Recoloring : public OnDevice {
 protected:
  /// With the samples of `first`, both a Progressive and a checkpoint must show `second`.
  void expect_recolors(const Flame& first, const Flame& second) {
    constexpr PixelFormat format{Depth::eight, true};
    const Image fresh = draw(second, {.format = format});
    const double noise = levels_apart(fresh, draw(second, {.seed = 1, .format = format}));
    ASSERT_GT(levels_apart(fresh, draw(first, {.format = format})), noise);

    Progressive view(GetParam());
    view.show(first, {.recolorable = true});
    view.refine(first.quality);
    view.picture(format);
    view.show(second, {.recolorable = true});
    EXPECT_EQ(view.quality(), first.quality);
    const Image shown = view.picture(format);
    // Errors add in squares, so this is 3% more than the noise.
    EXPECT_LT(levels_apart(shown, fresh), noise / 4);

    std::filesystem::remove(path);
    Renderer renderer(GetParam());
    renderer.render(first, {.checkpoint = path, .recolorable = true});
    EXPECT_LT(levels_apart(renderer.develop(Checkpoint(path), second, {.format = format}).image, shown), 0.1);
  }

  test::Scratch folder;
  const std::filesystem::path path = folder / "a.ckpt";
};

TEST_P(Recoloring, AnyPaletteIsWithinTheNoise) {
  std::vector<Color> veiled = ragged_colors(40, 3);
  for (Color& color : veiled) color.a = color.g;
  const Palette palettes[] = {{ragged_colors(256, 1), Palette::Mode::step, Palette::Span::entries},
                              {ragged_colors(256, 2)},
                              {veiled},
                              {ragged_colors(5, 4), Palette::Mode::step}};
  for (const Palette& palette : palettes) {
    SCOPED_TRACE(palette.colors.size());
    Flame flame = small_flame();
    flame.layers[0].palette = palette;
    expect_recolors(small_flame(), flame);
  }
}

TEST_P(Recoloring, EachLayerKeepsItsOwnPaletteAndWeight) {
  for (const ToneRule rule : {ToneRule::flam3, ToneRule::jwildfire}) {
    Flame first = small_flame();
    first.tone_rule = rule;
    first.layers.push_back(first.layers[0]);
    first.layers[1].weight = 0.4;
    first.layers[1].xforms[0].affine.e = -1;
    Flame second = first;
    second.layers[0].palette.colors = {{0, 1, 0}, {1, 1, 0}};
    second.layers[1].palette = {ragged_colors(256, 1), Palette::Mode::linear, Palette::Span::nearest};
    expect_recolors(first, second);
  }
}

TEST_P(Recoloring, TheExposureFollowsAPaletteThatChangesTheGamut) {
  // No point takes a final's tint, but the planes leave room for it.
  Flame first = small_flame();
  first.layers[0].finals[0].tint.saturation = 1;
  Flame second = first;
  second.layers[0].palette.colors = {{0.5, 0.5, 0.5}, {1, 1, 1}};
  ASSERT_NE(program::unit_hit(first), program::unit_hit(second));
  expect_recolors(first, second);
}

TEST_P(Recoloring, SamplesOfOneColorTakeTheirOwnEntry) {
  std::vector<Xform> dots;
  for (const double color : {0.0, 0.2, 0.5, 0.77, 1.0}) dots.push_back(dot_at(color, 0, color));
  Flame flame = flame_of(dots);
  Progressive plain(GetParam()), recolored(GetParam());
  recolored.show(flame, {.recolorable = true});
  recolored.refine(1);
  for (const auto& [entries, span] : {std::pair{256, Palette::Span::entries}, {4, Palette::Span::gaps}}) {
    flame.layers[0].palette = {ragged_colors(entries, 1), Palette::Mode::step, span};
    recolored.show(flame, {.recolorable = true});
    plain.show(flame);
    plain.refine(1);
    const std::vector<double> wanted = plain.histogram().cells, found = recolored.histogram().cells;
    ASSERT_EQ(found.size(), wanted.size());
    for (std::size_t i = 0; i < wanted.size(); ++i)
      ASSERT_NEAR(found[i], wanted[i], i % 4 == 3 ? 0 : wanted[i | 3] / 1e4);
    EXPECT_LT(levels_apart(recolored.picture(), plain.picture()), 0.1);
  }
}

TEST_P(Recoloring, BandsAndResumingGiveTheSamePixels) {
  Renderer renderer(GetParam());
  Flame flame = tall_flame();
  const Image whole = renderer.render(flame, {.checkpoint = folder / "whole.ckpt", .recolorable = true}).image;
  EXPECT_LT(levels_apart(whole, draw(flame)), 0.5);

  Flame draft = flame;
  draft.quality = 7;
  draft.layers[0].palette.colors = {{0, 1, 0}};
  const Rendering banded =
      renderer.render(draft, {.memory_limit = 60'000'000, .checkpoint = path, .recolorable = true});
  EXPECT_GT(banded.stats.iterations, 2 * count(draft).iterations);
  // It stays recolourable unasked.
  EXPECT_EQ(renderer.render(flame, {.checkpoint = path}).image, whole);
  const Checkpoint saved(path);
  EXPECT_EQ(saved.flame(), flame);
  EXPECT_EQ(renderer.develop(saved, flame, {.memory_limit = 3'000'000}).image, whole);
  const Region crop{13, 70, 30, 50};
  EXPECT_EQ(renderer.render(flame, {.crop = crop, .checkpoint = folder / "crop.ckpt", .recolorable = true}).image,
            cut(whole, crop));
}

TEST_P(Recoloring, AProgressiveGoesOnAfterAChangeOfPalette) {
  Flame flame = small_flame();
  Progressive changed(GetParam()), direct(GetParam());
  changed.show(flame, {.recolorable = true});
  changed.refine(10);
  flame.layers[0].palette.colors = ragged_colors(9, 1);
  for (Progressive* view : {&changed, &direct}) {
    view->show(flame, {.recolorable = true});
    view->picture();
    view->refine(30);
  }
  EXPECT_EQ(changed.picture(), direct.picture());
  flame.quality = 30;
  EXPECT_LT(levels_apart(changed.picture(), draw(flame)), 0.5);

  changed.show(flame);
  changed.refine(30);
  EXPECT_FALSE(changed.is_recolorable());
  EXPECT_EQ(changed.picture(), draw(flame));
}

FLAMBEAU_ON_EVERY_DEVICE(Recoloring);

class Recolorable : public ::testing::Test {
 protected:
  test::Scratch folder;
  Renderer renderer{"cpu"};
};

TEST_F(Recolorable, MergingAddsSamplesWhateverTheirPalettes) {
  const std::filesystem::path paths[] = {folder / "a", folder / "b", folder / "plain"};
  Flame flame = small_flame(), other = flame;
  other.layers[0].palette.colors = {{0, 1, 0}};
  renderer.render(flame, {.checkpoint = paths[0], .recolorable = true});
  renderer.render(other, {.seed = 1, .checkpoint = paths[1], .recolorable = true});
  renderer.render(flame, {.seed = 2, .checkpoint = paths[2]});
  merge(std::span(paths).first(2), folder / "sum");
  EXPECT_TRUE(refuses([&] { merge(paths, folder / "all"); }, "another kind (ordinary, not recolorable"));
  EXPECT_TRUE(refuses([&] { renderer.render(flame, {.checkpoint = paths[2], .recolorable = true}); }, "another kind"));

  flame.quality *= 2;
  EXPECT_EQ(renderer.develop(Checkpoint(folder / "sum"), flame).image,
            renderer.render(flame, {.seed = 1, .checkpoint = paths[0]}).image);
  flame.camera.rotate = 1;
  EXPECT_TRUE(refuses([&] { renderer.develop(Checkpoint(paths[0]), flame); }, "only the palette, tone"));
}

TEST_F(Recolorable, OtherColorsAreRefusedOrStartAgain) {
  const std::pair<std::function<void(Flame&, Xform&)>, std::string> cases[] = {
      {[](Flame& flame, Xform&) { flame.solid = true; }, "it is solid"},
      {[](Flame& flame, Xform&) { flame.fog.density = 1; }, "it has fog"},
      {[](Flame& flame, Xform&) { flame.trail.steps = 2; }, "it has a trail"},
      {[](Flame&, Xform& xform) { xform.rgb_share = 0.5; }, "it paints or tints"},
      {[](Flame&, Xform& xform) { xform.tint.hue = 0.5; }, "it paints or tints"},
      {[](Flame&, Xform& xform) { xform.color_type = ColorType::targetg; }, "it paints or tints"},
      {[](Flame&, Xform& xform) {
         xform.variations = {{"svg_wf", 1, {{"true_color", 0}}}};
       },
       "reads the palette"},
      {[](Flame&, Xform& xform) { xform.color_type = ColorType::distance; }, "reads the palette"}};
  for (const auto& [change, cause] : cases) {
    Flame flame = small_flame();
    flame.layers[0].finals.clear();
    change(flame, flame.layers[0].xforms[0]);
    if (test::cannot_draw(flame.layers[0].xforms[0].variations[0].name)) continue;
    EXPECT_TRUE(refuses([&] { renderer.render(flame, {.checkpoint = folder / "a", .recolorable = true}); }, cause));
    Progressive view("cpu");
    view.show(flame, {.recolorable = true});
    view.refine(1);
    EXPECT_FALSE(view.is_recolorable());
    flame.layers[0].palette.colors[0].g = 1;
    view.show(flame, {.recolorable = true});
    EXPECT_EQ(view.quality(), 0);
  }
  EXPECT_EQ(folder.listing(), "");
  const Flame flame = small_flame();
  EXPECT_TRUE(refuses([&] { renderer.render(flame, {.recolorable = true}); }, "needs a checkpoint"));
  EXPECT_TRUE(refuses([&] { renderer.render_many({&flame, 1}, {.recolorable = true}); }, "recolorable"));
}

TEST_F(Recolorable, AProgressiveMakesDoWithTheMemoryThatItIsGiven) {
  const Flame flame = small_flame();
  const Image fresh = renderer.render(flame).image;
  for (const auto& [bytes, recolors] : {std::pair{8'000'000U, true}, {2'000'000U, false}}) {
    Progressive view("cpu");
    view.show(flame, {.memory_limit = bytes, .recolorable = true});
    view.refine(flame.quality);
    EXPECT_EQ(view.is_recolorable(), recolors);
    EXPECT_LT(levels_apart(view.picture(), fresh), 0.5);
  }
}

TEST_F(Recolorable, JWildfiresSmoothPaletteIsBlackBeyondItsEnds) {
  Flame flame = flame_of({dot_at(0, 0, 0), dot_at(1, 0, 1), dot_at(0, 1, 0)});
  flame.tone_rule = ToneRule::jwildfire;
  flame.layers[0].xforms[2].color_speed = -1;
  flame.layers[0].palette = {std::vector<Color>(256, {1, 1, 1}), Palette::Mode::linear, Palette::Span::nearest};
  const Image recolored = renderer.render(flame, {.checkpoint = folder / "a", .recolorable = true}).image;
  EXPECT_LT(levels_apart(recolored, renderer.render(flame).image), 0.1);
}

}  // namespace
}  // namespace flambeau::testing
