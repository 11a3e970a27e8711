// What formulas mean. Stored flames rely on every value here.

#include <cmath>
#include <numbers>
#include <numeric>
#include <thread>

#include "formula/samples.hpp"

namespace flambeau::test {
namespace {

using Values = std::array<double, 4>;

/// At x = 3, y = -4, z = 0.5 and colour 0.25.
Values result_of(const std::string& text) { return image_of({3, -4, 0.5, 0.25}, {custom("f", text)}); }

std::string repeated(const std::string& text, int times) {
  std::string all;
  for (int i = 0; i < times; ++i) all += text;
  return all;
}

TEST(Language, ExpressionsHaveTheirUsualValues) {
  const std::vector<std::pair<std::string, double>> cases{
      {"x + y * 2", -5},
      {"x - y - 1", 6},
      {"24 / y / x", -2},
      {"-x^2", -9},
      {"2^x^2", 512},
      {"2^-x * 8", 1},
      {"y^3", -64},
      {"x^0", 1},
      {"y % x", 2},
      {"fmod(y, x)", -1},
      {".5e1 + 1.", 6},
      {"- -x", 3},
      {"(x > y) + (x >= 3) + (x < 3) + (x <= y) + (x == 3) + (x != 3)", 3},
      {"x || y && 0", 1},
      {"!x + 2 * !0", 2},
      {"x < 0 ? 1 : y < 0 ? 2 : 3", 2},
      {"select(x - 3, 1, 2)", 2},
      {"r", 5},
      {"theta", std::atan2(-4, 3)},
      {"color + weight", 1.25},
      {"tau - pi", std::numbers::pi},
      {"min(x, inf) + max(x, y)", 6},
      {"abs(y) * sign(y)", -4},
      {"floor(-z) + 10 * ceil(z)", 9},
      {"round(-z) + trunc(-z)", -1},
      {"fract(-z / 2)", 0.75},
      {"sqrt(x)", std::sqrt(3)},
      {"exp(z)", std::exp(0.5)},
      {"log(x)", std::log(3)},
      {"log2(-y)", 2},
      {"log10(x)", std::log10(3)},
      {"sin(x)", std::sin(3)},
      {"cos(x)", std::cos(3)},
      {"tan(x)", std::tan(3)},
      {"asin(z)", std::asin(0.5)},
      {"acos(z)", std::acos(0.5)},
      {"atan(x)", std::atan(3)},
      {"sinh(z)", std::sinh(0.5)},
      {"cosh(z)", std::cosh(0.5)},
      {"tanh(z)", std::tanh(0.5)},
      {"atan2(x, y)", std::atan2(3, -4)},
      {"hypot(x, y)", 5},
      {"pow(x, z)", std::sqrt(3)},
      {"clamp(y, -1, 1)", -1},
      {"lerp(x, y, z)", -0.5}};
  for (const auto& [text, value] : cases) EXPECT_NEAR(result_of("return " + text + ", 0")[0], value, 1e-10) << text;
}

TEST(Language, StatementsRunInOrder) {
  EXPECT_EQ(result_of("x += 1; x *= 2\r\ny -= x # why\n\ny /= 4\nreturn x,\n (y\n + r)"), (Values{8, 2, 0, 0.25}));
  const std::string branches = R"(
      if x < 0 { a = 1 } else if y < 0 {
        a = 2
        if (z > 1) { y = 7 }
      }
      else { a = 3; x = 9 }
      return a, x + y)";
  EXPECT_EQ(image_of({-1, 5, 0, 0}, {custom("f", branches)}), (Values{1, 4, 0, 0}));
  EXPECT_EQ(image_of({1, -5, 0, 0}, {custom("f", branches)}), (Values{2, -4, 0, 0}));
  EXPECT_EQ(image_of({1, -5, 2, 0}, {custom("f", branches)}), (Values{2, 8, 0, 0}));
  EXPECT_EQ(image_of({1, 5, 0, 0}, {custom("f", branches)}), (Values{3, 14, 0, 0}));
}

TEST(Language, OwnNamesHideOursAndOnlyTheReturnCounts) {
  EXPECT_EQ(result_of("param r = 2\nsin = 7; pi = 3; color = 1; in = 1; integer = 0\nreturn r + sin(0) * sin, pi"),
            (Values{2, 3, 0, 0.25}));
  EXPECT_EQ(result_of("param integer = 0.5\nreturn integer, 0")[0], 0.5);
}

TEST(Language, TheWeightMultipliesThePointButNotTheColour) {
  EXPECT_EQ(image_of({1, 2, 3, 0}, {custom("f", "return x, weight, z, color = 0.75", 2)}), (Values{2, 4, 6, 0.75}));
  EXPECT_EQ(result_of("return x, y, color = z"), (Values{3, -4, 0, 0.5}));
  EXPECT_EQ(image_of({-1, 0, 0, 0}, {{}, custom("f", "return sqrt(x), 1 / y", 0)}), (Values{-1, 0, 0, 0}));
}

TEST(Language, PreAndPostFormsReplaceThePoint) {
  Variation before = custom("f", "return x + 1, y"), after = custom("g", "return y, x", 2);
  before.stage = Stage::pre;
  after.stage = Stage::post;
  EXPECT_EQ(image_of({1, 5, 7, 0}, {before, {}, after}), (Values{10, 4, 7, 0}));
}

TEST(Language, ParametersAreListedRoundedAndLimited) {
  Variation ripple = custom("ripple", ripple_text);
  const VariationInfo info = describe(ripple);
  EXPECT_EQ(info.description, "Waves across x.");
  ASSERT_EQ(info.parameters.size(), 2);
  EXPECT_EQ(std::tie(info.parameters[0].name, info.parameters[0].maximum), std::make_tuple("height", 1));
  EXPECT_TRUE(info.parameters[1].integer);
  EXPECT_NEAR(image_of({0, 1, 0, 0}, {ripple})[0], 0.25 * std::sin(3), 1e-12);
  ripple.parameters = {{"height", 5}, {"count", 1.7}};
  ripple.flavor = Flavor::flam3;
  EXPECT_NEAR(image_of({0, 1, 0, 0}, {ripple})[0], std::sin(2), 1e-12);
  EXPECT_EQ(describe({.name = "julian"}).parameters.size(), 2);
}

TEST(Language, EachRandomCallIsANewDraw) {
  constexpr int count = 20000;
  const Xform xform{.variations = {custom("f", "u = random()\nreturn u * u, u * random(), random_normal()^2")}};
  const auto out = variations::Harness(xform).run(variations::copies({}, count));
  const auto mean = [&](int k) { return std::accumulate(out[k].begin(), out[k].end(), 0.0) / count; };
  EXPECT_NEAR(mean(0), 1.0 / 3, 0.01);
  EXPECT_NEAR(mean(1), 1.0 / 4, 0.01);
  EXPECT_NEAR(mean(2), 1, 0.05);
}

TEST(Language, MistakesHaveALineAndAColumn) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"a = 1\nreturn a, b", "f:2:11: unknown name \"b\""},
      {"return sine(x), y", "f:1:8: unknown function \"sine\"; the nearest known one is \"sin"},
      {"return x, atan2(y)", "f:1:11: atan2 takes 2 arguments, not 1"},
      {"return (x, y", "f:1:10: expected \")\", but found \",\""},
      {"return x\n", "f:1:9: expected \",\", but the line ends"},
      {"x = y", "f:1:6: a formula must end with \"return X, Y\""},
      {"a = x y", "f:1:7: expected an operator"},
      {"a = 2x", "f:1:5: this is not a number"},
      {"a = 1e999", "f:1:5: this number is too large"},
      {"a = x ** 2", "f:1:7: a power is written with ^"},
      {"\n\n  a = x & y", "f:3:9: unexpected character \"&\""},
      {"# \x01", "f:1:3: unexpected character (byte 0x01)"},
      {"a = 0 < x < 1", "f:1:11: comparisons cannot be chained"},
      {"if x { a = 1 }\nreturn a, y", "f:2:8: \"a\" is given a value on only one side"},
      {"if x { return x, y }", "f:1:8: \"return\" cannot stand inside an if"},
      {"if x { a = 1\n", "f:1:13: expected \"}\""},
      {"return x, y\nx = 1", "f:2:1: expected the end of the formula"},
      {"return x, y, opacity = 1", "f:1:14: expected \"color\""},
      {"param a = x", "f:1:11: this must be a fixed number"},
      {"param a = 2 in [0, 1]", "f:1:11: the default must be a finite number from 0 to 1"},
      {"param integer a = 1 in [0.5, 1]", "f:1:19: an integer's default and limits must be whole"},
      {"param a = 1; param A = 1", "f:1:20: there is a parameter \"a\" already"},
      {"param flambeau_added = 1", "f:1:7: flame files reserve"}};
  for (const auto& entry : cases) EXPECT_TRUE(refuses([&] { describe(custom("f", entry.first)); }, entry.second));
  for (const char* name : {"", "a b", "1a", "a\"", "Weight", "coefs", "pre_a", "motion_offset", "flambeau_new"}) {
    EXPECT_TRUE(refuses([&] { describe(custom(name, swirl_text)); }, "a variation cannot be called"));
  }
}

TEST(Language, SizeDepthAndWorkAreLimited) {
  const auto is_refused = [](const std::string& text, const std::string& cause) {
    return refuses([&] { describe(custom("f", text)); }, cause);
  };
  EXPECT_EQ(result_of(repeated("x += 1\n", 2000) + "return x, y")[0], 2003);
  EXPECT_TRUE(is_refused(repeated("x += 1\n", 2001), "f:2001:3: the formula has more than 2000 operations"));
  EXPECT_TRUE(is_refused(std::string(65537, '#'), "more than 65536 bytes"));
  EXPECT_TRUE(is_refused(std::string(65, 'a') + " = 1", "more than 64 characters"));
  EXPECT_EQ(result_of("return " + repeated("(", 99) + "x" + repeated(")", 99) + ", y")[0], 3);
  for (const char* opening : {"(", "-", "x^", "sin(", "x?x:"}) {
    EXPECT_TRUE(is_refused("return " + repeated(opening, 5000), "nested more than 100 deep"));
  }
  EXPECT_TRUE(is_refused(repeated("if x {", 5000), "nested more than 100 deep"));
  EXPECT_TRUE(is_refused(repeated("if x {} else ", 4000), "nested more than 100 deep"));
  std::string parameters;
  for (int i = 0; i < 65; ++i) parameters += "param p" + std::to_string(i) + " = 0\n";
  EXPECT_TRUE(is_refused(parameters, "f:65:7: the formula has more than 64 parameters"));
}

TEST(Language, ThreadsShareTheCacheWhileItTurnsOver) {
  const auto work = [] {
    for (int i = 0; i < 500; ++i) {
      const Variation variation = custom("f", "param a = " + std::to_string(i) + "\nreturn a, y");
      EXPECT_EQ(describe(variation).parameters.at(0).default_value, i);
    }
  };
  const std::jthread other(work);
  work();
}

}  // namespace
}  // namespace flambeau::test
