#include "backend/cpu/sorter.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstring>
#include <new>
#include <utility>

#include "backend/cpu/machine.hpp"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "backend/cpu/sorter.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

#include "backend/cpu/own_copy.hpp"
#include "backend/cpu/packer-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flambeau::cpu::HWY_NAMESPACE {

using Word = std::int32_t;
using D = hn::ScalableTag<Word>;
using V = hn::Vec<D>;
constexpr std::size_t width = hn::MaxLanes(D());

/// The most keys for which picking is the quicker way.
std::size_t most_picked() { return width / 4; }

/// Copies of the arrays' addresses, which stores cannot be taken to change.
template <std::size_t Count>
HWY_INLINE std::array<Word*, Count> arrays_of(void* const* arrays, const int* slots, std::size_t offset = 0) {
  std::array<Word*, Count> found{};
  for (std::size_t a = 0; a < Count; ++a) found[a] = static_cast<Word*>(arrays[slots[a]]) + offset;
  return found;
}

/// Calls `take(i, match)` for each vector of lanes from i, where `match` picks those that hold `key`.
template <class Take>
HWY_INLINE void find_key(std::span<const Word> given, Word key, Take take) {
  const auto keys = own_copy(given);
  const V wanted = hn::Set(D(), key);
  std::size_t i = 0;
  for (; i + width <= keys.size(); i += width) take(i, hn::Eq(hn::LoadU(D(), keys.data() + i), wanted));
  if (i < keys.size())
    take(i, hn::And(hn::Eq(hn::LoadU(D(), keys.data() + i), wanted), hn::FirstN(D(), keys.size() - i)));
}

template <std::size_t Count>
HWY_FLATTEN std::size_t pick_some(std::span<const Word> keys, Word key, void* const* from, void* const* to,
                                  const int* slots, std::size_t end) {
  const auto sources = arrays_of<Count>(from, slots), targets = arrays_of<Count>(to, slots);
  find_key(keys, key, [&](std::size_t i, hn::Mask<D> match) {
    const Packer<D> pack(match);
    HWY_UNROLL(6)
    for (std::size_t a = 0; a < Count; ++a) hn::StoreU(pack(hn::LoadU(D(), sources[a] + i)), D(), targets[a] + end);
    end += hn::CountTrue(D(), match);
  });
  return end;
}

std::size_t pick(std::span<const Word> keys, Word key, void* const* from, void* const* to, std::span<const int> slots,
                 std::size_t begin) {
  constexpr std::array passes{pick_some<1>, pick_some<2>, pick_some<3>, pick_some<4>, pick_some<5>, pick_some<6>};
  std::size_t end = begin;
  for (std::size_t first = 0; first < slots.size(); first += passes.size())
    end = passes[std::min(slots.size() - first, passes.size()) - 1](keys, key, from, to, &slots[first], begin);
  return end;
}

/// A list holds a lane as its offset in bytes, which addresses can scale.
constexpr Word entry(std::size_t lane) { return static_cast<Word>(lane * sizeof(Word)); }

constexpr std::size_t batch = 8;

/// A processor that has seen two lanes share an end makes each load of one wait for the addresses of all earlier
/// stores. So a batch takes its places before it stores to any.
template <std::size_t Gap>
HWY_INLINE void list_batch(const Word* keys, std::size_t first, Word** ends) {
  Word* places[batch];
  HWY_UNROLL(8)
  for (std::size_t k = 0; k < batch; ++k) places[k] = ends[static_cast<std::uint32_t>(keys[first + k * Gap])]++;
  HWY_UNROLL(8)
  for (std::size_t k = 0; k < batch; ++k) *places[k] = entry(first + k * Gap);
}

/// Appends each lane to the list of its key.
HWY_FLATTEN void list(std::span<const Word> given_keys, std::span<Word*> given_ends) {
  const auto keys = own_copy(given_keys);
  const auto ends = own_copy(given_ends);
  // A vector pass for each key beats one scalar pass only while the keys are few.
  if (ends.size() * 4 < width * 3) {
    for (std::size_t key = 0; key < ends.size(); ++key) {
      Word* end = ends[key];
      V lanes = hn::Mul(hn::Iota(D(), 0), hn::Set(D(), entry(1)));
      find_key(keys, static_cast<Word>(key), [&](std::size_t /*i*/, hn::Mask<D> match) {
        hn::StoreU(Packer<D>(match)(lanes), D(), end);
        end += hn::CountTrue(D(), match);
        lanes = hn::Add(lanes, hn::Set(D(), entry(width)));
      });
      ends[key] = end;
    }
    return;
  }
  std::size_t i = 0;
  // Neighbours often share a key, and would wait for each other's ends.
  constexpr std::size_t gap = 64;
  for (; i + batch * gap <= keys.size(); i += batch * gap) {
    for (std::size_t first = i; first < i + gap; ++first) list_batch<gap>(keys.data(), first, ends.data());
  }
  for (; i + batch <= keys.size(); i += batch) list_batch<1>(keys.data(), i, ends.data());
  for (; i < keys.size(); ++i) *ends[keys[i]]++ = entry(i);
}

void weave(void* const* from, const int* slots, std::size_t count, Word* rows) {
  const auto sources = arrays_of<4>(from, slots);
  for (std::size_t i = 0; i < count; i += width) {
    hn::StoreInterleaved4(hn::LoadU(D(), sources[0] + i), hn::LoadU(D(), sources[1] + i),
                          hn::LoadU(D(), sources[2] + i), hn::LoadU(D(), sources[3] + i), D(), rows + 4 * i);
  }
}

#if HWY_TARGET != HWY_SCALAR
/// Its k-th four words are the row of the lane `order[4 k]`. Rows start `Pitch` words apart.
template <std::size_t Pitch, class Part>
HWY_INLINE hn::Vec<Part> load_rows(Part part, const Word* words, const std::size_t* order) {
  if constexpr (hn::MaxLanes(Part()) == 4) {
    return hn::LoadU(part, reinterpret_cast<const Word*>(reinterpret_cast<const std::byte*>(words) + Pitch * *order));
  } else {
    const hn::Half<Part> half;
    return hn::Combine(part, load_rows<Pitch>(half, words, order + hn::MaxLanes(half)),
                       load_rows<Pitch>(half, words, order));
  }
}

/// The first `Count` words of a vector's worth of rows, each to its own array.
template <std::size_t Pitch, std::size_t Count>
HWY_INLINE void unweave(const Word* words, const std::size_t* order, Word* const* targets, std::size_t i) {
  const D d;
  const V a = load_rows<Pitch>(d, words, order), b = load_rows<Pitch>(d, words, order + 1);
  const V c = load_rows<Pitch>(d, words, order + 2), e = load_rows<Pitch>(d, words, order + 3);
  const V low_ac = hn::InterleaveLower(d, a, c), low_be = hn::InterleaveLower(d, b, e);
  hn::StoreU(hn::InterleaveLower(d, low_ac, low_be), d, targets[0] + i);
  if constexpr (Count == 4) {
    const V high_ac = hn::InterleaveUpper(d, a, c), high_be = hn::InterleaveUpper(d, b, e);
    hn::StoreU(hn::InterleaveUpper(d, low_ac, low_be), d, targets[1] + i);
    hn::StoreU(hn::InterleaveLower(d, high_ac, high_be), d, targets[2] + i);
    hn::StoreU(hn::InterleaveUpper(d, high_ac, high_be), d, targets[3] + i);
  }
}
#else
template <std::size_t Pitch, std::size_t Count>
HWY_INLINE void unweave(const Word* words, const std::size_t* order, Word* const* targets, std::size_t i) {
  for (std::size_t a = 0; a < Count; ++a) targets[a][i] = words[Pitch * *order / sizeof(Word) + a];
}
#endif

/// Four slots from their rows, and `Loose` more from their own arrays.
template <std::size_t Loose>
void gather_some(std::span<const Word> given, const Word* rows, void* const* from, void* const* to, const int* slots,
                 std::size_t begin) {
  const auto lanes = own_copy(given);
  const auto sources = arrays_of<4 + Loose>(from, slots), targets = arrays_of<4 + Loose>(to, slots, begin);
  for (std::size_t i = 0; i < lanes.size(); i += width) {
    std::size_t order[width];
    HWY_UNROLL(16)
    for (std::size_t k = 0; k < width; ++k) order[k] = static_cast<std::uint32_t>(lanes.data()[i + k]);
    HWY_UNROLL(2)
    for (std::size_t a = 4; a < 4 + Loose; ++a) unweave<1, 1>(sources[a], order, &targets[a], i);
    unweave<4, 4>(rows, order, targets.data(), i);
  }
}

void gather(std::span<const Word> lanes, const Word* rows, void* const* from, void* const* to,
            std::span<const int> slots, std::size_t begin) {
  constexpr std::array passes{gather_some<0>, gather_some<1>, gather_some<2>};
  passes[slots.size() - 4](lanes, rows, from, to, slots.data(), begin);
}

}  // namespace flambeau::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace flambeau::cpu {

HWY_EXPORT(most_picked);
HWY_EXPORT(pick);
HWY_EXPORT(list);
HWY_EXPORT(weave);
HWY_EXPORT(gather);

namespace {

/// Without rows, two slots at a time. A slot left over is its own partner.
template <class T>
void gather_plainly(std::span<const std::int32_t> lanes, void* const* from, void* const* to, std::span<const int> slots,
                    std::size_t begin) {
  for (std::size_t k = 0; k < slots.size(); k += 2) {
    const int first = slots[k], second = slots[std::min(k + 1, slots.size() - 1)];
    const auto *const a = static_cast<const std::byte*>(from[first]), *const b =
                                                                          static_cast<const std::byte*>(from[second]);
    T *const to_a = static_cast<T*>(to[first]) + begin, *const to_b = static_cast<T*>(to[second]) + begin;
    const std::size_t count = lanes.size();
    constexpr std::size_t words = sizeof(T) / 4;
#pragma GCC unroll 8
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t offset = words * static_cast<std::uint32_t>(lanes[i]);
      std::memcpy(to_a + i, a + offset, sizeof(T));
      std::memcpy(to_b + i, b + offset, sizeof(T));
    }
  }
}

}  // namespace

Sorter::Sorter(std::size_t keys, std::vector<int> words, std::vector<int> doubles, std::size_t capacity)
    : words_(std::move(words)),
      doubles_(std::move(doubles)),
      picks_(doubles_.empty() && keys <= HWY_DYNAMIC_DISPATCH(most_picked)()),
      // The odd number of cache lines keeps the lists out of each other's cache sets.
      stride_((((capacity + spare_lanes) / 16 + 1) | 1) * 16) {
  if (picks_) return;
  // Up to two slots are left loose. Otherwise the last is repeated to make up a four.
  if (words_.size() % 4 == 3) words_.push_back(words_.back());
  quads_ = words_.size() / 4;
  lists_.resize(keys * stride_);
  ends_.resize(keys);
  if (quads_ == 0) return;
  rows_ = hwy::AllocateAligned<std::int32_t>(4 * quads_ * stride_);
  if (!rows_) throw std::bad_alloc();
}

void Sorter::read(void* const* arrays, std::span<const std::int32_t> keys) {
  from_ = arrays;
  keys_ = keys;
  if (picks_) return;
  for (std::size_t key = 0; key < ends_.size(); ++key) ends_[key] = &lists_[key * stride_];
  HWY_DYNAMIC_DISPATCH(list)(keys, ends_);
  for (std::size_t quad = 0; quad < quads_; ++quad)
    HWY_DYNAMIC_DISPATCH(weave)(arrays, &words_[4 * quad], keys.size(), &rows_[4 * quad * stride_]);
}

std::size_t Sorter::deal(std::size_t key, void* const* arrays, std::size_t begin) const {
  if (picks_) return HWY_DYNAMIC_DISPATCH(pick)(keys_, static_cast<std::int32_t>(key), from_, arrays, words_, begin);
  const std::span<const std::int32_t> lanes(&lists_[key * stride_], ends_[key]);
  if (lanes.empty()) return begin;
  for (std::size_t quad = 0; quad < quads_; ++quad) {
    const auto slots = std::span(words_).subspan(4 * quad, quad + 1 < quads_ ? 4 : std::dynamic_extent);
    HWY_DYNAMIC_DISPATCH(gather)(lanes, &rows_[4 * quad * stride_], from_, arrays, slots, begin);
  }
  if (quads_ == 0) gather_plainly<std::int32_t>(lanes, from_, arrays, words_, begin);
  gather_plainly<double>(lanes, from_, arrays, doubles_, begin);
  return begin + lanes.size();
}

}  // namespace flambeau::cpu
#endif
