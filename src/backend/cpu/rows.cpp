#include "backend/cpu/rows.hpp"

#include <cstdint>

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "backend/cpu/rows.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace flambeau::cpu::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

bool unpack_cells(std::span<const backend::Cell> cells, float* const* planes, std::size_t offset) {
  unsigned long long any = 0;
  for (std::size_t c = 0; c < 4; ++c) {
    float* HWY_RESTRICT const plane = planes[c] + offset;
    for (std::size_t i = 0; i < cells.size(); ++i) {
      any |= cells[i].channels[c];
      plane[i] = static_cast<float>(static_cast<std::int64_t>(cells[i].channels[c]));
    }
  }
  return any != 0;
}

void filter_down(const float* first, std::size_t pitch, std::span<const float> taps, std::span<float> sum) {
  const hn::ScalableTag<float> d;
  for (std::size_t i = 0; i < sum.size(); i += hn::Lanes(d)) {
    auto total = hn::Zero(d);
    for (std::size_t t = 0; t < taps.size(); ++t) {
      total = hn::MulAdd(hn::Set(d, taps[t]), hn::LoadU(d, first + t * pitch + i), total);
    }
    hn::StoreU(total, d, sum.data() + i);
  }
}

void filter_across(const float* row, std::size_t step, std::span<const float> taps, std::span<float> outputs) {
  if (step == 1) return filter_down(row, 1, taps, outputs);
  // Filtering at every cell and keeping one result in `step` is faster than gathering.
  constexpr std::size_t batch = 16;
  const hn::ScalableTag<float> d;
  HWY_ALIGN float filtered[batch];
  for (std::size_t cell = 0, output = 0; output < outputs.size(); cell = output * step) {
    for (std::size_t i = 0; i < batch; i += hn::Lanes(d))
      filter_down(row + cell + i, 1, taps, {filtered + i, hn::Lanes(d)});
    for (std::size_t i = 0; i < batch && output < outputs.size(); i += step) outputs[output++] = filtered[i];
  }
}

void add_stamp(const Stamp& stamp, const float* light) {
  const hn::CappedTag<float, 8> d;
  const auto r = hn::Set(d, light[0]), g = hn::Set(d, light[1]), b = hn::Set(d, light[2]), a = hn::Set(d, light[3]);
  const std::size_t plane = stamp.plane_pitch, pitch = stamp.pitch;
  float* centre = stamp.centre;
  for (const Stamp::Row row : stamp.rows) {
    for (int i = 0; i <= 2 * row.half_width; i += static_cast<int>(hn::Lanes(d))) {
      const auto weights = hn::LoadU(d, row.weights + i);
      float* const at = centre + i - row.half_width;
      hn::StoreU(hn::MulAdd(weights, r, hn::LoadU(d, at)), d, at);
      hn::StoreU(hn::MulAdd(weights, g, hn::LoadU(d, at + plane)), d, at + plane);
      hn::StoreU(hn::MulAdd(weights, b, hn::LoadU(d, at + 2 * plane)), d, at + 2 * plane);
      hn::StoreU(hn::MulAdd(weights, a, hn::LoadU(d, at + 3 * plane)), d, at + 3 * plane);
    }
    centre += pitch;
  }
}

}  // namespace flambeau::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace flambeau::cpu {

HWY_EXPORT(unpack_cells);
HWY_EXPORT(filter_down);
HWY_EXPORT(filter_across);
HWY_EXPORT(add_stamp);

bool unpack_cells(std::span<const backend::Cell> cells, float* const* planes, std::size_t offset) {
  return HWY_DYNAMIC_DISPATCH(unpack_cells)(cells, planes, offset);
}

void filter_down(const float* first, std::size_t pitch, std::span<const float> taps, std::span<float> sum) {
  HWY_DYNAMIC_DISPATCH(filter_down)(first, pitch, taps, sum);
}

void filter_across(const float* row, std::size_t step, std::span<const float> taps, std::span<float> outputs) {
  HWY_DYNAMIC_DISPATCH(filter_across)(row, step, taps, outputs);
}

void add_stamp(const Stamp& stamp, const float* light) { HWY_DYNAMIC_DISPATCH(add_stamp)(stamp, light); }

}  // namespace flambeau::cpu
#endif
