// Complex maps at parameters that the reference points do not reach.

#include <cmath>
#include <complex>
#include <numbers>
#include <set>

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
    const double x = std::ellint_1(std::sqrt(1 - k), 1.5);
    EXPECT_NEAR(image({.name = "jac_sn", .weight = 1, .parameters = {{"k", k}}}, x, 0).real(), std::sin(1.5), 1e-7)
        << k;
  }
}

TEST(Jacobi, SnIsTanhWhereThePeriodIsInfinite) {
  const std::complex<double> found = image({.name = "jac_sn", .weight = 1, .parameters = {{"k", 0}}}, 9, 0);
  EXPECT_NEAR(found.real(), std::tanh(9), 1e-9);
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
