#include "backend/cuda/directory.hpp"

namespace flambeau::cuda {

Directory::Directory(unsigned districts, unsigned pages, unsigned char* bins, Buffer<unsigned>& memory,
                     gpukit::cuda::Stream& stream)
    : memory_(memory), stream_(stream) {
  const std::size_t paged_words = pages * bytes_per_page(districts) / sizeof(unsigned);
  unsigned* const words = reserve(memory, paged_words + std::size_t{districts} * (district_bins + 1) + 1, stream);
  view_.count = districts;
  view_.most_pages = pages;
  view_.bins = bins;
  view_.owners = reinterpret_cast<PageOwner*>(words);
  view_.pages = reinterpret_cast<unsigned*>(view_.owners + pages);
  view_.filled = words + paged_words;
  view_.used_pages = view_.filled + districts;
  view_.hits = view_.used_pages + 1;
  empty();
}

std::vector<unsigned> Directory::download(const unsigned* first, std::size_t count) const {
  std::vector<unsigned> words(count);
  memory_.download(words, stream_, first - memory_.data());
  stream_.synchronize();
  return words;
}

unsigned Directory::used_pages() const { return download(view_.used_pages, 1).front(); }

std::vector<double> Directory::hits() const {
  const std::vector<unsigned> counts = download(view_.hits, std::size_t{view_.count} * district_bins);
  return {counts.begin(), counts.end()};
}

}  // namespace flambeau::cuda
