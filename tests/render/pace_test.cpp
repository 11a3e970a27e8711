// No launch comes near the two seconds that a desktop's watchdog allows. These GPUs are only clocks.

#include <algorithm>

#include "backend/gpu/bands.hpp"
#include "backend/gpu/crowd.hpp"
#include "backend/gpu/waves.hpp"
#include "render/fixtures.hpp"
#include "render/job.hpp"

namespace flambeau::testing {
namespace {

/// 64 blocks of 256 threads on four multiprocessors, and a billion samples.
struct ClockedWalk final : gpu::SampleLog {
  static constexpr double block_samples = 256 * 128;

  ClockedWalk(double seconds_to_walk, double seconds_to_add)
      : SampleLog({64, 1 << 20, ~std::size_t{0}}, 6 * 256 * 128, ~std::size_t{0}, {1920, 1080}),
        adding(seconds_to_add) {
    const backend::Run run{.orbits = 6 * 64 * 256, .length = 80 * 128};
    gpu::Waves(run, {64, 4, 256, 128, 256}).play(this, [&](const gpu::Stretch& stretch) {
      walked += stretch.blocks * stretch.rounds;
      return timed(seconds_to_walk * block_samples * stretch.blocks * stretch.rounds);
    });
    EXPECT_EQ(walked, 6U * 64 * 80);
    EXPECT_EQ(added, walked);
  }

  double add(unsigned batches, bool) override {
    added += batches;
    ++drainings;
    return timed(adding * block_samples * batches);
  }

  double timed(double seconds) {
    longest = std::max(longest, seconds);
    ++launches;
    return seconds;
  }

  double adding, longest = 0;
  unsigned walked = 0, added = 0, drainings = 0, launches = 0;
};

TEST(Pace, ASlowGpuWalksAndAddsInShortLaunches) {
  for (const auto& [to_walk, to_add] : {std::pair{3e-8, 3e-8}, {1e-9, 3e-8}, {3e-6, 1e-9}}) {
    EXPECT_LT(ClockedWalk(to_walk, to_add).longest, 1) << to_walk << ' ' << to_add;
  }
}

TEST(Pace, AFastGpuFillsItsLog) {
  const ClockedWalk walk(2e-11, 1e-11);
  EXPECT_EQ(walk.drainings, gpu::divide_up(walk.added, walk.capacity()));
  EXPECT_LT(walk.launches, 25U);
}

TEST(Pace, ACrowdMarchesInShortLaunches) {
  Flame flame = busy_flame();
  flame.orbits.length = 10'000;
  flame.quality = 4000;
  render::Job job(flame, {});
  std::vector<double> shares;
  job.passes[0].run.progress = [&](double share) { shares.push_back(share); };
  const backend::Member member{job.passes.data(), {0, 0, 64, 64}};
  const gpu::Crowd crowd({&member, 1}, job.precision, 2);
  double longest = 0;
  std::vector<int> steps(crowd.troops.size());
  crowd.play([&](const gpu::March& march) {
    for (unsigned i = 0; i < march.troops; ++i) {
      EXPECT_EQ(std::exchange(steps[march.first_troop + i], march.end_step), march.first_step);
    }
    // However few orbits run, each takes its time. The later ones are slower.
    const double seconds = (march.first_troop == 0 ? 1e-5 : 1e-3) * (march.end_step - march.first_step);
    longest = std::max(longest, seconds);
    return seconds;
  });
  EXPECT_LT(longest, 0.1);
  EXPECT_EQ(steps, std::vector(steps.size(), flame.orbits.fuse + 10'000));
  EXPECT_TRUE(std::ranges::is_sorted(shares));
  EXPECT_EQ(shares.back(), 1);
}

TEST(Pace, DevelopingIsDividedByTheWorstCase) {
  for (const auto& [columns, rows, visits] : {std::tuple{4000, 2000, 37 * 37}, {64'000, 30, 401 * 401}, {1, 1, 1}}) {
    std::int64_t threads = 0;
    for (const Region piece : gpu::divide_threads(columns, rows, visits, 2)) {
      EXPECT_LE(1.0 * piece.width * piece.height * visits, 2e8);
      EXPECT_EQ(piece.x % gpu::piece_columns, 0);
      threads += std::int64_t{piece.width} * piece.height;
    }
    EXPECT_EQ(threads, std::int64_t{columns} * rows);
  }
  EXPECT_EQ(gpu::divide_threads(3840, 1080, 37 * 37, 132).size(), 1U);
}

}  // namespace
}  // namespace flambeau::testing
