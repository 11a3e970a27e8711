// Complex maps at parameters that the reference points do not reach.

#include <cmath>
#include <complex>
#include <numbers>
#include <set>
#include <tuple>

#include <gtest/gtest.h>

#include "variations/harness.hpp"

namespace flambeau::variations {
namespace {

Harness harness_of(const Variation& variation) {
  Xform xform;
  xform.variations = {variation};
  return Harness(xform);
}

std::complex<double> image(const Variation& variation, double x, double y) {
  const Columns out = harness_of(variation).run(copies({x, y, 0, 0}, 16));
  return {out[0][0], out[1][0]};
}

/// How many different points, to three decimals, the variation makes of one point in single precision.
std::size_t count_images(const Variation& variation) {
  const Columns out = harness_of(variation).run<float>(copies({0.3, 0.7, 0, 0}, 2000));
  std::set<std::pair<long, long>> points;
  for (std::size_t i = 0; i < out[0].size(); ++i) {
    points.emplace(std::lround(1000 * out[0][i]), std::lround(1000 * out[1][i]));
  }
  return points.size();
}

TEST(Jacobi, SnInvertsTheEllipticIntegral) {
  for (const double k : {1e-6, 0.01, 0.5, 1.0}) {
    constexpr int steps = 100000;
    double x = 0;
    for (int i = 0; i < steps; ++i)
      x += 1.5 / steps / std::sqrt(1 - (1 - k) * std::pow(std::sin((i + 0.5) * 1.5 / steps), 2));
    EXPECT_NEAR(image({.name = "jac_sn", .weight = 1, .parameters = {{"k", k}}}, x, 0).real(), std::sin(1.5), 1e-7)
        << k;
  }
}

TEST(Jacobi, SnIsTanhWhereThePeriodIsInfinite) {
  const std::complex<double> found = image({.name = "jac_sn", .weight = 1, .parameters = {{"k", 0}}}, 9, 0);
  EXPECT_NEAR(found.real(), std::tanh(9), 1e-9);
}

TEST(Jacobi, ElkIsTheEllipticIntegralOfAComplexAngle) {
  const std::complex<double> angle{0.9, -0.6};
  for (const double m : {-0.5, 0.0, 0.15, 0.5, 1.0}) {
    constexpr int nodes = 2000;
    std::complex<double> integral;
    for (int i = 0; i < nodes; ++i) {
      const std::complex<double> sine = std::sin(angle * ((i + 0.5) / nodes));
      integral += angle / (nodes * 1.0) / std::sqrt(1.0 - m * sine * sine);
    }
    const Variation elk{.name = "jac_Elk", .weight = 1, .parameters = {{"k", m}}};
    EXPECT_LT(std::abs(image(elk, angle.real(), angle.imag()) - integral), 1e-6) << m;
  }
}

TEST(Roots, Julian2dcColoursEachRootByItsAngleAndRadius) {
  // The affine map takes (1, 2) to 4 i, whose square roots lie an eighth and five eighths of a turn round.
  const Variation variation{
      .name = "julian2dc", .weight = 0.5, .parameters = {{"col", 0.2}, {"b", 1}, {"c", 3}, {"e", -3}, {"f", -1}}};
  const Columns out = harness_of(variation).run(copies({1, 2, 0, 0}, 400));
  int first = 0;
  for (std::size_t i = 0; i < out[0].size(); ++i) {
    const bool is_first = out[0][i] > 0;
    first += is_first ? 1 : 0;
    for (const int axis : {0, 1}) ASSERT_NEAR(out[axis][i], (is_first ? 1 : -1) / std::numbers::sqrt2, 1e-9);
    ASSERT_NEAR(out[3][i], 0.2 + 0.8 * (is_first ? 0.125 : 0.625), 1e-9);
  }
  EXPECT_NEAR(first, 200, 40);
}

TEST(Roots, JuniTakesRootsOnOneSideOfItsCircle) {
  const auto juni = [](double invert) {
    return Variation{.name = "juni", .weight = 2, .parameters = {{"invert", invert}, {"stretch", 3}}};
  };
  const std::complex<double> inside{0.6, -1.1}, outside{-3, 1};
  for (const auto& [invert, rooted, kept] : {std::tuple{0, inside, outside}, std::tuple{1, outside, inside}}) {
    EXPECT_LT(std::abs(image(juni(invert), kept.real(), kept.imag()) - 2.0 * kept), 1e-9);
    const std::complex<double> root = image(juni(invert), rooted.real(), rooted.imag()) / 2.0;
    EXPECT_LT(std::abs(root * root - std::norm(rooted) * rooted), 1e-9);
  }
  EXPECT_EQ(count_images(juni(0)), 2);
  // (3, 0, 8 / 2) is 5 from the origin, which is raised to 3 / 2.
  EXPECT_NEAR(harness_of(juni(0)).run(copies({3, 0, 8, 0}, 16))[2][0], 2 * 4 * std::sqrt(5), 1e-9);
}

TEST(Roots, JuniMeasuresItsAngleAfterTheTransposedAffine) {
  Xform xform;
  xform.affine = {0, 1, -1, 0, 0, 0};
  xform.variations = {{.name = "juni", .weight = 1, .parameters = {{"power", 1}}}};
  const Columns out = Harness(xform).run(copies({0.3, 0.4, 0, 0}, 16));
  EXPECT_NEAR(out[0][0], 0.3, 1e-9);
  EXPECT_NEAR(out[1][0], 0.4, 1e-9);
}

TEST(Roots, AWholePowerGivesThatManyPoints) {
  for (const int order : {3, 7, -5}) {
    const double power = order;
    const auto count = static_cast<std::size_t>(std::abs(order));
    EXPECT_EQ(count_images({.name = "juliaq", .weight = 1, .parameters = {{"power", power}}}), count);
    EXPECT_EQ(count_images({.name = "Juliac", .weight = 1, .parameters = {{"re", power}}}), count);
  }
  EXPECT_EQ(count_images({.name = "bTransform", .weight = 1, .parameters = {{"power", 3}}}), 3);
}

TEST(EscapeTime, AWeightingFieldMayNameAMode) {
  for (const char* mode : {"buddhabrot_mode", "z_logscale", "color_only", "direct_color"}) {
    Xform xform;
    xform.variations = {{.name = "fract_julia_wf", .weight = 1}};
    const Columns points = scattered(1, 16), plain = Harness(xform).run(points);
    xform.field.type = Field::Type::value_noise;
    xform.field.amount1 = 0.2;
    xform.field.variation1 = "fract_julia_wf";
    xform.field.parameter1 = mode;
    EXPECT_EQ(Harness(xform).run(points), plain) << mode;
  }
}

TEST(Npolar, ParityZeroUnrollsThePlaneTwice) {
  const double pi = std::numbers::pi;
  const double x = std::atan2(0.3, 0.7) / pi;
  const double y = std::log(std::hypot(0.3, 0.7)) / pi;
  const std::complex<double> expected{std::log(std::hypot(x, y)) / pi, std::atan2(x, y) / pi};
  for (const Flavor flavor : {Flavor::apophysis, Flavor::fractorium}) {
    EXPECT_LT(std::abs(image({.name = "npolar", .weight = 1, .flavor = flavor}, 0.3, 0.7) - expected), 1e-9);
  }
}

}  // namespace
}  // namespace flambeau::variations
