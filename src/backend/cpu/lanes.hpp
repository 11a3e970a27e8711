#pragma once

// The vector loops that move lanes between the steps of the chaos game. Arrays need `spare_lanes` past their ends.

#include <cstddef>
#include <cstdint>
#include <span>

#include "film/histogram.hpp"

namespace flambeau::cpu {

/// Lists the lanes that hold each key: those with key k go to `lists + k * stride`, and their number to `sizes[k]`.
void group_by_key(std::span<const std::int32_t> keys, std::int32_t* lists, std::size_t stride,
                  std::span<std::uint32_t> sizes);

/// Whether so few keys are quicker to sort by moving the lanes themselves than by gathering through lists.
bool can_sort_by_key(std::size_t keys);
/// Copies each array of `from` to that of `to` in order of key, and counts each key. It spoils 16 lanes past the end.
void sort_by_key(std::span<const std::int32_t> keys, std::span<const std::int32_t* const> from,
                 std::span<std::int32_t* const> to, std::span<std::uint32_t> sizes);

/// A step's results, as `program::slot` describes them.
struct Samples {
  const std::int32_t *columns, *rows, *shades;
  const std::int32_t* details;  ///< Null unless the records are wide.
  std::size_t count;
  std::int32_t first_column, first_row;
};

struct Records {
  std::uint32_t *bins, *records, *details;
};

/// Writes the bin, the record and any detail of each sample that is to be plotted, and counts those and the restarts.
backend::Tally make_records(const Samples& samples, backend::Layout layout, Records out);

}  // namespace flambeau::cpu
