#pragma once

// The vector loops that developing needs, on rows of floats.

#include <cstddef>
#include <span>

#include "film/histogram.hpp"

namespace flambeau::cpu {

/// Splits cells into four planes. Returns false if all were empty.
bool unpack_cells(std::span<const backend::Cell> cells, float* const* planes, std::size_t offset);

/// `sum` = the rows from `first` on, `pitch` apart, weighted by `taps`. Rows are padded to whole vectors.
void filter_down(const float* first, std::size_t pitch, std::span<const float> taps, std::span<float> sum);

/// Output i = the values from `row[i * step]` on, weighted by `taps`. Both are padded by a vector.
void filter_across(const float* row, std::size_t step, std::span<const float> taps, std::span<float> outputs);

/// Rows of weights to lay over a picture, each with zeros after it up to a whole vector.
struct Stamp {
  struct Row {
    const float* weights;
    int half_width;
  };
  std::span<const Row> rows;
  float* centre;  ///< Of the first row, in the first of four planes.
  std::size_t pitch, plane_pitch;
};

/// Adds `light[c]` times the weights to each plane c.
void add_stamp(const Stamp& stamp, const float* light);

}  // namespace flambeau::cpu
