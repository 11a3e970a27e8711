// Modes of the tilings and piecewise maps that the reference points do not reach. Expected values are worked by hand.

#include <cmath>
#include <set>

#include <gtest/gtest.h>

#include "variations/harness.hpp"

namespace flambeau::variations {
namespace {

using Outcomes = std::set<double>;

/// The distinct values of one coordinate, to six places, that `variations` make of `point`.
Outcomes outcomes(const std::vector<Variation>& variations, const std::array<double, 4>& point, std::size_t axis) {
  Xform xform;
  xform.variations = variations;
  const Columns results = Harness(xform).run(copies(point, 256));
  Outcomes distinct;
  for (const double value : results[axis]) distinct.insert(std::round(value * 1e6) / 1e6);
  return distinct;
}

void expect_lands(const Variation& variation, double x, double y, double to_x, double to_y) {
  EXPECT_EQ(outcomes({variation}, {x, y}, 0), Outcomes{to_x}) << variation.name;
  EXPECT_EQ(outcomes({variation}, {x, y}, 1), Outcomes{to_y}) << variation.name;
}

TEST(Hexnix, MajorPlaneSplitsOrMirrorsTheDepth) {
  const auto depths = [](double majp) {
    return outcomes({{.name = "linear"}, {.name = "hexnix3D", .parameters = {{"majp", majp}}}}, {0, 0, 0.4}, 2);
  };
  EXPECT_EQ(depths(3), (Outcomes{-0.1, 0.9}));
  EXPECT_EQ(depths(-1.5), (Outcomes{0, 0.8}));
  EXPECT_EQ(depths(-3), (Outcomes{-0.9, 0.9}));
}

TEST(Cubic3D, StyleBeyondOneGrowsSlowly) {
  EXPECT_EQ(outcomes({{.name = "cubic3D", .parameters = {{"style", 3}}}}, {0, 0, 2}, 2),
            (Outcomes{-0.484375, 0.515625}));
}

TEST(LazyJess, TwoSidesMakeAStrip) {
  const Variation strip{.name = "lazyjess", .parameters = {{"n", 2}, {"spin", pi / 2}, {"space", 0.5}}};
  expect_lands(strip, 0.5, 0.2, -0.2, 0.5);
  expect_lands(strip, 0.5, 2, 0.5, -2);
  expect_lands(strip, 2, 0, 2.5, 0);
}

TEST(CircleLinear, ReverseExchangesTheTwoKindsOfDisc) {
  const auto abscissae = [](double core_share, double reverse) {
    return outcomes(
        {{.name = "CircleLinear", .parameters = {{"K", 0}, {"Dens1", 1}, {"Dens2", core_share}, {"Reverse", reverse}}}},
        {1.1, 1}, 0);
  };
  EXPECT_EQ(abscissae(1, 1), Outcomes{1});
  EXPECT_EQ(abscissae(0, -1), Outcomes{1});
  EXPECT_GE(*abscissae(1, -1).begin(), 1.3);
  EXPECT_EQ(abscissae(1, -1), abscissae(0, 1));
}

TEST(HashedDiscs, AMissingDiscRepeatsTheVariationBefore) {
  const Variation empty{.name = "Circle_Rand", .parameters = {{"density", 0}}};
  expect_lands(empty, 1, 2, 0, 0);
  EXPECT_EQ(outcomes({{.name = "linear", .weight = 4}, {.name = "flipy"}, empty}, {1, 2}, 0), Outcomes{6});
}

TEST(Cells, ASizeOfZeroGivesAPoint) {
  for (const char* name : {"bwraps", "bwraps_rand", "squares"}) {
    expect_lands({.name = name, .parameters = {{"cellsize", 0}}}, 0.3, -0.7, 0.3, -0.7);
  }
  expect_lands({.name = "hexes", .parameters = {{"cellsize", 0}}}, 0.3, -0.7, 0, 0);
}

}  // namespace
}  // namespace flambeau::variations
