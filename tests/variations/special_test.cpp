// The special functions against the standard library's.

#include "variations/shared/special.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <gtest/gtest.h>

#include "variations/harness.hpp"

namespace flambeau::variations {
namespace {

template <class Formula, class Exact>
void expect_close(Formula formula, Exact exact, double reach) {
  const Harness harness([&](const Values& in, Memory&) { return Values{formula(in[0]), 0, 0, 0}; });
  const Columns points = scattered(reach, 1000);
  const Columns doubles = harness.run<double>(points);
  const Columns floats = harness.run<float>(points);
  for (std::size_t i = 0; i < points[0].size(); ++i) {
    const double expected = exact(points[0][i]);
    const double size = std::max(1.0, std::abs(expected));
    ASSERT_NEAR(doubles[0][i], expected, 2e-7 * size) << points[0][i];
    ASSERT_NEAR(floats[0][i], expected, 1e-5 * size) << points[0][i];
  }
}

TEST(Special, ErrorFunction) {
  for (const double reach : {0.01, 5.0, 1e9})
    expect_close(
        error_function, [](double a) { return std::erf(a); }, reach);
}

TEST(Special, LogGamma) {
  for (const double reach : {0.01, 5.0, 1e12}) {
    expect_close([](Real a) { return log_gamma(abs(a)); }, [](double a) { return std::lgamma(std::abs(a)); }, reach);
  }
}

TEST(Special, BesselJ1) {
  // Bessel's integral. It is periodic, so equal steps give it exactly.
  const auto exact = [](double a) {
    constexpr int steps = 400;
    double sum = 0;
    for (int i = 0; i < steps; ++i) {
      const double angle = (i + 0.5) * std::numbers::pi / steps;
      sum += std::sin(angle) * std::sin(a * std::sin(angle));
    }
    return sum / steps;
  };
  for (const double reach : {0.01, 20.0, 500.0}) expect_close(bessel_j1, exact, reach);
}

}  // namespace
}  // namespace flambeau::variations
