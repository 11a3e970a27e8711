#include "backend/cpu/records.hpp"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "backend/cpu/records.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

#include "backend/cpu/packer-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flambeau::cpu::HWY_NAMESPACE {

using namespace backend;

Tally make_records(const Samples& samples, Layout layout, Records out) {
  const hn::ScalableTag<std::uint32_t> d;
  const auto load = [&](const std::int32_t* at) { return hn::LoadU(d, reinterpret_cast<const std::uint32_t*>(at)); };
  const auto left = hn::Set(d, samples.first_column), top = hn::Set(d, samples.first_row);
  const auto within_tile = hn::Set(d, Layout::tile_side - 1);
  const auto width = hn::Set(d, layout.width()), height = hn::Set(d, layout.height());
  const auto tile_columns = hn::Set(d, layout.tile_columns());
  const Samples in = samples;
  auto restarts = hn::Zero(d);
  std::size_t kept = 0;
  for (std::size_t i = 0; i < in.count; i += hn::Lanes(d)) {
    const auto x = hn::Sub(load(in.columns + i), left), y = hn::Sub(load(in.rows + i), top);
    auto shade = load(in.shades + i);
    if (i + hn::Lanes(d) > in.count) shade = hn::IfThenElseZero(hn::FirstN(d, in.count - i), shade);
    restarts = hn::Add(restarts, hn::ShiftRight<31>(shade));
    const auto inside = hn::And(hn::Lt(x, width), hn::Lt(y, height));
    const auto keep = hn::AndNot(hn::Eq(hn::And(shade, hn::Set(d, 255)), hn::Zero(d)), inside);
    const auto tile = hn::Add(hn::Mul(hn::ShiftRight<tile_bits>(y), tile_columns), hn::ShiftRight<tile_bits>(x));
    const auto place = hn::Or(hn::ShiftLeft<tile_bits>(hn::And(y, within_tile)), hn::And(x, within_tile));
    const auto cell = hn::Or(hn::ShiftLeft<2 * tile_bits>(tile), place);
    const Packer<hn::ScalableTag<std::uint32_t>> packed(keep);
    hn::StoreU(packed(hn::ShiftRight<bin_bits>(cell)), d, out.bins + kept);
    hn::StoreU(packed(hn::Or(hn::ShiftLeft<shade_bits>(cell), shade)), d, out.records + kept);
    if (in.details != nullptr) hn::StoreU(packed(load(in.details + i)), d, out.details + kept);
    kept += hn::CountTrue(d, keep);
  }
  return {kept, hn::GetLane(hn::SumOfLanes(d, restarts))};
}

}  // namespace flambeau::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace flambeau::cpu {

HWY_EXPORT(make_records);

backend::Tally make_records(const Samples& samples, backend::Layout layout, Records out) {
  return HWY_DYNAMIC_DISPATCH(make_records)(samples, layout, out);
}

}  // namespace flambeau::cpu
#endif
