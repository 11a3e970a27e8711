#include "backend/cpu/echo/sieve.hpp"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "backend/cpu/echo/sieve.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

#include "backend/cpu/packer-inl.hpp"
#include "film/echo.hpp"

HWY_BEFORE_NAMESPACE();
namespace flambeau::cpu::HWY_NAMESPACE {

Found find_hits(const Samples& samples, const std::int32_t* appetites, film::Layout layout, std::uint32_t* lanes) {
  const hn::ScalableTag<std::uint32_t> d;
  const auto load = [&](const std::int32_t* at) { return hn::LoadU(d, reinterpret_cast<const std::uint32_t*>(at)); };
  const Samples in = samples;
  const auto left = hn::Set(d, in.first_column), top = hn::Set(d, in.first_row);
  const auto width = hn::Set(d, layout.width()), height = hn::Set(d, layout.height());
  auto restarts = hn::Zero(d), weights = hn::Zero(d);
  std::size_t count = 0;
  for (std::size_t i = 0; i < in.count; i += hn::Lanes(d)) {
    const auto shade = load(in.shades + i);
    auto is_hit = hn::Ne(load(appetites + i), hn::Zero(d));
    const auto is_inside =
        hn::And(hn::Lt(hn::Sub(load(in.columns + i), left), width), hn::Lt(hn::Sub(load(in.rows + i), top), height));
    restarts = hn::Or(restarts, shade);
    weights = hn::Or(weights, hn::IfThenElseZero(hn::AndNot(is_hit, is_inside), shade));
    if (hn::AllFalse(d, is_hit)) continue;
    is_hit = hn::And(is_hit, hn::FirstN(d, in.count - i));
    hn::StoreU(Packer<hn::ScalableTag<std::uint32_t>>(is_hit)(hn::Iota(d, i)), d, lanes + count);
    count += hn::CountTrue(d, is_hit);
  }
  const auto others = hn::Or(hn::ShiftRight<31>(restarts), hn::And(weights, hn::Set(d, 255)));
  return {count, !hn::AllTrue(d, hn::Eq(others, hn::Zero(d)))};
}

std::size_t lanes_in_phase(std::span<const std::int32_t> orbits, int phase, std::uint32_t* lanes) {
  const hn::ScalableTag<std::uint32_t> d;
  const auto wanted = hn::Set(d, phase), end = hn::Set(d, orbits.size());
  auto own = hn::Iota(d, 0);
  std::size_t count = 0;
  for (std::size_t i = 0; i < orbits.size(); i += hn::Lanes(d), own = hn::Add(own, hn::Set(d, hn::Lanes(d)))) {
    const auto numbers = hn::LoadU(d, reinterpret_cast<const std::uint32_t*>(orbits.data() + i));
    const auto is_due = hn::And(hn::Eq(hn::And(numbers, hn::Set(d, film::note_steps - 1)), wanted), hn::Lt(own, end));
    hn::StoreU(Packer<hn::ScalableTag<std::uint32_t>>(is_due)(own), d, lanes + count);
    count += hn::CountTrue(d, is_due);
  }
  return count;
}

Sifted sift(const Mesh& mesh, std::array<const std::int32_t*, 4> from, std::array<std::int32_t*, 4> to) {
  const hn::ScalableTag<std::uint32_t> d;
  const auto load = [&](const std::int32_t* at) { return hn::LoadU(d, reinterpret_cast<const std::uint32_t*>(at)); };
  const Mesh own = mesh;
  const auto youngest = hn::Set(d, own.youngest), ages_wanted = hn::Set(d, own.ages_wanted);
  auto appetites = hn::Zero(d);
  std::size_t kept = 0;
  for (std::size_t i = 0; i < own.lanes; i += hn::Lanes(d)) {
    const auto appetite = load(own.appetites + i);
    const auto lands =
        hn::AndNot(hn::Eq(appetite, hn::Zero(d)), hn::Lt(hn::Sub(load(own.ages + i), youngest), ages_wanted));
    appetites = hn::Add(appetites, hn::IfThenElseZero(lands, appetite));
    const Packer<hn::ScalableTag<std::uint32_t>> packed(lands);
#pragma GCC unroll 4
    for (std::size_t k = 0; k < from.size(); ++k)
      hn::StoreU(packed(load(from[k] + i)), d, reinterpret_cast<std::uint32_t*>(to[k] + kept));
    kept += hn::CountTrue(d, lands);
  }
  return {static_cast<unsigned>(kept), hn::GetLane(hn::SumOfLanes(d, appetites))};
}

}  // namespace flambeau::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace flambeau::cpu {

HWY_EXPORT(find_hits);
HWY_EXPORT(lanes_in_phase);
HWY_EXPORT(sift);

std::size_t lanes_in_phase(std::span<const std::int32_t> orbits, int phase, std::uint32_t* lanes) {
  return HWY_DYNAMIC_DISPATCH(lanes_in_phase)(orbits, phase, lanes);
}

void mute_others(std::span<const std::int32_t> orbits, std::uint32_t first, std::size_t count, std::int32_t* shades) {
  const auto chosen = static_cast<std::uint32_t>(count);
  for (std::size_t i = 0; i < orbits.size(); ++i) shades[i] &= orbits[i] - first < chosen ? -1 : 0;
}

Found find_hits(const Samples& samples, const std::int32_t* appetites, film::Layout layout, std::uint32_t* lanes) {
  return HWY_DYNAMIC_DISPATCH(find_hits)(samples, appetites, layout, lanes);
}

Sifted sift(const Mesh& mesh, std::array<const std::int32_t*, 4> from, std::array<std::int32_t*, 4> to) {
  return HWY_DYNAMIC_DISPATCH(sift)(mesh, from, to);
}

}  // namespace flambeau::cpu
#endif
