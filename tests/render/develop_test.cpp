#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "develop/filter.hpp"
#include "render/fixtures.hpp"

namespace flambeau::testing {
namespace {

class Developing : public OnDevice {};

/// An even wash of one colour over the whole frame and its margin: a density of 1/36 for each unit of area.
Flame wash(Color color) {
  Flame flame = flame_of({{.variations = {{"square", 6}}}});
  flame.layers[0].palette.colors = {color};
  flame.quality = 1000;
  return flame;
}

double mean(const Image& image, int channel) {
  double sum = 0;
  for (std::size_t i = channel; i < image.pixels.size(); i += 3) sum += image.pixels[i] + 0.5;
  return sum / (image.width * image.height) / 255;
}

TEST_P(Developing, LogDensityGammaAndBackground) {
  Flame flame = wash({1, 0.5, 0});
  flame.tone.gamma = 2;
  flame.tone.background = {0, 0, 1};
  const double alpha = std::sqrt(4 * std::log1p(1.0 / 36));
  for (const int supersample : {1, 2, 3}) {
    for (const bool early_clip : {false, true}) {
      flame.supersample = supersample;
      flame.tone.early_clip = early_clip;
      const Image image = draw(flame);
      EXPECT_NEAR(mean(image, 0), alpha, 0.003);
      EXPECT_NEAR(mean(image, 1), alpha / 2, 0.003);
      EXPECT_NEAR(mean(image, 2), 1 - alpha, 0.003);
    }
  }
}

TEST_P(Developing, HighlightPowerKeepsTheHueAndWhitens) {
  Flame flame = wash({1, 0.25, 0});
  flame.tone.gamma = 1;
  flame.tone.brightness = 2 / std::log1p(1.0 / 36);
  EXPECT_NEAR(mean(draw(flame), 1), 0.5, 0.005);
  flame.tone.highlight_power = 0;
  EXPECT_NEAR(mean(draw(flame), 1), 0.25, 0.005);
  flame.tone.highlight_power = 1;
  EXPECT_NEAR(mean(draw(flame), 2), 0.5, 0.005);
}

TEST_P(Developing, AnEmptyFrameIsExactlyTheBackgroundThroughItsCurves) {
  Flame flame = flame_of({dot_at(100, 0)});
  flame.quality = 1;
  flame.tone.early_clip = true;
  flame.tone.background = {1, 51 / 255.0, 51 / 255.0};
  flame.tone.curves[3].points = {{0, 1}, {1, 0}};
  const Image image = draw(flame);
  for (std::size_t i = 0; i < image.pixels.size(); ++i) ASSERT_EQ(image.pixels[i], (std::array{255, 51, 204})[i % 3]);
}

TEST_P(Developing, DensityEstimationSpreadsALoneHitAndKeepsItsLight) {
  Flame flame = flame_of({dot_at(0.03, 0.03)});
  flame.orbits.length = 1;
  flame.quality = 0.5 / (flame.width * flame.height);
  flame.filter.radius = 0;
  flame.tone.gamma = 1;
  flame.tone.brightness = 10 / std::log1p(256.0);
  flame.estimator.radius = 6.5;
  const Image image = draw(flame);
  const auto red = [&](int dx, int dy) { return image.pixels[3 * ((24 + dy) * 64 + 32 + dx)] / 255.0; };
  const double peak = 10 * 4.5 / (std::numbers::pi * 7.5 * 7.5 * (1 - std::exp(-4.5)));
  EXPECT_NEAR(red(0, 0), peak, 0.005);
  EXPECT_NEAR(red(3, -2), peak * std::exp(-4.5 * 13 / (7.5 * 7.5)), 0.005);
  EXPECT_EQ(red(3, -2), red(-2, 3));
  EXPECT_EQ(red(8, 0), 0);
}

FLAMBEAU_ON_EVERY_DEVICE(Developing);

TEST(Filter, EveryShapeSumsToOneAndIsCentredOnThePixel) {
  for (int shape = 0; shape <= static_cast<int>(FilterShape::quadratic); ++shape) {
    for (const double radius : {0.0, 0.01, 0.4, 1.0, 2.7}) {
      for (const int supersample : {1, 2, 3}) {
        const std::vector<float> taps = develop::filter_taps({static_cast<FilterShape>(shape), radius}, supersample);
        EXPECT_NEAR(std::accumulate(taps.begin(), taps.end(), 0.0), 1, 1e-5) << shape << " " << radius;
        EXPECT_EQ(taps.size() % 2, supersample % 2U);
      }
    }
  }
}

TEST(Filter, FractoriumsDepartures) {
  constexpr Filter::Style style = Filter::Style::fractorium;
  EXPECT_EQ(develop::filter_taps({FilterShape::gaussian, 0, style}, 2), (std::vector<float>{1, 0}));
  EXPECT_EQ(develop::filter_taps({FilterShape::catrom, 0.5, style}, 2),
            (std::vector<float>{0, 0, 0, 1.125F, -0.125F, 0}));
}

}  // namespace
}  // namespace flambeau::testing
