#include "backend/gpu/device_log.hpp"

#include <algorithm>

#include "backend/gpu/pace.hpp"

namespace flambeau::gpu {

std::vector<double> DeviceLog::hits(unsigned batches) {
  // Where samples fall hardly changes during a pass.
  constexpr unsigned telling_batches = 32;
  const std::size_t sampled = std::min(batches, telling_batches), row = adding_.bins + 1;
  const auto positions = queue_.download<unsigned short>(scratch_.positions, sampled * row, (batches - sampled) * row);
  std::vector<double> counts(adding_.bins);
  for (std::size_t first = 0; first < positions.size(); first += row) {
    for (std::size_t bin = 0; bin < counts.size(); ++bin)
      counts[bin] += positions[first + bin + 1] - positions[first + bin];
  }
  return counts;
}

double DeviceLog::add(unsigned taken, bool divides) {
  return seconds_of([&] {
    const unsigned batches = sort(taken);
    if (batches == 0) return;
    if (divides || parts_ == 0) {
      const std::vector<double> counts = hits(batches);
      const std::vector<BinPart> work = divide_bins(std::span(counts).first(adding_.bins), batches, adding_.turns);
      queue_.store(scratch_.work, work);
      parts_ = work.size();
    }
    queue_.launch(adding_.kernel, parts_, 1, {canvas_, arguments(), scratch_.work, batches});
    added();
    queue_.finish();
  });
}

}  // namespace flambeau::gpu
