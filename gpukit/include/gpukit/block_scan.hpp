// Prefix scans across a warp or a block, for use inside CUDA kernels. T is any trivially copyable type; the operator
// must be associative and need not commute. A host compiler sees only the storage type.
#pragma once

#include <gpukit/config.hpp>

namespace gpukit {

inline constexpr int warp_size = 32;

/// Shared memory for the block scans. It may be reused as soon as a scan returns.
template <int Threads, class T>
struct BlockScanStorage {
  static_assert(Threads > 0 && Threads <= 1024 && Threads % warp_size == 0,
                "a block scan needs a whole number of warps, and at most 1024 threads");
  static constexpr int warps = Threads / warp_size;
  /// Raw bytes, because __shared__ variables cannot have constructors.
  alignas(T) unsigned char warp_totals[warps * sizeof(T)];
};

#ifdef __CUDACC__

namespace detail {

inline constexpr unsigned all_lanes = 0xffffffffU;

GPUKIT_DEVICE int lane_index() {
  int lane;
  asm("mov.u32 %0, %%laneid;" : "=r"(lane));
  return lane;
}

template <class T, class Shuffle>
GPUKIT_DEVICE T shuffle_words(T value, Shuffle shuffle) {
  static_assert(__is_trivially_copyable(T), "a scan needs a trivially copyable type");
  unsigned words[(sizeof(T) + 3) / 4] = {};
  memcpy(words, &value, sizeof(T));
  for (unsigned& word : words) word = shuffle(word);
  memcpy(&value, words, sizeof(T));
  return value;
}

template <class T>
GPUKIT_DEVICE T from_lane(T value, int lane) {
  return shuffle_words(value, [lane](unsigned word) { return __shfl_sync(all_lanes, word, lane); });
}

template <class T>
GPUKIT_DEVICE T from_lane_below(T value, int distance) {
  return shuffle_words(value, [distance](unsigned word) { return __shfl_up_sync(all_lanes, word, distance); });
}

/// An inclusive scan that is valid in the first Lanes lanes.
template <int Lanes, class T, class Op>
GPUKIT_DEVICE T scan_lanes(T value, Op op) {
  const int lane = lane_index();
#pragma unroll
  for (int distance = 1; distance < Lanes; distance *= 2) {
    const T before = from_lane_below(value, distance);
    if (lane >= distance) value = op(before, value);
  }
  return value;
}

/// Given each warp's inclusive scan, combines the warps before this one. The result has no meaning in warp 0.
template <int Threads, class T, class Op>
GPUKIT_DEVICE T warps_before(T inclusive, Op op, BlockScanStorage<Threads, T>& shared, T& total) {
  constexpr int warps = Threads / warp_size;
  const int lane = lane_index();
  const int warp = static_cast<int>(threadIdx.x) / warp_size;
  T* totals = reinterpret_cast<T*>(shared.warp_totals);
  if (lane == warp_size - 1) totals[warp] = inclusive;
  __syncthreads();
  const T own = totals[lane < warps ? lane : 0];
  __syncthreads();
  const T scanned = scan_lanes<warps>(own, op);
  total = from_lane(scanned, warps - 1);
  return from_lane(scanned, warp > 0 ? warp - 1 : 0);
}

}  // namespace detail

/// All 32 lanes of the warp must call it together.
template <class T, class Op>
GPUKIT_DEVICE T warp_inclusive_scan(T value, Op op) {
  return detail::scan_lanes<warp_size>(value, op);
}

template <class T>
GPUKIT_DEVICE T warp_inclusive_sum(T value) {
  return warp_inclusive_scan(value, Sum{});
}

// The block scans need a one-dimensional block of exactly Threads threads, all of which call together. Each is a
// barrier. Every thread receives `total`, the combination of all the values.

template <int Threads, class T, class Op>
GPUKIT_DEVICE T block_inclusive_scan(detail::Exactly<T> value, Op op, BlockScanStorage<Threads, T>& shared, T& total) {
  const T inclusive = warp_inclusive_scan(value, op);
  const T before = detail::warps_before(inclusive, op, shared, total);
  return threadIdx.x < warp_size ? inclusive : op(before, inclusive);
}

/// Thread 0 receives `initial`, which must be the same in every thread and is no part of `total`.
template <int Threads, class T, class Op>
GPUKIT_DEVICE T block_exclusive_scan(detail::Exactly<T> value, detail::Exactly<T> initial, Op op,
                                     BlockScanStorage<Threads, T>& shared, T& total) {
  const T inclusive = warp_inclusive_scan(value, op);
  const T before = detail::warps_before(inclusive, op, shared, total);
  const T base = threadIdx.x < warp_size ? initial : op(initial, before);
  const T lanes_before = detail::from_lane_below(inclusive, 1);
  return detail::lane_index() == 0 ? base : op(base, lanes_before);
}

template <int Threads, class T>
GPUKIT_DEVICE T block_inclusive_sum(detail::Exactly<T> value, BlockScanStorage<Threads, T>& shared, T& total) {
  return block_inclusive_scan<Threads>(value, Sum{}, shared, total);
}

template <int Threads, class T>
GPUKIT_DEVICE T block_exclusive_sum(detail::Exactly<T> value, BlockScanStorage<Threads, T>& shared, T& total) {
  return block_exclusive_scan<Threads>(value, T{}, Sum{}, shared, total);
}

#endif

}  // namespace gpukit
