#include "backend/cpu/pages.hpp"

#include <algorithm>
#include <bit>
#include <cstddef>

#include <hwy/cache_control.h>

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "backend/cpu/pages.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace flambeau::cpu::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using namespace backend;

/// Adds a light to the four sums at `sums`. `weigh` is given as many of its channels as a vector holds of the sums.
template <class Sum, class Weigh>
HWY_INLINE void add_light(const std::uint16_t* light, Sum* sums, Weigh weigh) {
  const hn::CappedTag<Sum, 4> d;
  const hn::Rebind<std::uint16_t, decltype(d)> narrow;
  for (std::size_t c = 0; c < 4; c += hn::Lanes(d)) {
    const auto some = weigh(narrow, hn::LoadU(narrow, light + c));
    const auto widened = [&] {
      if constexpr (sizeof(Sum) == 4) {
        return hn::PromoteTo(d, some);
      } else {
#if HWY_TARGET <= HWY_AVX2 && HWY_ARCH_X86
        return hn::Vec<decltype(d)>{_mm256_cvtepu16_epi64(some.raw)};
#else
        return hn::PromoteTo(d, hn::PromoteTo(hn::Rebind<std::uint32_t, decltype(d)>(), some));
#endif
      }
    }();
    hn::Store(hn::Add(hn::Load(d, sums + c), widened), d, sums + c);
  }
}

template <class Sum>
HWY_INLINE void add_to(Sum* bin, std::span<const std::uint32_t> records, const std::uint32_t* upcoming,
                       const program::Light* plain, const program::Light* at_full_weight) {
  const hn::ScalableTag<std::uint32_t> d;
  // Adding is limited by its instruction count, so vectors first work out where each record's sums and light lie, in
  // bytes. Cells are fetched ahead, so the next page's first follow. Subtotals are in the cache already.
  static_assert(sizeof(program::Light) == 1 << 3);
  constexpr std::size_t ahead = sizeof(Sum) == 8 ? 32 : 0;
  HWY_ALIGN std::uint32_t sums_at[most_words_in_page + ahead], light_at[most_words_in_page];
  const auto locate = [&](auto some, std::size_t i) {
    hn::Store(hn::ShiftLeft<std::countr_zero(4 * sizeof(Sum))>(hn::ShiftRight<shade_bits>(some)), d, sums_at + i);
  };
  auto common_bits = hn::Set(d, ~0U);
  for (std::size_t i = 0; i < records.size(); i += hn::Lanes(d)) {
    const auto some = hn::Load(d, records.data() + i);
    locate(some, i);
    hn::Store(hn::And(hn::ShiftRight<8 - 3>(some), hn::Set(d, light_of(~0U) << 3)), d, light_at + i);
    common_bits = hn::And(common_bits, some);
  }
  for (std::size_t i = 0; i != ahead; i += hn::Lanes(d)) locate(hn::Load(d, upcoming + i), records.size() + i);

  const auto add_all = [&](const program::Light* table, auto weigh) {
    auto* const sums = reinterpret_cast<std::byte*>(bin);
    const auto* const lights = reinterpret_cast<const std::byte*>(table);
    constexpr std::size_t cache_line = 16;
    for (std::size_t first = 0; first < records.size(); first += cache_line) {
      __builtin_prefetch(upcoming + first, 0, 2);
      HWY_UNROLL(16)
      for (std::size_t k = 0; k < cache_line; ++k) {
        const std::size_t i = first + k;
        if constexpr (ahead > 0) __builtin_prefetch(sums + sums_at[i + ahead], 1);
        add_light(reinterpret_cast<const std::uint16_t*>(lights + light_at[i]),
                  reinterpret_cast<Sum*>(sums + sums_at[i]),
                  [&](auto narrow, auto light) { return weigh(narrow, light, records[i]); });
      }
    }
  };
  const auto weights = hn::Set(d, weight_of(~0U));
  if (at_full_weight != nullptr && hn::AllTrue(d, hn::Eq(hn::And(common_bits, weights), weights))) {
    add_all(at_full_weight, [](auto /*narrow*/, auto light, std::uint32_t /*record*/) { return light; });
  } else {
    add_all(plain, [](auto narrow, auto light, std::uint32_t record) {
      return hn::MulHigh(light, hn::Set(narrow, static_cast<std::uint16_t>(record << 8)));
    });
  }
}

HWY_FLATTEN void add_records(std::span<const std::uint32_t> records, const std::uint32_t* upcoming,
                             const program::Light* plain, const program::Light* at_full_weight, Sums bin) {
  if (Cell* const* cells = std::get_if<Cell*>(&bin)) {
    add_to(reinterpret_cast<std::uint64_t*>(*cells), records, upcoming, plain, at_full_weight);
  } else {
    add_to(reinterpret_cast<std::uint32_t*>(std::get<Subtotal*>(bin)), records, upcoming, plain, at_full_weight);
  }
}

void carry_over(Subtotal* subtotals, std::span<Cell> cells) {
  const hn::CappedTag<std::uint64_t, 4> d;
  const hn::Rebind<std::uint32_t, decltype(d)> narrow;
  auto* const from = reinterpret_cast<std::uint32_t*>(subtotals);
  auto* const to = reinterpret_cast<std::uint64_t*>(cells.data());
  HWY_UNROLL(4)
  for (std::size_t i = 0; i < 4 * cells.size(); i += hn::Lanes(d)) {
    hn::Store(hn::Add(hn::Load(d, to + i), hn::PromoteTo(d, hn::Load(narrow, from + i))), d, to + i);
    hn::Store(hn::Zero(narrow), narrow, from + i);
  }
}

void stream_line(const Line& line, std::uint32_t* target) {
  const hn::CappedTag<std::uint32_t, 16> d;
  for (std::size_t i = 0; i < words_in_line; i += hn::Lanes(d)) hn::Stream(hn::Load(d, line.words + i), d, target + i);
}

}  // namespace flambeau::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace flambeau::cpu {

HWY_EXPORT(add_records);
HWY_EXPORT(carry_over);
HWY_EXPORT(stream_line);

void carry_over(Subtotal* subtotals, std::span<backend::Cell> cells) {
  HWY_DYNAMIC_DISPATCH(carry_over)(subtotals, cells);
}
void stream_line(const Line& line, std::uint32_t* target) { HWY_DYNAMIC_DISPATCH(stream_line)(line, target); }
void publish_streamed() { hwy::FlushStream(); }

Lights::Lights(std::span<const program::Light> lights) : plain(lights.begin(), lights.end()), at_full_weight(plain) {
  for (program::Light& light : at_full_weight) {
    for (std::uint16_t& channel : light) channel = static_cast<std::uint16_t>(channel * program::full_weight >> 8);
  }
}

void add_records(std::span<const std::uint32_t> records, const std::uint32_t* upcoming, const Lights& lights,
                 Sums bin) {
  HWY_DYNAMIC_DISPATCH(add_records)(records, upcoming, lights.plain.data(), lights.at_full_weight.data(), bin);
}

void add_wide_records(std::span<const std::uint32_t> words, const Lights& lights, Sums bin) {
  using namespace film;
  // With a light of its own, each is an ordinary record. Those that fill the last line have no weight.
  constexpr std::size_t most = most_words_in_page / 2;
  static_assert(most <= program::most_lights);
  alignas(Line) std::uint32_t records[most]{};
  program::Light own[most];
  const auto count = static_cast<std::uint32_t>(words.size() / 2);
  for (std::uint32_t i = 0; i < count; ++i) {
    const std::uint32_t record = words[2 * i], detail = words[2 * i + 1];
    const auto channel = [detail](int c) { return static_cast<std::uint16_t>(color_of(detail, c)); };
    own[i] = {channel(0), channel(1), channel(2), lights.plain[light_of(record)][3]};
    records[i] = make_record(cell_of(record), i << 8 | weight_of(record));
  }
  const std::size_t lines = (count + words_in_line - 1) / words_in_line;
  HWY_DYNAMIC_DISPATCH(add_records)({records, lines * words_in_line}, records, own, nullptr, bin);
}

}  // namespace flambeau::cpu
#endif
