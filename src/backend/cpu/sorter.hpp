#pragma once

// Sorts walkers by the xform that each has chosen, one xform's at a time.

#include <cstdint>
#include <span>
#include <vector>

#include <hwy/aligned_allocator.h>

namespace flambeau::cpu {

/// With few keys, a pass over all lanes picks out each key's. With more, the lanes of each key are listed and then
/// gathered. Four arrays at a time are first woven into rows, so that one load fetches four of a lane's words.
class Sorter {
 public:
  /// It moves the slots in `words`, which have 32 bits a lane, and those in `doubles`.
  Sorter(std::size_t keys, std::vector<int> words, std::vector<int> doubles, std::size_t capacity);

  /// The arrays of the slots must then stay as they are while lanes are dealt.
  void read(void* const* arrays, std::span<const std::int32_t> keys);
  /// Copies the lanes with this key to other arrays, from `begin` on, and gives their end. It spoils `spare_lanes`
  /// more.
  std::size_t deal(std::size_t key, void* const* arrays, std::size_t begin) const;

 private:
  std::vector<int> words_, doubles_;
  bool picks_;
  std::size_t quads_ = 0;  ///< How many fours of `words_` are woven.
  std::size_t stride_;
  std::vector<std::int32_t> lists_;  ///< Whole vectors are gathered, so even stale entries must be lanes.
  hwy::AlignedFreeUniquePtr<std::int32_t[]> rows_;
  std::vector<std::int32_t*> ends_;  ///< Of each key's list.
  void* const* from_ = nullptr;
  std::span<const std::int32_t> keys_;
};

}  // namespace flambeau::cpu
