#include "backend/cpu/lanes.hpp"

#include <algorithm>
#include <array>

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

/// Moves the lanes that a mask picks to the front of a vector.
template <class D>
class Packer {
 public:
#if HWY_TARGET == HWY_AVX2
  // Highway 1.0 builds its table of permutations on the stack at each call.
  HWY_INLINE explicit Packer(hn::Mask<D> mask) {
    static constexpr auto orders = [] {
      std::array<std::array<std::uint8_t, 8>, 256> table{};
      for (unsigned picked = 0; picked < table.size(); ++picked) {
        for (std::uint8_t lane = 0, next = 0; lane < 8; ++lane) {
          if ((picked >> lane & 1) != 0) table[picked][next++] = lane;
        }
      }
      return table;
    }();
    std::uint8_t picked[8];
    hn::StoreMaskBits(D(), mask, picked);
    const hn::RebindToSigned<D> wide;
    order_ = hn::IndicesFromVec(
        D(), hn::PromoteTo(wide, hn::LoadU(hn::Rebind<std::uint8_t, D>(), orders[picked[0]].data())));
  }
  HWY_INLINE hn::Vec<D> operator()(hn::Vec<D> lanes) const { return hn::TableLookupLanes(lanes, order_); }

 private:
  decltype(hn::SetTableIndices(D(), static_cast<const std::int32_t*>(nullptr))) order_;
#elif HWY_TARGET == HWY_AVX3
  // On AMD's processors the zeroing form that Highway uses waits for its register's old value.
  HWY_INLINE explicit Packer(hn::Mask<D> mask) : mask_(mask) {}
  HWY_INLINE hn::Vec<D> operator()(hn::Vec<D> lanes) const {
    return {_mm512_mask_compress_epi32(lanes.raw, mask_.raw, lanes.raw)};
  }

 private:
  hn::Mask<D> mask_;
#else
  HWY_INLINE explicit Packer(hn::Mask<D> mask) : mask_(mask) {}
  HWY_INLINE hn::Vec<D> operator()(hn::Vec<D> lanes) const { return hn::Compress(lanes, mask_); }

 private:
  hn::Mask<D> mask_;
#endif
};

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
        hn::StoreU(Packer<hn::ScalableTag<std::int32_t>>(match)(lane), d, list + size);
        size += hn::CountTrue(d, match);
        lane = hn::Add(lane, hn::Set(d, static_cast<std::int32_t>(width)));
      }
      sizes[key] = static_cast<std::uint32_t>(size);
    }
  }
  std::uint32_t* HWY_RESTRICT const size_of = sizes.data();
  const auto list = [&](std::size_t i) {
    const auto key = static_cast<std::size_t>(keys[i]);
    lists[key * stride + size_of[key]++] = static_cast<std::int32_t>(i);
  };
  // Neighbours often share a key, and would wait for each other's counts; so the lanes are taken from four places.
  const std::size_t quarter = (keys.size() - done) / 4;
  for (std::size_t i = done; i < done + quarter; ++i) {
    HWY_UNROLL(4)
    for (std::size_t part = 0; part < 4; ++part) list(i + part * quarter);
  }
  for (std::size_t i = done + 4 * quarter; i < keys.size(); ++i) list(i);
}

bool can_sort_by_key(std::size_t keys) { return HWY_TARGET == HWY_AVX3 && keys <= 6; }

template <std::size_t Arrays>
std::size_t pick_lanes(std::span<const std::int32_t> keys, std::int32_t key, const std::int32_t* const* from,
                       std::int32_t* const* to, std::size_t end) {
  const hn::ScalableTag<std::int32_t> d;
  // Copies, which the stores cannot be taken to change.
  std::array<const std::int32_t*, Arrays> sources{};
  std::array<std::int32_t*, Arrays> targets{};
  std::copy_n(from, Arrays, sources.begin());
  std::copy_n(to, Arrays, targets.begin());
  const auto wanted = hn::Set(d, key);
  for (std::size_t i = 0; i < keys.size(); i += hn::Lanes(d)) {
    auto match = hn::Eq(hn::LoadU(d, keys.data() + i), wanted);
    if (i + hn::Lanes(d) > keys.size()) match = hn::And(match, hn::FirstN(d, keys.size() - i));
    const Packer<hn::ScalableTag<std::int32_t>> pack(match);
    HWY_UNROLL(3)
    for (std::size_t a = 0; a < Arrays; ++a) hn::StoreU(pack(hn::LoadU(d, sources[a] + i)), d, targets[a] + end);
    end += hn::CountTrue(d, match);
  }
  return end;
}

void sort_by_key(std::span<const std::int32_t> keys, std::span<const std::int32_t* const> from,
                 std::span<std::int32_t* const> to, std::span<std::uint32_t> sizes) {
  // Three arrays at a time stay in the first-level cache through all the keys.
  for (std::size_t first = 0; first < from.size(); first += 3) {
    const std::size_t left = from.size() - first;
    const auto pick = left == 1 ? pick_lanes<1> : left == 2 ? pick_lanes<2> : pick_lanes<3>;
    for (std::size_t key = 0, begin = 0; key < sizes.size(); begin += sizes[key++]) {
      sizes[key] = static_cast<std::uint32_t>(
          pick(keys, static_cast<std::int32_t>(key), &from[first], &to[first], begin) - begin);
    }
  }
}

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

HWY_EXPORT(group_by_key);
HWY_EXPORT(can_sort_by_key);
HWY_EXPORT(sort_by_key);
HWY_EXPORT(make_records);

void group_by_key(std::span<const std::int32_t> keys, std::int32_t* lists, std::size_t stride,
                  std::span<std::uint32_t> sizes) {
  HWY_DYNAMIC_DISPATCH(group_by_key)(keys, lists, stride, sizes);
}

bool can_sort_by_key(std::size_t keys) { return HWY_DYNAMIC_DISPATCH(can_sort_by_key)(keys); }

void sort_by_key(std::span<const std::int32_t> keys, std::span<const std::int32_t* const> from,
                 std::span<std::int32_t* const> to, std::span<std::uint32_t> sizes) {
  HWY_DYNAMIC_DISPATCH(sort_by_key)(keys, from, to, sizes);
}

backend::Tally make_records(const Samples& samples, backend::Layout layout, Records out) {
  return HWY_DYNAMIC_DISPATCH(make_records)(samples, layout, out);
}

}  // namespace flambeau::cpu
#endif
