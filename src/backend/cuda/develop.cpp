#include "backend/cuda/develop.hpp"

#include "backend/gpu/bands.hpp"
#include "backend/gpu/plain.hpp"

namespace flambeau::cuda {
namespace {

constexpr int block_columns = gpu::piece_columns, block_rows = 4;

gpukit::cuda::Launch covering(int columns, int rows) {
  return {{(columns + block_columns - 1) / block_columns, (rows + block_rows - 1) / block_rows},
          {block_columns, block_rows}};
}

}  // namespace

void develop(const develop::Recipe& recipe, Histogram histogram, Modules& modules, Scratch& scratch,
             gpukit::cuda::Stream& stream, const TakeBand& take) {
  const gpukit::cuda::Context& context = stream.context();
  const Source source = develop_source(recipe);
  const gpukit::cuda::Module module = modules.get(context, source.text);
  const LoadedWords words(source.words, Precision::single, scratch, stream);

  const int columns = static_cast<int>(histogram.width());
  const std::vector<Band> bands = divide_picture(recipe, columns);
  const bool spreads = !recipe.spreads.empty();
  const std::size_t row_cells = histogram.width();
  const std::size_t light_cells = row_cells * bands[0].rows, source_cells = row_cells * bands[0].source_rows;
  const std::size_t plane_cells = source_cells + (spreads ? light_cells : 0) + row_cells * bands[0].pixel_rows;
  const std::size_t row_bytes = recipe.format.bytes() * recipe.width;

  BandMemory memory{};
  memory.cells = histogram.data();
  memory.layout = histogram.layout();
  memory.words = words.all;
  memory.taps = store(scratch.taps, recipe.taps, stream);
  memory.sources = reserve(scratch.planes, plane_cells, stream);
  memory.radii2 = reserve(scratch.radii2, spreads ? source_cells : 0, stream);
  memory.light = memory.sources + (spreads ? source_cells : 0);
  memory.columns = memory.light + light_cells;
  memory.pixels = reserve(scratch.pixels, row_bytes * bands[0].pixel_rows, stream);
  std::size_t done = 0;
  for (const Band& band : bands) {
    const auto launch = [&](const char* name, int across, int down, double visits_each, const auto&... more) {
      const gpukit::cuda::Kernel kernel = module.kernel(name);
      for (const Region piece : divide_threads(across, down, visits_each, context.info().multiprocessors)) {
        kernel.launch(covering(piece.width, piece.height), stream,
                      BandArguments{memory, band, piece.x, piece.y, piece.y + piece.height}, more...);
      }
    };
    const Visits visits(band);
    launch("scale_cells", columns, band.source_rows, visits.scale, words.fast);
    if (spreads) {
      const int patches_across = (columns + patch_columns - 1) / patch_columns;
      const int patches_down = (band.rows + patch_rows - 1) / patch_rows;
      launch("spread_light", patches_across * patch_columns * patch_rows, patches_down, visits.spread);
    }
    if (gpu::require_plain(recipe)) launch("clip_cells", columns, band.rows, visits.clip, words.fast);
    launch("filter_down", columns, band.pixel_rows, visits.filter);
    launch("finish_pixels", recipe.width, band.pixel_rows, visits.filter, words.fast);
    const std::size_t bytes = row_bytes * band.pixel_rows;
    take(scratch.pixels, bytes, done);
    done += bytes;
  }
  stream.synchronize();
}

}  // namespace flambeau::cuda
