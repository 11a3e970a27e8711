#include "backend/cpu/echo/sprinkler.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include <hwy/cache_control.h>

#include "backend/cpu/machine.hpp"

namespace flambeau::cpu {

using namespace backend;

Sprinkler::Sprinkler(Plotter& plotter, const program::Program& program, Layout layout)
    : plotter_(plotter),
      layout_(layout),
      paints_(program.record == Record::color),
      whole_(std::uint64_t{1} << (share_bits + program.echoing.extra_bits)),
      room_(std::clamp((1U << 16) / bin_count(layout), 2U, 511U)),
      counts_(bin_count(layout)),
      waiting_(counts_.size() * room_) {}

inline void Sprinkler::put(std::uint32_t bin, Drop drop) {
  const std::uint32_t room = room_, place = counts_[bin]++;
  waiting_[std::size_t{bin} * room + place] = drop;
  if (place + 1 == room) empty(bin);
}

void Sprinkler::plot(Records records, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i)
    put(records.bins[i], {whole_ << dither_bits, records.records[i], records.details[i]});
}

std::size_t Sprinkler::share(const Samples& samples, std::uint64_t seed) {
  if (const std::size_t room = samples.count + 2 * spare_lanes; room > numbers_.size()) {
    for (auto* words : {&numbers_, &bins_, &records_, &details_, &kept_}) words->resize(2 * room);
    std::iota(numbers_.begin(), numbers_.end(), 0);
  }
  if (samples.details != nullptr) make_records(samples, layout_, {bins_.data(), records_.data(), details_.data()});
  // Bands keep different samples, so a dither goes by a sample's number among all.
  Samples numbered = samples;
  numbered.details = reinterpret_cast<const std::int32_t*>(numbers_.data());
  const std::size_t plotted = make_records(numbered, layout_, {bins_.data(), records_.data(), kept_.data()}).plotted;

  const std::uint64_t share = (whole_ + (seed >> 32) % samples.count) / samples.count << dither_bits;
  // Steps of the golden ratio spread the dithers evenly.
  const std::uint32_t stride = 0x9E3779B9, first = samples.count > 1 ? seed : 0;
  const std::uint32_t *const bins = bins_.data(), *const records = records_.data(), *const details = details_.data(),
                             *const kept = kept_.data();
  for (std::size_t i = 0; i < plotted; ++i)
    put(bins[i], {share | (first + kept[i] * stride) >> (32 - dither_bits), records[i], details[i]});
  return plotted;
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
    const std::uint64_t weight = weight_of(record) * (share >> dither_bits);
    const unsigned dither = share % (1U << dither_bits);
    Cell sum = cells[cell_of(record)];
#pragma GCC unroll 4
    for (int c = 0; c < 4; ++c) sum.channels[c] += shared_amount(lights.of(Paints, record, detail, c), weight, dither);
    cells[cell_of(record)] = sum;
  }
}

}  // namespace flambeau::cpu
