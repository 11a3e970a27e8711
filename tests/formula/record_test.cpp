#include <cmath>
#include <limits>

#include "flambeau/render.hpp"
#include "formula/samples.hpp"

namespace flambeau::test {
namespace {

using formula::Input;
using formula::Number;
using formula::Output;
using formula::record;

Output swirl(const Input& p) {
  const Number r2 = p.x * p.x + p.y * p.y;
  return {p.x * sin(r2) - p.y * cos(r2), p.x * cos(r2) + p.y * sin(r2), p.z};
}

TEST(Recording, NamesSharedWorkOnce) {
  EXPECT_EQ(record(swirl),
            "t1 = x * x + y * y\nt2 = sin(t1)\nt3 = cos(t1)\nreturn x * t2 - y * t3, x * t3 + y * t2, z\n");
  const auto draws = [](const Input& p) -> Output {
    const Number u = formula::random_unit();
    return {.x = u * u, .y = formula::random_unit() + formula::random_unit(), .color = p.parameters.at("t1")};
  };
  EXPECT_EQ(record(draws, {{"t1", 2, 0, 5, true}}),
            "param integer t1 = 2 in [0, 5]\nt2 = random()\nreturn t2 * t2, random() + random(), color = t1\n");
}

TEST(Recording, NamesWhatIsMissing) {
  const auto function = [](const Input& p) -> Output { return {p.parameters.at("k"), p.y}; };
  EXPECT_TRUE(refuses([&] { record(function, {{"j"}}); }, R"(the parameter "k", which is not declared)"));
  EXPECT_TRUE(refuses([] { record({}); }, "there is no function"));
}

TEST(Recording, KeepsTheOrderOfOperations) {
  const auto function = [](const Input& p) -> Output {
    return {p.x - (p.y - 1) / (p.z * -p.r), formula::call("^", -2, p.x) + ((p.x < p.y) < 1) * -(p.theta + !p.color)};
  };
  EXPECT_EQ(record(function), "return x - (y - 1) / (z * -r), (-2) ^ x + ((x < y) < 1) * -(theta + !color)\n");
}

TEST(Recording, KeepsEveryDoubleExactly) {
  using Limits = std::numeric_limits<double>;
  const auto through = [](double value) {
    const auto function = [&](const Input& p) -> Output { return {select(p.x == 0, value, 1), 0}; };
    return image_of({}, {custom("f", record(function))})[0];
  };
  for (const double value : {0.1, -1.0 / 3, 1e22, Limits::max(), Limits::min(), -Limits::infinity()}) {
    EXPECT_EQ(through(value), value);
  }
  EXPECT_TRUE(std::isnan(through(Limits::quiet_NaN())));
}

TEST(Recording, UnrollsLoopsUpToTheLimit) {
  const auto adding = [](int times) {
    return [times](const Input& p) -> Output {
      Number sum = p.x;
      for (int i = 0; i < times; ++i) sum = 1 + sum;
      return {sum, p.y};
    };
  };
  EXPECT_EQ(image_of({}, {custom("f", record(adding(2000)))})[0], 2000);
  EXPECT_TRUE(refuses([&] { record(adding(1000000)); }, "more than 2000 operations"));
}

TEST(Recording, RefusesWhatTheLanguageLacks) {
  EXPECT_TRUE(refuses([] { formula::call("erf", 1); }, "unknown function \"erf\""));
  EXPECT_TRUE(refuses([] { formula::call("*", 1); }, "* takes 2 arguments, not 1"));
  EXPECT_TRUE(refuses([] { record(swirl, {{"a = 1\nparam b"}}); }, "a parameter cannot be called"));
  EXPECT_TRUE(refuses([] { record(swirl, {{"x"}}); }, "hides an input"));
  EXPECT_TRUE(refuses([] { record(swirl, {{"a", 2, 0, 1}}); }, "the default must be"));
}

TEST(CustomSwirl, GivesTheBuiltInsPointsWithAsLittleWork) {
  const variations::Columns points = variations::scattered(2, 200);
  const variations::Harness builtin(Xform{.variations = {{"swirl", 0.7}}});
  const variations::Columns wanted = builtin.run(points);
  for (const std::string& text : {swirl_text, record(swirl)}) {
    const variations::Harness own(Xform{.variations = {custom("swirl", text, 0.7)}});
    EXPECT_LE(own.instructions(), builtin.instructions());
    const variations::Columns got = own.run(points);
    for (std::size_t k = 0; k < got.size(); ++k) {
      for (std::size_t i = 0; i < got[k].size(); ++i) ASSERT_NEAR(got[k][i], wanted[k][i], 1e-13);
    }
  }
}

TEST(CustomSwirl, DrawsTheBuiltInsPicture) {
  Renderer renderer("cpu", 1);
  const auto draw = [&](const Variation& variation) {
    return renderer.render(gasket_with({variation}), {.precision = Precision::double_}).image.pixels;
  };
  const std::vector<std::uint8_t> wanted = draw({"swirl"});
  EXPECT_EQ(draw(custom("swirl", swirl_text)), wanted);
  EXPECT_EQ(draw(custom("mine", record(swirl))), wanted);
  EXPECT_NE(draw(custom("swirl", ripple_text)), wanted);
}

}  // namespace
}  // namespace flambeau::test
