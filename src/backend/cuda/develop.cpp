#include "backend/cuda/develop.hpp"

#include "backend/gpu/bands.hpp"

namespace flambeau::cuda {
namespace {

using gpukit::cuda::Buffer;

constexpr int block_columns = 64, block_rows = 4;

gpukit::cuda::Launch covering(int columns, int rows) {
  return {{(columns + block_columns - 1) / block_columns, (rows + block_rows - 1) / block_rows},
          {block_columns, block_rows}};
}

}  // namespace

void develop(const develop::Recipe& recipe, Histogram histogram, Modules& modules, gpukit::cuda::Stream& stream,
             const TakeBand& take) {
  const gpukit::cuda::Context& context = stream.context();
  const Source source = develop_source(recipe);
  const gpukit::cuda::Module module = modules.get(context, source.text);
  const LoadedWords words(source.words, Precision::single, stream);
  const Buffer<float> taps = uploaded<float>(recipe.taps, stream);

  const int columns = static_cast<int>(histogram.width());
  const std::vector<Band> bands = divide_picture(recipe, columns);
  const bool spreads = !recipe.spreads.empty();
  const std::size_t row_cells = histogram.width();
  const std::size_t light_cells = row_cells * bands[0].rows, source_cells = row_cells * bands[0].source_rows;
  const Buffer<Light> lights(context, source_cells + (spreads ? light_cells : 0) + row_cells * bands[0].pixel_rows);
  const Buffer<float> radii2(context, spreads ? source_cells : 0);
  const std::size_t row_bytes = recipe.format.bytes() * recipe.width;
  const Buffer<std::uint8_t> pixels(context, row_bytes * bands[0].pixel_rows);

  BandMemory memory{};
  memory.cells = histogram.data();
  memory.layout = histogram.layout();
  memory.words = words.all.data();
  memory.taps = taps.data();
  memory.sources = lights.data();
  memory.radii2 = radii2.data();
  memory.light = lights.data() + (spreads ? source_cells : 0);
  memory.columns = memory.light + light_cells;
  memory.pixels = pixels.data();
  std::size_t done = 0;
  for (const Band& rows : bands) {
    const BandArguments band{memory, rows};
    module.kernel("scale_cells").launch(covering(columns, band.source_rows), stream, band, words.fast);
    if (spreads) {
      const int patches_across = (columns + patch_columns - 1) / patch_columns;
      const int patches_down = (band.rows + patch_rows - 1) / patch_rows;
      module.kernel("spread_light")
          .launch(covering(patches_across * patch_columns * patch_rows, patches_down), stream, band);
    }
    if (recipe.clip) module.kernel("clip_cells").launch(covering(columns, band.rows), stream, band, words.fast);
    module.kernel("filter_down").launch(covering(columns, band.pixel_rows), stream, band);
    module.kernel("finish_pixels").launch(covering(recipe.width, band.pixel_rows), stream, band, words.fast);
    const std::size_t bytes = row_bytes * band.pixel_rows;
    take(pixels, bytes, done);
    done += bytes;
  }
  stream.synchronize();
}

}  // namespace flambeau::cuda
