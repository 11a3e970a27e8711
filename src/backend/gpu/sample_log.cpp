#include "backend/gpu/sample_log.hpp"

#include <algorithm>
#include <bit>

#include "backend/gpu/pace.hpp"

namespace flambeau::gpu {

bool SampleLog::note_walking(double seconds) {
  walked_ += seconds;
  has_samples_ = true;
  const bool was_full = is_full();
  if (was_full || walked_ >= patience_) drain();
  return was_full;
}

void SampleLog::drain() {
  // Samples that miss the picture cost nothing to add, and later ones may hit it. Hence the upper limit.
  constexpr double seconds_per_draining = 0.2, least_patience = 0.002, most_patience = 0.5;
  if (!has_samples_) return;
  patience_ = std::clamp(walked_ / std::max(add(), 1e-6) * seconds_per_draining, least_patience, most_patience);
  has_samples_ = false;
  walked_ = 0;
}

std::vector<Task> divide_work(std::span<const Holding> holdings, unsigned threads, unsigned turns,
                              unsigned least_quads) {
  std::uint64_t total = 0;
  for (const Holding& holding : holdings) total += holding.quads;
  const std::uint64_t most_quads = std::max<std::uint64_t>(divide_up(total, turns), least_quads);
  std::vector<Task> large, small;
  for (const auto& [pocket, first_batch, batches, quads, target] : holdings) {
    if (quads == 0) continue;
    const auto parts = static_cast<unsigned>(std::min<std::uint64_t>(divide_up(quads, most_quads), batches));
    // A team takes a couple of turns over a run, and no team should be without one.
    const unsigned suiting = std::bit_floor(quads / batches / 2);
    const unsigned team = std::clamp(std::max(suiting, std::bit_floor(threads * parts / batches)), 1U, threads);
    std::vector<Task>& tasks = quads > most_quads / 2 ? large : small;
    for (unsigned part = 0; part < parts; ++part)
      tasks.push_back(
          {pocket, first_batch + part, first_batch + batches, parts, team, threads / team * parts, target, 0});
  }
  large.insert(large.end(), small.begin(), small.end());
  return large;
}

std::vector<PackedLight> packed(std::span<const program::Light> lights) {
  std::vector<PackedLight> result;
  result.reserve(lights.size());
  for (const auto& [r, g, b, hits] : lights) result.push_back({r | unsigned{g} << 16, b | unsigned{hits} << 16});
  return result;
}

}  // namespace flambeau::gpu
