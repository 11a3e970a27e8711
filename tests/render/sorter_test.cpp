#include "backend/cpu/sorter.hpp"

#include <numeric>
#include <random>

#include <gtest/gtest.h>
#include <hwy/highway.h>

#include "backend/cpu/group.hpp"

namespace flambeau::testing {
namespace {

/// Each lane's words tell which lane and slot they belong to. The last slot holds doubles.
void expect_sorted(int key_count, int words, bool with_doubles, std::size_t lanes) {
  const cpu::Walkers<double> from(words + 2, lanes), to(words + 1, lanes);
  const std::span keys(from.integers(words + 1), lanes);
  std::ranges::generate(keys, [&, random = std::mt19937(1)]() mutable { return random() % key_count; });
  std::vector<int> slots(words);
  std::iota(slots.begin(), slots.end(), 0);
  for (const int slot : slots) std::iota(from.integers(slot), from.integers(slot) + lanes, slot * 10000);
  std::iota(from.reals(words, lanes).begin(), from.reals(words, lanes).end(), 0.5);

  cpu::Sorter sorter(key_count, slots, std::vector<int>(with_doubles ? 1 : 0, words), lanes);
  sorter.read(from.arrays(), keys);
  std::vector<std::size_t> ends{0};
  for (int key = 0; key < key_count; ++key) ends.push_back(sorter.deal(key, to.arrays(), ends.back()));
  ASSERT_EQ(ends.back(), lanes);
  for (int key = 0; key < key_count; ++key) {
    for (std::size_t i = ends[key]; i < ends[key + 1]; ++i) {
      const std::int32_t lane = to.integers(0)[i];
      ASSERT_EQ(std::exchange(keys[lane], -1), key);
      for (const int slot : slots) ASSERT_EQ(to.integers(slot)[i], slot * 10000 + lane);
      ASSERT_EQ(to.reals(words, lanes)[i], with_doubles ? lane + 0.5 : 0);
    }
  }
}

TEST(Sorter, DealsEachLaneOnceAndWholeWithEveryInstructionSet) {
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    for (const int keys : {1, 2, 4, 5, 11, 50}) {
      for (const int words : {2, 4, 5, 6, 7, 13}) {
        SCOPED_TRACE(::testing::Message() << hwy::TargetName(target) << ", " << keys << " keys, " << words << " words");
        for (const std::size_t lanes : {3, 541}) expect_sorted(keys, words, false, lanes);
        expect_sorted(keys, words, true, 64);
      }
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace
}  // namespace flambeau::testing
