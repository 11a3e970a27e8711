#pragma once

#include <cstddef>

namespace gpukit::detail {

constexpr std::size_t huge_page = std::size_t{2} << 20;

/// Whole huge pages, which read as zero and cost nothing until touched. Null if there is no room.
void* map_pages(std::size_t bytes);
void unmap_pages(void* start, std::size_t bytes);

}  // namespace gpukit::detail
