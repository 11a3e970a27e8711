#pragma once

// Turns a step's samples into records. Arrays need `spare_lanes` past their ends.

#include <cstddef>
#include <cstdint>
#include <vector>

#include "backend/cpu/machine.hpp"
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

class RecordStore {
 public:
  Records with_room_for(std::size_t samples) {
    const std::size_t size = samples + 2 * spare_lanes;
    if (words_.size() < 3 * size) words_.resize(3 * size);
    return {words_.data(), &words_[size], &words_[2 * size]};
  }

 private:
  std::vector<std::uint32_t> words_;
};

/// Writes the bin, the record and any detail of each sample that is to be plotted, and counts those and the restarts.
backend::Tally make_records(const Samples& samples, backend::Layout layout, Records out);

}  // namespace flambeau::cpu
