#include "backend/cpu/lanes.hpp"

#include <algorithm>

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "backend/cpu/lanes.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace flambeau::cpu::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using namespace backend;

void group_by_key(std::span<const std::int32_t> keys, std::int32_t* lists, std::size_t stride,
                  std::span<std::uint32_t> sizes) {
  const hn::ScalableTag<std::int32_t> d;
  const std::size_t width = hn::Lanes(d);
  std::size_t done = 0;
  std::fill(sizes.begin(), sizes.end(), 0);
  // A vector pass for each key beats one scalar pass only while the keys are few.
  if (sizes.size() * 4 <= width * 3) {
    done = keys.size() / width * width;
    for (std::size_t key = 0; key < sizes.size(); ++key) {
      const auto wanted = hn::Set(d, static_cast<std::int32_t>(key));
      std::int32_t* const list = lists + key * stride;
      std::size_t size = 0;
      auto lane = hn::Iota(d, 0);
      for (std::size_t i = 0; i < done; i += width) {
        const auto match = hn::Eq(hn::LoadU(d, keys.data() + i), wanted);
        hn::StoreU(hn::Compress(lane, match), d, list + size);
        size += hn::CountTrue(d, match);
        lane = hn::Add(lane, hn::Set(d, static_cast<std::int32_t>(width)));
      }
      sizes[key] = static_cast<std::uint32_t>(size);
    }
  }
  std::uint32_t* HWY_RESTRICT const size_of = sizes.data();
  for (std::size_t i = done; i < keys.size(); ++i) {
    const auto key = static_cast<std::size_t>(keys[i]);
    lists[key * stride + size_of[key]++] = static_cast<std::int32_t>(i);
  }
}

Tally make_records(const Samples& samples, Layout layout, std::uint32_t* bins, std::uint32_t* records) {
  const hn::ScalableTag<std::uint32_t> d;
  const auto load = [&](const std::int32_t* at) { return hn::LoadU(d, reinterpret_cast<const std::uint32_t*>(at)); };
  const auto one = hn::Set(d, 1), within_tile = hn::Set(d, Layout::tile_side - 1);
  const auto width = hn::Set(d, layout.width()), height = hn::Set(d, layout.height());
  const auto tile_columns = hn::Set(d, layout.tile_columns());
  const Samples in = samples;
  auto restarts = hn::Zero(d);
  std::size_t kept = 0;
  for (std::size_t i = 0; i < in.count; i += hn::Lanes(d)) {
    const auto x = hn::Sub(load(in.columns + i), one), y = hn::Sub(load(in.rows + i), one);
    auto shade = load(in.shades + i);
    if (i + hn::Lanes(d) > in.count) shade = hn::IfThenElseZero(hn::FirstN(d, in.count - i), shade);
    restarts = hn::Add(restarts, hn::ShiftRight<31>(shade));
    const auto inside = hn::And(hn::Lt(x, width), hn::Lt(y, height));
    const auto keep = hn::AndNot(hn::Eq(hn::And(shade, hn::Set(d, 255)), hn::Zero(d)), inside);
    const auto tile = hn::Add(hn::Mul(hn::ShiftRight<tile_bits>(y), tile_columns), hn::ShiftRight<tile_bits>(x));
    const auto place = hn::Or(hn::ShiftLeft<tile_bits>(hn::And(y, within_tile)), hn::And(x, within_tile));
    const auto cell = hn::Or(hn::ShiftLeft<2 * tile_bits>(tile), place);
    hn::StoreU(hn::Compress(hn::ShiftRight<bin_bits>(cell), keep), d, bins + kept);
    hn::StoreU(hn::Compress(hn::Or(hn::ShiftLeft<shade_bits>(cell), shade), keep), d, records + kept);
    kept += hn::CountTrue(d, keep);
  }
  return {kept, hn::GetLane(hn::SumOfLanes(d, restarts))};
}

void add_records(std::span<const std::uint32_t> records, const std::uint32_t* lights, Cell* bin) {
  const hn::CappedTag<std::uint64_t, 4> wide;
  const hn::Rebind<std::uint32_t, decltype(wide)> narrow;
  for (const std::uint32_t record : records) {
    auto* const sums = reinterpret_cast<std::uint64_t*>(bin + cell_of(record));
    const std::uint32_t* const light = lights + 4 * light_of(record);
    for (std::size_t c = 0; c < 4; c += hn::Lanes(wide)) {
      const auto weighted =
          hn::ShiftRight<8>(hn::Mul(hn::LoadU(narrow, light + c), hn::Set(narrow, weight_of(record))));
      hn::Store(hn::Add(hn::Load(wide, sums + c), hn::PromoteTo(wide, weighted)), wide, sums + c);
    }
  }
}

}  // namespace flambeau::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace flambeau::cpu {

HWY_EXPORT(group_by_key);
HWY_EXPORT(make_records);
HWY_EXPORT(add_records);

void group_by_key(std::span<const std::int32_t> keys, std::int32_t* lists, std::size_t stride,
                  std::span<std::uint32_t> sizes) {
  HWY_DYNAMIC_DISPATCH(group_by_key)(keys, lists, stride, sizes);
}

backend::Tally make_records(const Samples& samples, backend::Layout layout, std::uint32_t* bins,
                            std::uint32_t* records) {
  return HWY_DYNAMIC_DISPATCH(make_records)(samples, layout, bins, records);
}

void add_records(std::span<const std::uint32_t> records, const std::uint32_t* lights, backend::Cell* bin) {
  HWY_DYNAMIC_DISPATCH(add_records)(records, lights, bin);
}

}  // namespace flambeau::cpu
#endif
