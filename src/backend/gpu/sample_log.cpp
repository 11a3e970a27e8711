#include "backend/gpu/sample_log.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace flambeau::gpu {

SampleLog::SampleLog(Demand demand, std::size_t batch_bytes, std::size_t spare_bytes, backend::Layout layout) {
  // Each draining touches the whole histogram, so a log several times its size makes that cheap.
  const std::size_t useful =
      std::clamp<std::size_t>(4 * layout.size() * sizeof(backend::Cell), 1ULL << 30, 16ULL << 30);
  const std::size_t affordable = std::min({useful, spare_bytes, demand.most_bytes}) / batch_bytes;
  capacity_ = static_cast<unsigned>(std::max(demand.least_batches, std::min(demand.wanted_batches, affordable)));
}

void SampleLog::make_room(unsigned batches) {
  if (walked_ >= patience_) drain();
  if (room() >= batches) return;
  used_ = filled(used_);
  if (room() < std::max(batches, capacity_ / 8)) drain();
}

void SampleLog::drain() {
  // Samples that miss the picture cost nothing to add, and later ones may hit it. Hence the upper limit.
  constexpr double seconds_per_draining = 0.2, least_patience = 0.002, most_patience = 0.5;
  if (used_ > 0) {
    const bool divides = used_ > 2 * divided_for_;
    if (divides) divided_for_ = used_;
    const double seconds = std::max(add(used_, divides), 1e-6);
    patience_ = std::clamp(walked_ / seconds * seconds_per_draining, least_patience, most_patience);
  }
  used_ = 0;
  walked_ = 0;
}

std::vector<BinPart> divide_bins(std::span<const double> hits, unsigned batches, unsigned turns) {
  const double most_hits = std::max(std::accumulate(hits.begin(), hits.end(), 0.0) / turns, 1.0);
  const double most_parts = std::ceil(batches / 32.0);
  std::vector<BinPart> work;
  for (unsigned bin = 0; bin < hits.size(); ++bin) {
    const auto parts = static_cast<unsigned short>(std::clamp(std::ceil(hits[bin] / most_hits), 1.0, most_parts));
    for (unsigned short part = 0; part < parts; ++part) work.push_back({bin, part, parts});
  }
  return work;
}

std::vector<PackedLight> packed(std::span<const program::Light> lights) {
  std::vector<PackedLight> result;
  result.reserve(lights.size());
  for (const auto& [r, g, b, hits] : lights) result.push_back({r | unsigned{g} << 16, b | unsigned{hits} << 16});
  return result;
}

}  // namespace flambeau::gpu
