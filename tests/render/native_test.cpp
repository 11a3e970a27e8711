// Compiled loops against the interpreter.

#include <bit>
#include <cmath>
#include <deque>
#include <limits>

#include <hwy/targets.h>

#include "backend/cpu/group.hpp"
#include "expr/graph.hpp"
#include "render/fixtures.hpp"
#include "render/job.hpp"

namespace flambeau::testing {
namespace {

constexpr auto endless = std::numeric_limits<std::uint64_t>::max();

/// The bits of every walker's point, colour and sample after a few steps. All NaNs count as one.
std::vector<std::int32_t> walk(const cpu::Executables<float>& code, int slots) {
  namespace slot = program::slot;
  constexpr std::size_t orbits = 3001;
  cpu::Group<float> group(code, slots, orbits);
  group.start(1, 0, orbits);
  for (int step = 0; step < 6; ++step) group.step();
  std::vector<std::int32_t> bits;
  for (const int real : {slot::x, slot::y, slot::color}) {
    for (const float value : group.reals(real))
      bits.push_back(std::isnan(value) ? -1 : std::bit_cast<std::int32_t>(value));
  }
  for (const int integer : {slot::stream_first, slot::column, slot::row, slot::shade})
    bits.insert(bits.end(), group.integers(integer).begin(), group.integers(integer).end());
  return bits;
}

using Columns = std::vector<std::vector<float>>;

/// Runs a formula whose slots from 2 on are `columns`, both ways. Expects the same numbers, and gives them.
Columns both_ways(const Columns& columns, const std::function<void()>& formula) {
  expr::TablePool pool;
  const expr::Routine routine = expr::Graph(pool, formula).finish();
  const std::vector<float> tables = expr::pack<float>(pool.words());
  const std::size_t lanes = columns[0].size();
  const auto run = [&](const cpu::Executable<float>& executable) {
    const cpu::Walkers<float> walkers(2 + static_cast<int>(columns.size()), lanes);
    for (std::size_t lane = 0; lane < lanes; ++lane) walkers.start_stream(lane, backend::stream_start(1, lane));
    for (int k = 2; const auto& column : columns) std::ranges::copy(column, walkers.reals(k++, lanes).begin());
    cpu::Machine<float>(tables, pool.textures()).run(executable, {.arrays = walkers.arrays(), .end = lanes});
    Columns results = columns;
    for (int k = 2; auto& column : results) std::ranges::copy(walkers.reals(k++, lanes), column.begin());
    return results;
  };
  const cpu::Executable<float> compiled = cpu::quickest<float>(routine, tables, pool.textures(), endless);
  EXPECT_TRUE(compiled.native_code);
  const Columns expected = run(cpu::Executable<float>(routine));
  Columns found = run(compiled);
  const auto is_same = [](float a, float b) { return a == b || (std::isnan(a) && std::isnan(b)); };
  for (std::size_t k = 0; k < found.size(); ++k) EXPECT_TRUE(std::ranges::equal(found[k], expected[k], is_same)) << k;
  return found;
}

class Native : public ::testing::TestWithParam<std::int64_t> {
 protected:
  void SetUp() override {
    if ((hwy::SupportedTargets() & GetParam()) == 0) GTEST_SKIP() << "this processor lacks it";
    hwy::SetSupportedTargetsForTest(GetParam());
    ASSERT_STREQ(cpu::instruction_set(), GetParam() == HWY_AVX3 ? "AVX-512" : hwy::TargetName(GetParam()));
  }
  void TearDown() override { hwy::SetSupportedTargetsForTest(0); }
};

TEST_P(Native, EveryVariationGivesTheInterpretersBits) {
  std::vector<Flame> flames = flames_of_all_variations();
  flames.push_back(busy_flame());
  for (const Flame& flame : flames) {
    const program::Program program = render::Job(flame, {.precision = Precision::single}).passes[0].program;
    const cpu::Executables<float> plain(program), code(program, endless);
    ASSERT_TRUE(code.finish.native_code);
    for (const auto& xform : code.xforms) ASSERT_TRUE(xform.native_code) << flame.name;
    EXPECT_TRUE(walk(code, program.slots) == walk(plain, program.slots)) << flame.name;
  }
}

TEST_P(Native, NestedBlocksKeepMoreValuesThanThereAreRegisters) {
  const Columns results = both_ways({std::vector<float>(1003)}, [] {
    using namespace expr;
    std::deque<Var<Real>> variables;
    std::vector<Bool> conditions;
    conditions.reserve(40);
    for (int i = 0; i < 40; ++i) conditions.push_back(variables.emplace_back(random_unit()).get() < 0.5);
    const auto stir = [&](std::size_t first) {
      for (std::size_t i = first; i + 3 < variables.size(); i += 3) {
        const Real a = variables[i].get(), b = variables[i + 3].get();
        variables[i] = b;
        variables[i + 3] = select(conditions[i] && !conditions[i + 1], a, sin(a + b));
      }
    };
    repeat(5, [&] {
      when(random_unit() < 0.03, [&] {
        stir(0);
        repeat(3, [&] {
          stir(1);
          return random_unit() < 0.5;
        });
      });
      stir(2);
      return random_unit() < 0.6;
    });
    Real sum = random_unit();
    for (const Var<Real>& variable : variables) sum = sum * 0.9 + variable.get();
    output(2, sum);
  });
  EXPECT_NE(results[0][0], results[0][1]);
}

TEST_P(Native, TablesAndTexturesOfAnySizeReadTheirLastBeyondTheirEnds) {
  std::vector<float> indexes;
  for (int i = -3; i < 80; ++i) indexes.push_back(static_cast<float>(i));
  for (const int size : {1, 8, 9, 16, 17, 32, 33, 64, 65}) {
    const Columns results = both_ways({indexes, indexes}, [&] {
      std::vector<std::uint32_t> words(size);
      std::ranges::generate(words, [next = 100]() mutable { return next++; });
      const expr::Int index = to_int(expr::input<expr::Real>(2));
      expr::output(2, to_real(expr::Table<expr::Int>({words.begin(), words.end()})[index]));
      expr::output(3, to_real(expr::Texture({0, 0})[index] + expr::Texture(words)[index]));
    });
    for (int i = -3; i < 80; ++i) {
      for (const auto& column : results) EXPECT_EQ(column[i + 3], 100 + (i < 0 || i >= size ? size - 1 : i)) << size;
    }
  }
}

TEST_P(Native, FunctionsAreThoseOfCForEveryKindOfArgument) {
  constexpr float infinity = std::numeric_limits<float>::infinity();
  std::vector<float> some{0, 1, 2, 3, 88.6F, 1e-37F, 1e38F, infinity, std::nanf("")};
  for (int i = -60; i < 60; ++i) some.push_back(std::pow(1.19F, static_cast<float>(i)));
  Columns columns(6);
  for (const float x : some) {
    for (const float y : some) {
      for (const int signs : {0, 1, 2, 3}) {
        columns[0].push_back((signs & 1) != 0 ? -x : x);
        columns[1].push_back((signs & 2) != 0 ? -y : y);
      }
    }
  }
  for (std::size_t k = 2; k < columns.size(); ++k) columns[k].resize(columns[0].size());
  const Columns results = both_ways(columns, [] {
    const auto x = expr::input<expr::Real>(2), y = expr::input<expr::Real>(3);
    for (int slot = 2; const expr::Real value : {sin(x), cos(x), exp(x), log(x), atan2(y, x), pow(x, y)})
      expr::output(slot++, value);
  });
  for (std::size_t i = 0; i < columns[0].size(); ++i) {
    const double x = columns[0][i], y = columns[1][i];
    const auto is_near = [&](int column, double exact, double relative, double absolute) {
      const float found = results[column][i];
      return found == static_cast<float>(exact) || (std::isnan(found) && std::isnan(exact)) ||
             std::abs(found - exact) <= relative * std::abs(exact) + absolute;
    };
    const double angle_error = std::abs(x) < 1e6 ? 4e-7 : 2;
    ASSERT_TRUE(is_near(0, std::sin(x), 0, angle_error) && is_near(1, std::cos(x), 0, angle_error)) << x;
    ASSERT_TRUE(is_near(2, std::exp(x), 2e-7, 2e-38) && is_near(3, std::log(x), 2e-7, 0)) << x;
    if (std::isinf(x) || std::isinf(y)) continue;
    ASSERT_TRUE(is_near(4, std::atan2(y, x), 3e-7, 2e-38) && is_near(5, std::pow(x, y), 2e-5, 2e-38)) << x << ' ' << y;
  }
}

TEST_P(Native, IntegersSaturateAndNoNaNShowsItsSign) {
  const Columns results = both_ways({{3e9F, -3e9F, -2.5F, std::nanf(""), -std::nanf("")}},
                                    [] { expr::output(2, to_real(to_int(expr::input<expr::Real>(2)))); });
  EXPECT_EQ(results[0], (std::vector{0x1p31F, -0x1p31F, -2.0F, -0x1p31F, -0x1p31F}));
}

TEST_P(Native, TheLeastAndTheGreatestOfANaNAreTheSameOnEveryProcessor) {
  const float nan = std::nanf("");
  const Columns results = both_ways({{nan, 1}, {2, nan}}, [] {
    const auto x = expr::input<expr::Real>(2), y = expr::input<expr::Real>(3);
    expr::output(2, min(x, y));
    expr::output(3, max(x, y));
  });
  for (const auto& column : results) EXPECT_TRUE(column[0] == 2 && std::isnan(column[1]));
}

TEST_P(Native, ShiftsTakeAnyCount) {
  std::vector<float> counts;
  for (int i = -2; i < 35; ++i) counts.push_back(static_cast<float>(i));
  const Columns results = both_ways({counts, counts, counts}, [] {
    const expr::Int count = to_int(expr::input<expr::Real>(2)), bits = count - 100000;
    expr::output(2, to_real(bits << count));
    expr::output(3, to_real((bits >> count) + (bits >> 32)));
    expr::output(4, to_real(shift_right_unsigned(bits, count)));
  });
  for (int i = -2; i < 35; ++i) {
    const int bits = i - 100000;
    EXPECT_EQ(results[0][i + 2], static_cast<float>(bits << (i & 31)));
    EXPECT_EQ(results[1][i + 2], static_cast<float>((bits >> (i & 31)) + bits));
    EXPECT_EQ(results[2][i + 2], static_cast<float>(static_cast<int>(static_cast<unsigned>(bits) >> (i & 31))));
  }
}

TEST_P(Native, ConstantsAndSpilledValuesMayLieFarAway) {
  const Columns results = both_ways({{0, 1, 2}}, [] {
    const auto x = expr::input<expr::Real>(2);
    std::vector<expr::Real> steps{x};
    for (int i = 1; i < 5000; ++i) steps.push_back(abs(steps.back()) + i / 8192.0);
    expr::Real most = x;
    for (; !steps.empty(); steps.pop_back()) most = max(most, steps.back());
    expr::output(2, most);
  });
  EXPECT_EQ(results[0][2], 2 + 4999 * 2500 / 8192.0F);
}

INSTANTIATE_TEST_SUITE_P(For, Native, ::testing::Values(HWY_AVX2, HWY_AVX3, HWY_NEON));

}  // namespace
}  // namespace flambeau::testing
