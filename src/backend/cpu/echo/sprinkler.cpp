#include "backend/cpu/echo/sprinkler.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <hwy/cache_control.h>

namespace flambeau::cpu {

using namespace backend;

Sprinkler::Sprinkler(Plotter& plotter, const program::Program& program, Layout layout)
    : plotter_(plotter),
      paints_(program.record == Record::color),
      whole_(std::ldexp(1, share_bits + program.echoing.extra_bits)),
      room_(std::clamp((1U << 16) / bin_count(layout), 2U, 511U)),
      counts_(bin_count(layout)),
      waiting_(counts_.size() * room_) {}

void Sprinkler::plot(Records records, std::size_t count, double share) {
  const auto scaled = static_cast<std::uint64_t>(share * whole_);
  const std::size_t room = room_;
  for (std::size_t i = 0; i < count; ++i) {
    const std::uint32_t bin = records.bins[i], place = counts_[bin]++;
    waiting_[bin * room + place] = {scaled, records.records[i], records.details[i]};
    if (place + 1 == room) empty(bin);
  }
}

void Sprinkler::lift() {
  for (std::uint32_t bin = 0; bin < counts_.size(); ++bin) {
    if (counts_[bin] > 0) empty(bin);
  }
}

void Sprinkler::empty(std::uint32_t bin) { paints_ ? add<true>(bin) : add<false>(bin); }

template <bool Paints>
void Sprinkler::add(std::uint32_t bin) {
  constexpr std::size_t ahead = 24;
  const std::span<const Drop> drops(&waiting_[std::size_t{bin} * room_], std::exchange(counts_[bin], 0));
  const Lights& lights = plotter_.lights();
  Cell* const cells = plotter_.cells(bin).data();
  for (const Drop& drop : drops.first(std::min(ahead, drops.size()))) hwy::Prefetch(&cells[cell_of(drop.record)]);
  const std::lock_guard lock(plotter_.lock_of(bin));
  for (std::size_t i = 0; i < drops.size(); ++i) {
    if (i + ahead < drops.size()) hwy::Prefetch(&cells[cell_of(drops[i + ahead].record)]);
    const auto [share, record, detail] = drops[i];
    const std::uint64_t weight = weight_of(record) * share;
    Cell sum = cells[cell_of(record)];
#pragma GCC unroll 4
    for (int c = 0; c < 4; ++c) sum.channels[c] += shared_amount(lights.of(Paints, record, detail, c), weight);
    cells[cell_of(record)] = sum;
  }
}

}  // namespace flambeau::cpu
