// Every declared variation against the points that Fractorium computed (tests/data/variations.jsonl).

#include <algorithm>
#include <cmath>
#include <fstream>

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "variations/catalog.hpp"
#include "variations/harness.hpp"

namespace flambeau::variations {
namespace {

using Json = nlohmann::ordered_json;

/// The reference's line for each name, parsed only when its test runs.
const std::map<std::string, std::string>& reference_lines() {
  static const auto lines = [] {
    std::map<std::string, std::string> by_name;
    std::ifstream file(FLAMBEAU_TEST_DATA "/variations.jsonl");
    const std::size_t start = std::string(R"({"name":")").size();
    for (std::string line; std::getline(file, line);) by_name[line.substr(start, line.find('"', start) - start)] = line;
    return by_name;
  }();
  return lines;
}

std::string short_name(const std::string& attribute, const std::string& variation) {
  const std::string rest = attribute.substr(variation.size());
  return rest.front() == '_' ? rest.substr(1) : rest;
}

Xform xform_of(const Json& test_case) {
  Xform xform{.affine = {0.9, -0.15, 0.2, 0.8, 0.3, -0.25}, .color = 0.3, .color_speed = 0.25};
  const Flavor flavor = test_case.value("dialect", "") == "apophysis" ? Flavor::apophysis : Flavor::fractorium;
  std::string spelling = "?";
  for (const auto& [attribute, value] : test_case["xform"].items()) {
    if (attribute.starts_with(spelling) && Catalog::builtin().find(attribute) == nullptr) {
      xform.variations.back().parameters[short_name(attribute, spelling)] = value;
      continue;
    }
    spelling = attribute;
    const Stage stage = attribute.starts_with("pre_")    ? Stage::pre
                        : attribute.starts_with("post_") ? Stage::post
                                                         : Stage::regular;
    const std::string name = stage == Stage::regular ? attribute : attribute.substr(attribute.find('_') + 1);
    xform.variations.push_back({.name = name, .weight = value, .stage = stage, .flavor = flavor});
  }
  return xform;
}

/// x, y, z and colour after applying `xform` to one point many times over.
Columns draws(const Xform& xform, const Json& point, bool is_random) {
  const Harness harness(xform);
  if (!is_random) return harness.run(copies(point, 16));
  return harness.remembers() ? harness.run(copies(point, 64), 400) : harness.run(copies(point, 20000));
}

double slack(double value) { return 1e-6 * std::max(1.0, std::abs(value)); }

testing::AssertionResult matches(const std::vector<double>& values, const Json& expected) {
  if (!expected.is_array()) {
    // Rare branches of a random formula may be missing from the reference, so nearly all draws must agree.
    const auto differs = [target = expected.get<double>()](double v) {
      return !(std::abs(v - target) <= slack(target));
    };
    if (std::count_if(values.begin(), values.end(), differs) * 1000 <= std::ssize(values))
      return testing::AssertionSuccess();
    return testing::AssertionFailure() << *std::find_if(values.begin(), values.end(), differs) << ", expected "
                                       << expected;
  }
  constexpr std::array levels{0.09, 0.29, 0.47, 0.71, 0.91};
  for (std::size_t i = 0; i < levels.size(); ++i) {
    const double quantile = expected[i];
    const auto share_below = [&](double limit) {
      return static_cast<double>(std::count_if(values.begin(), values.end(), [=](double v) { return v < limit; })) /
             values.size();
    };
    const double below = share_below(quantile - slack(quantile));
    const double up_to = share_below(quantile + slack(quantile));
    if (below > levels[i] + 0.02 || up_to < levels[i] - 0.02) {
      return testing::AssertionFailure() << below << " to " << up_to << " of the draws lie below " << quantile
                                         << ", expected " << levels[i];
    }
  }
  return testing::AssertionSuccess();
}

void check_declaration(const Definition& definition, const Json& reference) {
  EXPECT_EQ(definition.adds_to_point, reference["pre_post"] == "add");
  ASSERT_EQ(definition.parameters.size(), reference["params"].size());
  const std::array<std::string, 5> kinds{"real", "integer", "nonzero", "nonzero integer", "cyclic"};
  for (const Json& expected : reference["params"]) {
    const std::string name = short_name(expected["name"], definition.name);
    const auto found = std::find_if(definition.parameters.begin(), definition.parameters.end(),
                                    [&](auto& p) { return p.name == name; });
    ASSERT_NE(found, definition.parameters.end()) << name;
    EXPECT_EQ(kinds[static_cast<int>(found->kind)], expected["type"].get<std::string>()) << name;
    EXPECT_NEAR(found->default_value, expected["default"], slack(found->default_value)) << name;
    for (const auto& [key, limit] : {std::pair{"min", found->low}, {"max", found->high}}) {
      if (expected.contains(key)) {
        EXPECT_NEAR(limit, expected[key], slack(expected[key])) << name << ' ' << key;
      }
    }
  }
}

class Reference : public testing::TestWithParam<std::string> {};

TEST_P(Reference, Matches) {
  const Json reference = Json::parse(reference_lines().at(GetParam()));
  const Definition& definition = Catalog::builtin().at(GetParam());
  check_declaration(definition, reference);
  for (const Json& test_case : reference["cases"]) {
    EXPECT_TRUE(definition.has_flavors || !test_case.contains("dialect"));
    const Xform xform = xform_of(test_case);
    for (const Json& point : test_case["points"]) {
      const Json& out = point["out"];
      const auto results =
          draws(xform, point["in"], std::any_of(out.begin(), out.end(), [](auto& v) { return v.is_array(); }));
      for (int k = 0; k < 4; ++k) {
        ASSERT_TRUE(matches(results[k], out[k])) << "xyzc"[k] << " of " << test_case["xform"] << ' '
                                                 << test_case.value("dialect", "") << " at " << point["in"];
      }
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Variations, Reference, testing::ValuesIn(declared_names()),
                         [](const auto& test) { return test.param; });

}  // namespace
}  // namespace flambeau::variations
