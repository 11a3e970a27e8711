// No launch comes near the two seconds that a desktop's watchdog allows. These GPUs are only clocks.

#include <algorithm>

#include "backend/gpu/bands.hpp"
#include "backend/gpu/crowd.hpp"
#include "backend/gpu/waves.hpp"
#include "render/fixtures.hpp"
#include "render/job.hpp"

namespace flambeau::testing {
namespace {

/// 64 blocks of 256 threads on four multiprocessors, a billion samples, and a log for a quarter of them.
struct ClockedWalk final : gpu::SampleLog {
  static constexpr std::uint64_t length = 10'241, block_steps = std::uint64_t{6} * 64 * length, room = block_steps / 4;

  ClockedWalk(double seconds_to_walk, double seconds_to_add) : adding(seconds_to_add) {
    const backend::Run run{.orbits = 6 * 64 * 256, .length = length};
    std::uint64_t left = 0;
    gpu::Waves(run, {64, 4, 256}).play(this, [&](const gpu::Stretch& stretch) {
      EXPECT_TRUE(stretch.resumes || left == 0);
      if (!stretch.resumes) left = std::uint64_t{stretch.blocks} * stretch.steps;
      const std::uint64_t steps = std::min(left, room - held);
      left -= steps;
      held += steps;
      return timed(seconds_to_walk * 256 * static_cast<double>(steps));
    });
    EXPECT_EQ(added, block_steps);
  }

  bool is_full() override { return held == room; }

  double add() override {
    added += held;
    ++drainings;
    return timed(adding * 256 * static_cast<double>(std::exchange(held, 0)));
  }

  double timed(double seconds) {
    longest = std::max(longest, seconds);
    ++launches;
    return seconds;
  }

  double adding, longest = 0;
  std::uint64_t held = 0, added = 0;
  unsigned drainings = 0, launches = 0;
};

TEST(Pace, ASlowGpuWalksAndAddsInShortLaunches) {
  for (const auto& [to_walk, to_add] : {std::pair{3e-8, 3e-8}, {1e-9, 3e-8}, {3e-6, 1e-9}}) {
    EXPECT_LT(ClockedWalk(to_walk, to_add).longest, 1) << to_walk << ' ' << to_add;
  }
}

TEST(Pace, AFastGpuFillsItsLog) {
  const ClockedWalk walk(2e-11, 1e-11);
  EXPECT_LE(walk.drainings, 5U);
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
