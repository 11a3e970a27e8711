// Every variation with absurd parameters, at the points where formulas divide by zero. The results may be bad points,
// which an orbit survives; what must stay bounded is the work of getting them.

#include <cmath>
#include <cstdlib>
#include <ctime>

#include <gtest/gtest.h>

#include "flambeau/error.hpp"
#include "support/system.hpp"
#include "variations/catalog.hpp"
#include "variations/harness.hpp"

namespace flambeau::variations {
namespace {

constexpr std::size_t most_instructions = 20'000;
constexpr std::size_t most_table_words = 1'000'000;
/// The sanitisers and QEMU, whose runs set these variables, slow the building of tables several times.
const double most_seconds = std::getenv("ASAN_OPTIONS") != nullptr || std::getenv("QEMU_SET_ENV") != nullptr ? 10 : 2;

/// The origin, the unit points and the poles of the tangent on each axis, and points very near, very far and at
/// infinity.
Columns poles() {
  Columns points = copies({0, 0, 0, 0.5}, 1);
  for (const double distance : {1.0, -1.0, pi / 2, 1e-30, 1e10, 1e30, HUGE_VAL}) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      for (std::size_t k = 0; k < 3; ++k) points[k].push_back(k == axis ? distance : 0);
      points[3].push_back(0.5);
    }
  }
  return points;
}

void expect_bounded(const Variation& variation) try {
  static const Columns points = poles();
  const std::clock_t start = std::clock();
  Xform xform;
  xform.variations = {{.name = "linear"}, variation};
  const Harness harness(xform);
  ASSERT_LE(harness.instructions(), most_instructions);
  ASSERT_LE(harness.table_words(), most_table_words);
  for (const Columns& results : {harness.run<float>(points), harness.run<double>(points)}) {
    for (const double color : results[3]) ASSERT_FALSE(std::isnan(color));
  }
  EXPECT_LT(std::clock() - start, most_seconds * CLOCKS_PER_SEC);
} catch (const Error& refusal) {
  // It names a limit, or a preset that is not ours.
  const std::string message = refusal.what();
  EXPECT_TRUE(message.find("at most") != std::string::npos || message.find("with JWildfire") != std::string::npos)
      << message;
}

class Extremes : public testing::TestWithParam<std::string> {};

TEST_P(Extremes, TakeBoundedWork) {
  if (test::cannot_draw(GetParam())) GTEST_SKIP();
  const Definition& definition = Catalog::builtin().at(GetParam());
  // The flam3 flavour skips the parameters' limits, so it matters even to a variation with one formula.
  std::vector flavors{Flavor::fractorium};
  if (definition.has_flavors || !definition.parameters.empty()) flavors.push_back(Flavor::flam3);
  if (definition.has_flavors) flavors.push_back(Flavor::apophysis);

  // A count of 1e30 can overflow to a harmless integer, so there are also values that fit one.
  for (const double value : {0.0, 1e4, -1e4, 1e9, 1e30, -1e30}) {
    std::map<std::string, double> parameters;
    for (const Parameter& parameter : definition.parameters) parameters[parameter.name] = value;
    // A preset's number is refused without its formula.
    for (const char* preset : {"preset_id", "presetId"}) parameters.erase(preset);
    for (const Flavor flavor : flavors) {
      for (const Stage stage : {Stage::pre, Stage::regular, Stage::post}) {
        SCOPED_TRACE(testing::Message() << "parameters " << value << ", flavor " << static_cast<int>(flavor)
                                        << ", stage " << static_cast<int>(stage));
        expect_bounded({.name = definition.name, .parameters = parameters, .stage = stage, .flavor = flavor});
        if (HasFailure()) return;
      }
    }
    if (parameters.empty()) break;
  }
}

INSTANTIATE_TEST_SUITE_P(Variations, Extremes, testing::ValuesIn(declared_names()),
                         [](const auto& test) { return test.param; });

}  // namespace
}  // namespace flambeau::variations
