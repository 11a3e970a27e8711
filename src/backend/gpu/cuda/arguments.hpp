#pragma once

// The log of samples, as CUDA's kernels take it. They compile this file too.

namespace flambeau::cuda {

/// With very many bins, a batch would have only a record or two for each. Records are then first gathered by district,
/// in pages of a batch's size, and each page is sorted into a batch of its district's bins.
inline constexpr int district_bits = 7;
inline constexpr unsigned district_bins = 1U << district_bits, most_bins = 0xFFFF;
inline constexpr unsigned most_districts = most_bins / district_bins + 1;

struct PageOwner {
  unsigned district, ordinal;
};

struct Districts {
  unsigned count, most_pages;
  unsigned char* bins;  ///< Within its district, for each record of a page that is not yet sorted.
  PageOwner* owners;
  unsigned* pages;   ///< `most_pages` for each district: 1 more than the page, or 0 until it is opened.
  unsigned* filled;  ///< Records in each district.
  unsigned* used_pages;
  unsigned* hits;  ///< Records in each bin, once the pages are sorted.
};

/// What to add to a record's position in its batch to get its place in the log. A run may reach into a second page.
struct alignas(16) Route {
  unsigned split, before, after;
};

/// The memory of a `gpu::SampleLog`.
struct Log {
  unsigned *records, *details;  ///< Only wide records have details.
  unsigned short* positions;
  unsigned batch_size, bins;
  Districts districts;
};

inline constexpr int add_threads = 1024;
/// Words between the channels' planes in shared memory, so that a cell's four lie in different banks.
inline constexpr unsigned plane_gap = 8;

}  // namespace flambeau::cuda
