// Compiled loops against the interpreter.

#include <cstring>

#include <hwy/targets.h>

#include "backend/cpu/group.hpp"
#include "render/fixtures.hpp"
#include "render/job.hpp"

namespace flambeau::testing {
namespace {

/// The bits of every walker's x, y and colour after a few steps.
std::vector<std::uint32_t> walk(const cpu::Executables<float>& code, int slots) {
  constexpr std::size_t orbits = 3001;
  cpu::Group<float> group(code, slots, orbits);
  group.start(1, 0, orbits);
  for (int step = 0; step < 6; ++step) group.step();
  std::vector<std::uint32_t> bits;
  for (const int slot : {program::slot::x, program::slot::y, program::slot::color}) {
    bits.resize(bits.size() + orbits);
    std::memcpy(&bits[bits.size() - orbits], group.reals(slot).data(), orbits * sizeof(float));
  }
  return bits;
}

class Native : public ::testing::TestWithParam<std::int64_t> {
 protected:
  void TearDown() override { hwy::SetSupportedTargetsForTest(0); }
};

TEST_P(Native, EveryVariationGivesTheInterpretersBits) {
#ifndef FLAMBEAU_XBYAK
  GTEST_SKIP() << "built without Xbyak";
#endif
  if ((hwy::SupportedTargets() & GetParam()) == 0) GTEST_SKIP() << "this processor lacks it";
  hwy::SetSupportedTargetsForTest(GetParam());
  ASSERT_STREQ(cpu::instruction_set(), GetParam() == HWY_AVX3 ? "AVX-512" : "AVX2");
  std::vector<Flame> flames = flames_of_all_variations();
  flames.push_back(busy_flame());
  for (const Flame& flame : flames) {
    const program::Program program = render::Job(flame, {.precision = Precision::single}).passes[0].program;
    cpu::Executables<float> code(program);
    const std::vector<std::uint32_t> interpreted = walk(code, program.slots);
    code.speed_up();
    ASSERT_TRUE(code.finish.native_code);
    for (const auto& xform : code.xforms) ASSERT_TRUE(xform.native_code) << flame.name;
    EXPECT_TRUE(walk(code, program.slots) == interpreted) << flame.name;
  }
}

INSTANTIATE_TEST_SUITE_P(For, Native, ::testing::Values(HWY_AVX2, HWY_AVX3));

}  // namespace
}  // namespace flambeau::testing
