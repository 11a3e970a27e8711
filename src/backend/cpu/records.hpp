#pragma once

// Turns a step's samples into records. Arrays need `spare_lanes` past their ends.

#include <cstddef>
#include <cstdint>

#include "film/histogram.hpp"

namespace flambeau::cpu {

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
