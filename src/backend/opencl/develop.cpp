#include "backend/opencl/develop.hpp"

#include <algorithm>

#include "backend/gpu/bands.hpp"
#include "backend/gpu/pace.hpp"
#include "backend/gpu/plain.hpp"
#include "backend/opencl/source.hpp"

namespace flambeau::opencl {

using gpu::divide_up;
using gpu::Light;

Developer::Developer(const develop::Recipe& recipe, const Hardware& hardware, Programs& programs) : recipe_(recipe) {
  gpu::Source source = develop_source(recipe, hardware);
  words_ = std::move(source.words);
  const auto kernel = [&](const char* name) {
    return programs.kernel(source.text, name, std::min(hardware.most_threads, gpu::piece_columns));
  };
  scale_ = kernel("scale_cells");
  if (!recipe.spreads.empty()) {
    measure_ = kernel("measure_segments");
    spread_ = kernel("spread_light");
  }
  if (gpu::require_plain(recipe)) clip_ = kernel("clip_cells");
  filter_ = kernel("filter_down");
  finish_ = kernel("finish_pixels");
}

Image Developer::develop(const Histogram& histogram, const Queue& queue) const {
  const Grid grid = histogram.grid();
  const std::size_t columns = grid.columns, segments = divide_up(columns, segment_cells);
  const std::size_t most_bytes = std::min(queue.hardware().largest_buffer_bytes, queue.hardware().memory_bytes / 16);
  const std::vector<gpu::Band> bands =
      gpu::divide_picture(recipe_, static_cast<int>(columns), most_bytes / sizeof(Light));
  const gpu::Band& largest = bands.front();
  const bool spreads = !recipe_.spreads.empty();

  const LoadedWords words(words_, Precision::single, queue);
  const Buffer taps = queue.upload(recipe_.taps);
  const Buffer sources = queue.allocate(sizeof(Light) * columns * largest.source_rows);
  const Buffer radii2 = queue.allocate(spreads ? sizeof(float) * columns * largest.source_rows : 0);
  const Buffer widest = queue.allocate(spreads ? sizeof(float) * segments * largest.source_rows : 0);
  const Buffer light = spreads ? queue.allocate(sizeof(Light) * columns * largest.rows) : sources;
  const Buffer filtered = queue.allocate(sizeof(Light) * columns * largest.pixel_rows);
  const std::size_t width = recipe_.width, row_bytes = recipe_.format.bytes() * width;
  const Buffer pixels = queue.allocate(row_bytes * largest.pixel_rows);

  const auto launch = [&](const Kernel& kernel, Range range, double visits_each, const auto&... arguments) {
    for (const Region piece : gpu::divide_threads(static_cast<int>(range.columns), static_cast<int>(range.rows),
                                                  visits_each, queue.hardware().compute_units)) {
      // A driver may submit all that is queued as one job.
      if (piece.x > 0 || piece.y > 0) queue.finish();
      queue.launch(kernel,
                   {std::size_t(piece.width), std::size_t(piece.height), std::size_t(piece.x), std::size_t(piece.y)},
                   arguments...);
    }
  };
  Image image = recipe_.blank_image();
  std::span<std::uint8_t> left(image.pixels);
  for (const gpu::Band& band : bands) {
    const std::size_t source_rows = band.source_rows, rows = band.rows, pixel_rows = band.pixel_rows;
    const gpu::Visits visits(band);
    launch(scale_, {columns, source_rows}, visits.scale, histogram.slabs(), grid, band, words.fast, words.all, sources,
           radii2);
    if (spreads) {
      launch(measure_, {segments, source_rows}, segment_cells, grid, radii2, widest);
      launch(spread_, {divide_up(columns, patch_columns) * patch_columns * patch_rows, divide_up(rows, patch_rows)},
             visits.spread, grid, band, sources, radii2, widest, light);
    }
    if (gpu::require_plain(recipe_)) launch(clip_, {columns, rows}, visits.clip, grid, words.fast, words.all, light);
    launch(filter_, {columns, pixel_rows}, visits.filter, grid, band, taps, light, filtered);
    launch(finish_, {width, pixel_rows}, visits.filter, grid, band, words.fast, words.all, taps, filtered, pixels);
    queue.download(pixels, left.first(row_bytes * pixel_rows));
    left = left.subspan(row_bytes * pixel_rows);
  }
  return image;
}

}  // namespace flambeau::opencl
