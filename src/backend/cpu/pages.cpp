#include "backend/cpu/pages.hpp"

#include <algorithm>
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

void add_records(std::span<const std::uint32_t> records, const std::uint32_t* upcoming, const Lights& lights,
                 Cell* bin) {
  const hn::ScalableTag<std::uint32_t> d;
  // Adding is limited by its instruction count, so vectors first work out where each record's cell and light lie, in
  // bytes. The cells of the next page's first line follow, to be fetched ahead.
  static_assert(sizeof(Cell) == 1 << 5 && sizeof(program::Light) == 1 << 3);
  HWY_ALIGN std::uint32_t cell_at[most_words_in_page + words_in_line], light_at[most_words_in_page];
  const auto locate = [&](auto some, std::size_t i) {
    hn::Store(hn::ShiftLeft<5>(hn::ShiftRight<shade_bits>(some)), d, cell_at + i);
  };
  auto common_bits = hn::Set(d, ~0U);
  for (std::size_t i = 0; i < records.size(); i += hn::Lanes(d)) {
    const auto some = hn::Load(d, records.data() + i);
    __builtin_prefetch(upcoming + i, 0, 2);
    locate(some, i);
    hn::Store(hn::And(hn::ShiftRight<8 - 3>(some), hn::Set(d, light_of(~0U) << 3)), d, light_at + i);
    common_bits = hn::And(common_bits, some);
  }
  for (std::size_t i = 0; i < words_in_line; i += hn::Lanes(d)) locate(hn::Load(d, upcoming + i), records.size() + i);

  const hn::CappedTag<std::uint64_t, 4> wide;
  const hn::Rebind<std::uint16_t, decltype(wide)> narrow;
  const auto add_all = [&](const program::Light* table, auto weigh) {
    auto* const cells = reinterpret_cast<std::byte*>(bin);
    for (std::size_t first = 0; first < records.size(); first += 8) {
      HWY_UNROLL(8)
      for (std::size_t k = 0; k < 8; ++k) {
        const std::size_t i = first + k;
        __builtin_prefetch(cells + cell_at[i + words_in_line], 1);
        auto* const sums = reinterpret_cast<std::uint64_t*>(cells + cell_at[i]);
        const auto* const light =
            reinterpret_cast<const std::uint16_t*>(reinterpret_cast<const std::byte*>(table) + light_at[i]);
        for (std::size_t c = 0; c < 4; c += hn::Lanes(wide)) {
          const auto some = weigh(hn::LoadU(narrow, light + c), i);
#if HWY_TARGET <= HWY_AVX2 && HWY_ARCH_X86
          const hn::Vec<decltype(wide)> widened{_mm256_cvtepu16_epi64(some.raw)};
#else
          const auto widened = hn::PromoteTo(wide, hn::PromoteTo(hn::Rebind<std::uint32_t, decltype(wide)>(), some));
#endif
          hn::Store(hn::Add(hn::Load(wide, sums + c), widened), wide, sums + c);
        }
      }
    }
  };
  const auto weights = hn::Set(d, weight_of(~0U));
  if (hn::AllTrue(d, hn::Eq(hn::And(common_bits, weights), weights))) {
    add_all(lights.at_full_weight.data(), [](auto light, std::size_t /*i*/) { return light; });
  } else {
    add_all(lights.plain.data(), [&](auto light, std::size_t i) {
      return hn::MulHigh(light, hn::Set(narrow, static_cast<std::uint16_t>(records[i] << 8)));
    });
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
HWY_EXPORT(stream_line);

void stream_line(const Line& line, std::uint32_t* target) { HWY_DYNAMIC_DISPATCH(stream_line)(line, target); }
void publish_streamed() { hwy::FlushStream(); }

Lights::Lights(std::span<const program::Light> lights) : plain(lights.begin(), lights.end()), at_full_weight(plain) {
  for (program::Light& light : at_full_weight) {
    for (std::uint16_t& channel : light) channel = static_cast<std::uint16_t>(channel * program::full_weight >> 8);
  }
}

void add_records(std::span<const std::uint32_t> records, const std::uint32_t* upcoming, const Lights& lights,
                 backend::Cell* bin) {
  HWY_DYNAMIC_DISPATCH(add_records)(records, upcoming, lights, bin);
}

void add_wide_records(std::span<const std::uint32_t> words, const film::Film& film, const Lights& lights,
                      film::Cell* bin) {
  const film::Record kind = film.record;
  const int maximum = film::maximum_plane(film.planes);
  for (std::size_t i = 0; i < words.size(); i += 2) {
    if (i + words_in_line < words.size()) hwy::Prefetch(bin + film::cell_of(words[i + words_in_line]));
    const std::uint32_t record = words[i], detail = words[i + 1];
    film::Uint64* const kept = bin[film::cell_of(record)].channels;
    HWY_UNROLL(4)
    for (int c = 0; c < 4; ++c) {
      kept[c] = c == maximum ? std::max(kept[c], film::rank_of(record, detail))
                             : kept[c] + lights.amount(kind, record, detail, c);
    }
  }
}

}  // namespace flambeau::cpu
#endif
