// Variations as the reader gives them for JWildfire's files, against the points that JWildfire 9.00 computed
// (tests/data/jwildfire/). Some cases run among other variations, or with another priority. There are
// none for pre_blur and pre_blur3D, or for post_smartcrop's mode 2, whose results depend on what JWildfire drew before.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <set>

#include "flambeau/file.hpp"
#include "flame/stages.hpp"
#include "format/hex.hpp"
#include "format/jwildfire_names.hpp"
#include "program/subflame.hpp"
#include "program/xform.hpp"
#include "support/system.hpp"
#include "variations/formula/definition.hpp"
#include "variations/formula/weight.hpp"
#include "variations/jwildfire.hpp"
#include "variations/points.hpp"
#include "variations/surroundings.hpp"

namespace flambeau::variations {
namespace {

/// A string is a resource.
Xform read_as_jwildfire(const Json& attributes, int preserve_z = 0) {
  std::string text;
  for (const auto& [name, value] : attributes.items()) {
    const std::string plain = value.is_string() ? value.get<std::string>() : value.dump();
    const std::string written = value.is_string() ? format::to_hex({plain.begin(), plain.end()}) : plain;
    text += fmt::format(R"({}="{}" )", name, written);
  }
  const std::string xml = fmt::format(R"(<flame version="JWildfire" preserve_z="{}">
      <xform weight="1" color="0.3" symmetry="0.5" coefs="0.9 -0.15 0.2 0.8 0.3 -0.25" {}/>
      <palette count="1" format="RGB">FFFFFF</palette></flame>)",
                                      preserve_z, text);
  const Entry entry = parse(xml, "").front();
  EXPECT_EQ(entry.error, "");
  EXPECT_TRUE(entry.unsupported.empty()) << text;
  return entry.flame.value().layers[0].xforms[0];
}

/// Red, green and blue from 0 to 255, and whether it is hidden.
Harness marks_of(const Xform& xform) {
  return Harness([&](const Values& in, Memory& memory) -> Values {
    const Mark mark = program::apply(xform, {{in[0], in[1], in[2]}, in[3]}, memory).mark;
    return {200 * mark.rgb[0], 200 * mark.rgb[1], 200 * mark.rgb[2], select(mark.hidden, 1, 0)};
  });
}

void check_marks(const Harness& harness, const Json& point) {
  const double hidden = point.value("hidden", 0.0);
  const Json rgb = point.value("rgb", Json::array());
  Json varying = point["out"];
  varying.insert(varying.end(), rgb.begin(), rgb.end());
  if (hidden > 0 && hidden < 1) varying.push_back(Json::array());
  const Columns marks = draws(harness, {{"in", point["in"]}, {"out", varying}});
  for (std::size_t c = 0; c < rgb.size(); ++c) ASSERT_TRUE(matches(marks[c], rgb[c])) << "rgb"[c];
  EXPECT_NEAR(static_cast<double>(std::ranges::count(marks[3], 1)) / marks[3].size(), hidden, 0.025) << "hidden";
}

/// Whether all that it remembers is a place in a long cycle, where an orbit starts at random. Many first draws then
/// cover the cycle better than a few long runs.
bool starts_anywhere(const Variation& variation) {
  static const std::set<std::string> names{"brownian_js", "dragon_js",  "gosperisland_js", "hilbert_js",  "htree_js",
                                           "koch_js",     "lsystem_js", "recurrenceplot",  "rsquares_js", "tree_js"};
  return names.contains(variation.name);
}

void check_jwildfire_case(const Json& test_case) {
  const Xform xform = read_as_jwildfire(test_case["xform"], test_case["preserve_z"]);
  const Harness harness(xform);
  const auto is_marked = [](const Json& point) { return point.contains("hidden") || point.contains("rgb"); };
  for (const Json& point : test_case["points"]) {
    SCOPED_TRACE(test_case["xform"].dump() + " at " + point["in"].dump());
    const bool is_cyclic = std::ranges::any_of(xform.variations, starts_anywhere);
    Columns results = is_cyclic ? harness.run(copies(point["in"], 40000)) : draws(harness, point);
    // Among so many quantiles, chance alone puts a few of ours out of reach, so those get ten times the draws.
    const auto is_met = [&](std::size_t k) { return static_cast<bool>(matches(results[k], point["out"][k])); };
    if (!harness.remembers() && !std::ranges::all_of(std::array<std::size_t, 4>{0, 1, 2, 3}, is_met))
      results = harness.run(copies(point["in"], 20000), 10);
    for (std::size_t k = 0; k < results.size(); ++k) ASSERT_TRUE(matches(results[k], point["out"][k])) << "xyzc"[k];
    if (std::ranges::any_of(test_case["points"], is_marked)) check_marks(marks_of(xform), point);
  }
}

/// The lines of all the files, by their variation's name.
const std::multimap<std::string, std::string>& jwildfire_lines() {
  static const auto lines = [] {
    std::multimap<std::string, std::string> all;
    for (const auto& file : std::filesystem::directory_iterator(FLAMBEAU_TEST_DATA "/jwildfire"))
      all.merge(read_lines("jwildfire/" + file.path().filename().string()));
    return all;
  }();
  return lines;
}

std::vector<std::string> jwildfire_names() {
  std::vector<std::string> names;
  for (const auto& line : jwildfire_lines()) {
    if (names.empty() || names.back() != line.first) names.push_back(line.first);
  }
  return names;
}

class AsInJWildfire : public testing::TestWithParam<std::string> {
 protected:
  static Json reference() { return Json::parse(jwildfire_lines().find(GetParam())->second); }
};

TEST_P(AsInJWildfire, Points) {
  for (auto [line, end] = jwildfire_lines().equal_range(GetParam()); line != end; ++line) {
    const Json parsed = Json::parse(line->second);
    for (const Json& test_case : parsed["cases"]) check_jwildfire_case(test_case);
  }
}

TEST_P(AsInJWildfire, NamePriorityAndDefaults) {
  const std::string& name = GetParam();
  const Json theirs = reference();
  const std::vector<Variation> read = read_as_jwildfire({{name, 1}}).variations;
  // It has two names for this one.
  EXPECT_EQ(format::jwildfire::name_of(read.front()), name == "post_spin_z" ? "post_rotate_z" : name);
  Json expected = theirs["defaults"];
  expected["fx_priority"] = theirs["priority"];
  const auto written = format::jwildfire::attributes_of(read.front());
  EXPECT_EQ(written.size(), expected.size());
  for (const auto& [attribute, value] : written) {
    ASSERT_TRUE(expected.contains(attribute)) << attribute;
    // It draws some at random, and raises truchet_fill's zeros to 0.001 before it uses them.
    if (expected[attribute] == "random" || name == "truchet_fill") continue;
    EXPECT_NEAR(value, expected[attribute], slack(value)) << attribute;
  }
}

TEST(JWildfire, EachOfItsVariationsIsCompared) {
  std::set<std::string> compared;
  for (const std::string& name : jwildfire_names()) compared.insert(lower_case(name));
  for (const Definition& definition : Catalog::builtin().all()) {
    for (const Stage form : {Stage::pre, Stage::regular, Stage::post}) {
      if (!definition.origin || !jwildfire::has(definition, form)) continue;
      const std::string name = staged_name({.name = definition.name, .stage = form});
      EXPECT_TRUE(compared.contains(lower_case(name))) << name;
    }
  }
}

TEST(JWildfire, DepthFromColorTakesTheColorBeforeTheRegularVariations) {
  const Xform xform = read_as_jwildfire({{"dc_linear", 1}, {"dc_ztransl", 1}, {"post_dcztransl", 1}});
  const Columns results = Harness(xform).run(copies({0.3, 0.2, 0, 0.6}, 16));
  EXPECT_NEAR(results[2][0], 0.75 * 0.6 + 0.25 * 0.3, 1e-12);
  EXPECT_GT(std::abs(results[3][0] - results[2][0]), 0.1);
}

// An adopted one may build a table from its parameters, so only its weight is varied.
TEST_P(AsInJWildfire, AWeightingFieldMayVaryTheWeightAndEveryRealParameter) {
  if (test::cannot_draw(GetParam())) GTEST_SKIP();
  const Variation variation = read_as_jwildfire({{GetParam(), 1}}).variations.front();
  const auto definition = formula::definition_of(variation);
  const auto varied = [&](const Values& in, Memory& memory) -> Values {
    std::vector<Real> values;
    for (const Parameter& parameter : definition->parameters) {
      const bool is_whole =
          parameter.kind == Parameter::Kind::integer || parameter.kind == Parameter::Kind::nonzero_integer;
      values.push_back(uniform(parameter.default_value) * (is_whole || definition->origin ? 1 : in[3]));
    }
    std::vector<std::span<const std::uint8_t>> resources;
    for (const Resource& resource : definition->resources) resources.emplace_back(resource.default_value);
    const Call::Coefficients affine{1, 0, 0, 1, 0.5, 0.5};
    const Flame flame;
    const Layer layer{.palette = {.colors = {{}}}};
    const Surroundings surroundings{flame, layer, nullptr, program::inner_point};
    Point sum, entry;
    Real color = in[3];
    Call call{in[0], in[1], in[2], in[3], variation.stage, variation.flavor, affine, sum, color, memory, entry};
    call.resources = resources;
    call.surroundings = &surroundings;
    const Result result = definition->formula(call, values);
    return {result.x, result.y, 0, color};
  };
  EXPECT_NO_THROW(Harness{varied}.run(scattered(1, 16)));
}

TEST_P(AsInJWildfire, IsLeftOutAtWeight0OnlyIfThatHasNoEffect) {
  const Json cases = reference()["cases"];
  if (GetParam() == "linear3D") return;
  Json attributes = cases.empty() ? Json::object() : cases.front()["xform"];
  attributes[GetParam()] = 0;
  const std::vector<Variation> idle = read_as_jwildfire(attributes, 1).dormant;
  if (idle.empty()) return;
  const Columns points = scattered(2, 16);
  Xform xform = read_as_jwildfire({{"linear3D", 1}});
  const Columns without = Harness(xform).run(points);
  xform.variations.push_back(idle.front());
  const Columns with = Harness(xform).run(points), marks = marks_of(xform).run(points);
  const auto is_near = [](double a, double b) { return std::abs(a - b) < 1e-9; };
  for (std::size_t k = 0; k < with.size(); ++k) {
    EXPECT_TRUE(std::ranges::equal(with[k], without[k], is_near)) << attributes;
    EXPECT_EQ(std::ranges::count(marks[k], 0), std::ssize(marks[k])) << attributes;
  }
}

INSTANTIATE_TEST_SUITE_P(Variations, AsInJWildfire, testing::ValuesIn(jwildfire_names()),
                         [](const auto& tested) { return tested.param; });

}  // namespace
}  // namespace flambeau::variations
