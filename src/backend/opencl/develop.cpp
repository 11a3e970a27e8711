#include "backend/opencl/develop.hpp"

#include <algorithm>

#include "backend/gpu/bands.hpp"
#include "backend/gpu/waves.hpp"
#include "backend/opencl/source.hpp"

namespace flambeau::opencl {

using gpu::divide_up;
using gpu::Light;

Developer::Developer(const develop::Recipe& recipe, const Hardware& hardware, Programs& programs) : recipe_(recipe) {
  gpu::Source source = develop_source(recipe, hardware);
  words_ = std::move(source.words);
  const auto kernel = [&](const char* name) {
    return programs.kernel(source.text, name, std::min(hardware.most_threads, 64));
  };
  scale_ = kernel("scale_cells");
  if (!recipe.spreads.empty()) {
    measure_ = kernel("measure_segments");
    spread_ = kernel("spread_light");
  }
  if (recipe.clip) clip_ = kernel("clip_cells");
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

  Image image = recipe_.blank_image();
  std::span<std::uint8_t> left(image.pixels);
  for (const gpu::Band& band : bands) {
    const std::size_t source_rows = band.source_rows, rows = band.rows, pixel_rows = band.pixel_rows;
    queue.launch(scale_, {columns, source_rows}, histogram.slabs(), grid, band, words.fast, words.all, sources, radii2);
    if (spreads) {
      queue.launch(measure_, {segments, source_rows}, grid, radii2, widest);
      queue.launch(spread_,
                   {divide_up(columns, patch_columns) * patch_columns * patch_rows, divide_up(rows, patch_rows)}, grid,
                   band, sources, radii2, widest, light);
    }
    if (recipe_.clip) queue.launch(clip_, {columns, rows}, grid, words.fast, words.all, light);
    queue.launch(filter_, {columns, pixel_rows}, grid, band, taps, light, filtered);
    queue.launch(finish_, {width, pixel_rows}, grid, band, words.fast, words.all, taps, filtered, pixels);
    queue.download(pixels, left.first(row_bytes * pixel_rows));
    left = left.subspan(row_bytes * pixel_rows);
  }
  return image;
}

}  // namespace flambeau::opencl
