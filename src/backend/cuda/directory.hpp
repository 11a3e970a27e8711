#pragma once

#include <vector>

#include "backend/cuda/scratch.hpp"

namespace flambeau::cuda {

/// What says which pages of a log each district has.
class Directory {
 public:
  static std::size_t bytes_per_page(unsigned districts) { return sizeof(PageOwner) + districts * sizeof(unsigned); }

  /// It starts empty. `bins` has a byte for each record of the pages.
  Directory(unsigned districts, unsigned pages, unsigned char* bins, Buffer<unsigned>& memory,
            gpukit::cuda::Stream& stream);

  const Districts& view() const { return view_; }
  /// These two wait for the stream.
  unsigned used_pages() const;
  std::vector<double> hits() const;
  void empty() { memory_.zero(stream_); }

 private:
  std::vector<unsigned> download(const unsigned* first, std::size_t count) const;

  Buffer<unsigned>& memory_;
  gpukit::cuda::Stream& stream_;
  Districts view_{};
};

}  // namespace flambeau::cuda
