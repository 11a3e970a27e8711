// The kernels of cuda::Scan. Nothing here is public. A block stages one tile in shared memory, where each thread
// scans a chunk of it; tiles are joined by decoupled look-back (Merrill and Garland, 2016).
#pragma once

#include <gpukit/block_scan.hpp>
#include <gpukit/hints/access.hpp>
#include <gpukit/scan/deferred.hpp>

namespace gpukit::detail {

inline constexpr int scan_log2_threads = 8;
inline constexpr Size scan_chunk_bytes = 128;

GPUKIT_HOST_DEVICE constexpr int floor_log2(Size value) { return value > 1 ? 1 + floor_log2(value / 2) : 0; }

template <class T>
struct ScanShape {
  static_assert(sizeof(T) <= scan_chunk_bytes, "a CUDA scan takes elements of at most 128 bytes");

  static constexpr int log2_items = floor_log2(scan_chunk_bytes / sizeof(T));
  static constexpr int threads = 1 << scan_log2_threads;
  static constexpr int items = 1 << log2_items;
  static constexpr int log2_tile = scan_log2_threads + log2_items;
  static constexpr int tile = 1 << log2_tile;
  /// A tile publishes its value as this many 32-bit pieces.
  static constexpr int pieces = (sizeof(T) + 3) / 4;
  /// Each tile's status has cache lines to itself: blocks that poll a shared line slow its writers.
  static constexpr int status_words = (pieces + 15) / 16 * 16;
};

template <class T>
struct ScanArguments {
  const T* input;
  T* output;
  Size count;
  /// Single pass: the next tile's number, and then each tile's status. Zero at first.
  unsigned long long* status;
  /// Single pass: the grand total, or null. Deferred: the table of offsets.
  T* totals;
  T initial;
  ScanKind kind;
};

enum class ScanStep { single_pass, batches, offsets, combine };
inline constexpr int scan_steps = 4;

#ifdef __CUDACC__

/// One block's share of the data. Each warp moves the chunks of its own threads, so moving needs no block barrier.
template <class T>
class ScanTile {
  using Shape = ScanShape<T>;
  static constexpr unsigned chunk_bytes = Shape::items * sizeof(T);
  /// An odd number of 16-byte words keeps the threads' chunks in different banks.
  static constexpr unsigned stride = chunk_bytes % 32 == 0 && alignof(T) <= 16 ? chunk_bytes + 16 : chunk_bytes;
  static constexpr unsigned warp_bytes = warp_size * chunk_bytes;
  using Narrow = typename Words<T, 16>::Word;

 public:
  struct Shared {
    alignas(128) unsigned char chunks[Shape::threads * stride];
    alignas(T) unsigned char carry[sizeof(T)];
    BlockScanStorage<Shape::threads, T> scan;
    Size index;
  };

  GPUKIT_DEVICE ScanTile(Shared& shared, Size index, Size count)
      : shared_(shared),
        first_(index * Shape::tile),
        length_(count - first_ < Shape::tile ? static_cast<unsigned>(count - first_) : Shape::tile) {}

  /// Pads a short tile with copies of its first element, so that the operator only ever sees real values.
  GPUKIT_DEVICE void load(const T* input) const {
    transfer(input + first_);
#if __CUDA_ARCH__ >= 800
    asm volatile("cp.async.wait_all;" ::: "memory");
#endif
    if (length_ < Shape::tile) {
      for (int i = 0; i < Shape::items; ++i) {
        if (threadIdx.x * Shape::items + i >= length_) chunk()[i] = input[first_];
      }
    }
    __syncwarp();
  }

  GPUKIT_DEVICE void store(T* output) const {
    __syncwarp();
    transfer(output + first_);
  }

  /// Returns what the threads before this one hold, which has no meaning in thread 0. Ends with a block barrier.
  template <class Op>
  GPUKIT_DEVICE T reduce(Op op, T& total) const {
    T own = chunk()[0];
#pragma unroll
    for (int i = 1; i < Shape::items; ++i) own = op(own, chunk()[i]);
    const T inclusive = warp_inclusive_scan(own, op);
    const T warps = warps_before(inclusive, op, shared_.scan, total);
    const T lanes = from_lane_below(inclusive, 1);
    if (threadIdx.x < warp_size) return lanes;
    return lane_index() == 0 ? warps : op(warps, lanes);
  }

  /// Scans in place, starting from `*carry` if there is one. Writes the tile's last inclusive value to `*total`.
  template <class Op>
  GPUKIT_DEVICE void scan(ScanKind kind, const T* carry, const T& threads_before, Op op, T* total) const {
    T running = threads_before;
    if (carry) running = threadIdx.x == 0 ? *carry : op(*carry, threads_before);
    const bool starts_bare = !carry && threadIdx.x == 0;
    const unsigned last = length_ - 1 - threadIdx.x * Shape::items;
    if (total && last < Shape::items) {
      T value = starts_bare ? chunk()[0] : op(running, chunk()[0]);
      for (unsigned i = 1; i <= last; ++i) value = op(value, chunk()[i]);
      *total = value;
    }
#pragma unroll
    for (int i = 0; i < Shape::items; ++i) {
      const T next = i == 0 && starts_bare ? chunk()[0] : op(running, chunk()[i]);
      chunk()[i] = kind == ScanKind::inclusive ? next : running;
      running = next;
    }
  }

 private:
  GPUKIT_DEVICE T* chunk() const { return reinterpret_cast<T*>(shared_.chunks + threadIdx.x * stride); }

  /// Moves this warp's part in the widest words that `data` allows: inward if it is const, and otherwise outward.
  template <class Element>
  GPUKIT_DEVICE void transfer(Element* data) const {
    if (chunk_bytes % 16 == 0 && length_ == Shape::tile && reinterpret_cast<Size>(data) % 16 == 0) {
      transfer_words<Bits128, true>(data);
    } else {
      transfer_words<Narrow, false>(data);
    }
  }

  template <class Word, bool WholeTile, class Element>
  GPUKIT_DEVICE void transfer_words(Element* data) const {
    const unsigned warp = threadIdx.x / warp_size;
    unsigned char* chunks = shared_.chunks + warp * warp_size * stride;
#pragma unroll 8
    for (unsigned row = 0; row < warp_bytes; row += warp_size * sizeof(Word)) {
      const unsigned byte = row + threadIdx.x % warp_size * sizeof(Word);
      if (!WholeTile && warp * warp_bytes + byte >= length_ * sizeof(T)) break;
      Word* staged = reinterpret_cast<Word*>(chunks + byte / chunk_bytes * stride + byte % chunk_bytes);
      if constexpr (same_type<Element, const T>) {
        stage(staged, reinterpret_cast<const Word*>(data) + (warp * warp_bytes + byte) / sizeof(Word));
      } else {
        reinterpret_cast<Word*>(data)[(warp * warp_bytes + byte) / sizeof(Word)] = *staged;
      }
    }
  }

  /// An asynchronous copy holds no register while it waits, so more tiles are in flight.
  template <class Word>
  GPUKIT_DEVICE static void stage(Word* staged, const Word* source) {
#if __CUDA_ARCH__ >= 800
    [[maybe_unused]] const auto target = static_cast<unsigned>(__cvta_generic_to_shared(staged));
    if constexpr (sizeof(Word) == 16) {
      asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(target), "l"(source) : "memory");
    } else if constexpr (sizeof(Word) >= 4) {
      asm volatile("cp.async.ca.shared.global [%0], [%1], %2;" ::"r"(target), "l"(source), "n"(sizeof(Word))
                   : "memory");
    } else {
      *staged = *source;
    }
#else
    *staged = *source;
#endif
  }

  Shared& shared_;
  Size first_;
  unsigned length_;
};

/// What tiles tell their successors. Each 64-bit word holds a piece of the value beside the state, so a reader that
/// sees one state in every word has a whole value, and nobody needs a fence.
template <class T>
class TileStatus {
  static constexpr int pieces = ScanShape<T>::pieces;

 public:
  enum State : unsigned { pending, own_total, running_total };

  GPUKIT_DEVICE explicit TileStatus(unsigned long long* words) : words_(words) {}

  GPUKIT_DEVICE void publish(Size tile, State state, const T& value) const {
    unsigned bits[pieces] = {};
    memcpy(bits, &value, sizeof(T));
    for (int i = 0; i < pieces; ++i) {
      store<Store::volatile_>(words_ + tile * ScanShape<T>::status_words + i, Size{state} << 32 | bits[i]);
    }
  }

  /// Combines all the tiles before `tile`, 32 at a time. One whole warp calls it.
  template <class Op>
  GPUKIT_DEVICE T look_back(Size tile, Op op) const {
    const unsigned lane = lane_index();
    T result;
    for (Size end = tile;; end -= warp_size) {
      // Lanes past the start read tile 0, which has a running total and so hides them.
      const Size source = end > lane ? end - 1 - lane : 0;
      T value;
      State state = pending;
      unsigned needed = 0;
      unsigned complete = 0;
      do {
        if (state == pending) state = read(source, value);
        complete = __ballot_sync(all_lanes, state == running_total);
        needed = complete ^ (complete - 1);
      } while (__ballot_sync(all_lanes, state == pending) & needed);
      for (int distance = 1; distance < warp_size; distance *= 2) {
        const T earlier = from_lane(value, lane + distance);
        if (needed >> lane >> distance & 1) value = op(earlier, value);
      }
      value = from_lane(value, 0);
      result = end == tile ? value : op(value, result);
      if (complete) return result;
    }
  }

 private:
  GPUKIT_DEVICE State read(Size tile, T& value) const {
    unsigned bits[pieces];
    unsigned states = running_total | own_total;
    for (int i = 0; i < pieces; ++i) {
      const unsigned long long word = load<Load::volatile_>(words_ + tile * ScanShape<T>::status_words + i);
      bits[i] = static_cast<unsigned>(word);
      states &= static_cast<unsigned>(word >> 32);
    }
    memcpy(&value, bits, sizeof(T));
    return static_cast<State>(states);
  }

  unsigned long long* words_;
};

template <class T, class Op>
GPUKIT_DEVICE void scan_single_pass(const ScanArguments<T>& job) {
  __shared__ typename ScanTile<T>::Shared shared;
  const Op op{};
  const bool alone = gridDim.x == 1;
  // Numbering tiles as they start means that a tile only ever waits for blocks that are running.
  if (threadIdx.x == 0) shared.index = alone ? 0 : atomicAdd(job.status, 1ULL);
  __syncthreads();
  const Size index = shared.index;
  const ScanTile<T> tile(shared, index, job.count);
  tile.load(job.input);
  T total;
  const T threads_before = tile.reduce(op, total);

  const bool has_carry = index > 0 || job.kind == ScanKind::exclusive;
  T* carry = reinterpret_cast<T*>(shared.carry);
  if (threadIdx.x < warp_size) {
    const TileStatus<T> status(job.status + ScanShape<T>::status_words);
    T before = job.initial;
    if (index > 0) {
      if (threadIdx.x == 0) status.publish(index, status.own_total, total);
      before = status.look_back(index, op);
    }
    if (threadIdx.x == 0) {
      if (!alone) status.publish(index, status.running_total, has_carry ? op(before, total) : total);
      *carry = before;
    }
  }
  __syncthreads();
  tile.scan(job.kind, has_carry ? carry : nullptr, threads_before, op, index == gridDim.x - 1 ? job.totals : nullptr);
  tile.store(job.output);
}

/// Scans each tile alone, and leaves its total in the table.
template <class T, class Op>
GPUKIT_DEVICE void scan_batches(const ScanArguments<T>& job) {
  __shared__ typename ScanTile<T>::Shared shared;
  const ScanTile<T> tile(shared, blockIdx.x, job.count);
  tile.load(job.input);
  T total;
  const T identity = job.initial;
  tile.scan(job.kind, &identity, tile.reduce(Op{}, total), Op{}, job.totals + blockIdx.x);
  tile.store(job.output);
}

/// One block turns the table's totals into offsets, always in the same order, and appends the grand total.
template <class T, class Op>
GPUKIT_DEVICE void scan_offsets(const ScanArguments<T>& job) {
  __shared__ typename ScanTile<T>::Shared shared;
  const Size batches = (job.count + ScanShape<T>::tile - 1) / ScanShape<T>::tile;
  T carry = job.initial;
  if (batches == 0 && threadIdx.x == 0) job.totals[0] = carry;
  for (Size index = 0; index * ScanShape<T>::tile < batches; ++index) {
    const ScanTile<T> tile(shared, index, batches);
    tile.load(job.totals);
    T total;
    const T threads_before = tile.reduce(Op{}, total);
    const bool last = (index + 1) * ScanShape<T>::tile >= batches;
    tile.scan(ScanKind::exclusive, &carry, threads_before, Op{}, last ? job.totals + batches : nullptr);
    tile.store(job.totals);
    carry = Op{}(carry, total);
    __syncthreads();
  }
}

template <class T, class Op>
GPUKIT_DEVICE void scan_combine(const ScanArguments<T>& job) {
  const T offset = job.totals[blockIdx.x];
  const Size first = Size{blockIdx.x} * ScanShape<T>::tile + threadIdx.x;
#pragma unroll 8
  for (int item = 0; item < ScanShape<T>::items; ++item) {
    const Size i = first + item * ScanShape<T>::threads;
    if (i < job.count) job.output[i] = Op{}(offset, job.output[i]);
  }
}

template <class T, class Op, ScanStep Step>
GPUKIT_DEVICE void scan_step(const ScanArguments<T>& job) {
  if constexpr (Step == ScanStep::single_pass) scan_single_pass<T, Op>(job);
  if constexpr (Step == ScanStep::batches) scan_batches<T, Op>(job);
  if constexpr (Step == ScanStep::offsets) scan_offsets<T, Op>(job);
  if constexpr (Step == ScanStep::combine) scan_combine<T, Op>(job);
}

#endif

}  // namespace gpukit::detail
