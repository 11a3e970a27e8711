// Puts each batch of the log in order of bin, a batch to a block. A batch is larger than local memory, so it waits in
// registers and goes back a WINDOW at a time. Counts, entries and places have 16 bits, and are kept two to a word.

#define QUADS (BATCH_SIZE / SORT_THREADS / 4)
#define NOWHERE 0xFFFFU

/// Counts one more of an entry, and returns its count before.
GPUKIT_DEVICE uint count_one(__local uint* counts, uint entry) {
  const uint shift = entry % 2 * 16;
  return entry == 0 ? NOWHERE : atomic_add(counts + entry / 2, 1U << shift) >> shift & 0xFFFF;
}

GPUKIT_DEVICE uint count_two(__local uint* counts, uint entries) {
  const uint first = count_one(counts, entries & 0xFFFF);
  return first | count_one(counts, entries >> 16) << 16;
}

/// Turns each count into the sum of those before it, and returns the total. `sums` has a word for each thread.
GPUKIT_DEVICE uint scan_counts(__local uint* counts, uint words, __local uint* sums) {
  // An odd share for each thread keeps them in different banks.
  const uint thread = get_local_id(0), share = (words + SORT_THREADS - 1) / SORT_THREADS | 1;
  const uint first = min(thread * share, words), end = min(first + share, words);
  uint own = 0;
  for (uint i = first; i < end; ++i) own += (counts[i] & 0xFFFF) + (counts[i] >> 16);
  uint so_far = own;
  for (uint distance = 1; distance < SORT_THREADS; distance *= 2) {
    sums[thread] = so_far;
    barrier(CLK_LOCAL_MEM_FENCE);
    so_far += thread >= distance ? sums[thread - distance] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  sums[thread] = so_far;
  uint position = so_far - own;
  for (uint i = first; i < end; ++i) {
    const uint two = counts[i], middle = position + (two & 0xFFFF);
    counts[i] = position | middle << 16;
    position = middle + (two >> 16);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  return sums[SORT_THREADS - 1];
}

/// Stores whichever of two records have their places in the window that starts at `base`.
GPUKIT_DEVICE void place_two(__local uint* window, uint base, uint places, uint2 records) {
  const uint within = places ^ (base << 16 | base);
  if ((within & 0xFFFF) < WINDOW) window[within & 0xFFFF] = records.x;
  if (within >> 16 < WINDOW) window[within >> 16] = records.y;
}

/// Writes each thread's `records` to their `places` among the `quads`.
GPUKIT_DEVICE void put_back(__global uint4* quads, const uint4* records, const uint2* places, uint total,
                            __local uint4* window) {
#pragma unroll 1
  for (uint base = 0; base < total; base += WINDOW) {
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
#pragma unroll
    for (int i = 0; i < QUADS; ++i) {
      place_two((__local uint*)window, base, places[i].x, records[i].xy);
      place_two((__local uint*)window, base, places[i].y, records[i].zw);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll 1
    for (uint i = thread_index(); i * 4 < min(total - base, (uint)WINDOW); i += SORT_THREADS)
      quads[base / 4 + i] = window[i];
  }
}

KERNEL_OF(SORT_THREADS)
void sort_batches(__global uint4* restrict all_records, __global uint4* restrict all_details,
                  __global const uint2* restrict all_entries, __global ushort* restrict all_positions, uint bins) {
  __local uint4 local_quads[SORT_WORDS / 4];
  __local uint* const room = (__local uint*)local_quads;
  const uint thread = get_local_id(0), count_words = bins / 2 + 1;
  const size_t batch = get_group_id(0);
  __global uint4* const quads = all_records + batch * (BATCH_SIZE / 4);

  uint2 places[QUADS];
  uint4 records[QUADS];
#pragma unroll
  for (int i = 0; i < QUADS; ++i) places[i] = all_entries[batch * (BATCH_SIZE / 4) + i * SORT_THREADS + thread];
  for (uint i = thread; i < count_words; i += SORT_THREADS) room[i] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
  for (int i = 0; i < QUADS; ++i) {
    count_two(room, places[i].x);
    count_two(room, places[i].y);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  const uint total = scan_counts(room, count_words, room + count_words);
#pragma unroll
  for (int i = 0; i < QUADS; ++i) {
    places[i].x = count_two(room, places[i].x);
    places[i].y = count_two(room, places[i].y);
    records[i] = quads[i * SORT_THREADS + thread];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint i = thread; i <= bins; i += SORT_THREADS)
    all_positions[batch * (bins + 1) + i] = (ushort)(room[i / 2] >> i % 2 * 16);

  put_back(quads, records, places, total, local_quads);
#if WIDE
  __global uint4* const details = all_details + batch * (BATCH_SIZE / 4);
#pragma unroll
  for (int i = 0; i < QUADS; ++i) records[i] = details[i * SORT_THREADS + thread];
  put_back(details, records, places, total, local_quads);
#endif
}
