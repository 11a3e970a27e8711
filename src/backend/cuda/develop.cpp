// Developing goes band by band, which bounds both its memory and the length of a launch.

#include "backend/cuda/develop.hpp"

#include <algorithm>

namespace flambeau::cuda {
namespace {

using gpukit::cuda::Buffer;

constexpr int block_columns = 64, block_rows = 4;

gpukit::cuda::Launch covering(int columns, int rows) {
  return {{(columns + block_columns - 1) / block_columns, (rows + block_rows - 1) / block_rows},
          {block_columns, block_rows}};
}

/// Fewer cells where each may have to visit very many others.
int band_pixel_rows(const develop::Recipe& recipe, int columns) {
  constexpr double most_cells = 8e6, most_visits = 1e10, most_rows = 65536;
  const double side = 2.0 * recipe.reach + 1;
  const double rows = std::min(std::min(most_cells, most_visits / (side * side)) / columns, most_rows);
  return std::clamp(static_cast<int>(rows / recipe.supersample), 1, recipe.height);
}

}  // namespace

Image develop(const develop::Recipe& recipe, Histogram histogram, Modules& modules, gpukit::cuda::Stream& stream) {
  const gpukit::cuda::Context& context = stream.context();
  const Source source = develop_source(recipe);
  const gpukit::cuda::Module module = modules.get(context, source.text);
  const LoadedWords words(source.words, Precision::single, stream);
  const Buffer<float> taps = uploaded<float>(recipe.taps, stream);

  const int columns = static_cast<int>(histogram.width()), band_rows = band_pixel_rows(recipe, columns);
  const auto cell_rows = [&](int pixel_rows) {
    return (pixel_rows - 1) * recipe.supersample + static_cast<int>(taps.size());
  };
  const bool spreads = !recipe.spreads.empty();
  const std::size_t light_cells = std::size_t{histogram.width()} * cell_rows(band_rows);
  const std::size_t source_cells = light_cells + std::size_t{histogram.width()} * 2 * recipe.reach;
  const Buffer<Light> lights(context,
                             source_cells + (spreads ? light_cells : 0) + std::size_t{histogram.width()} * band_rows);
  const Buffer<float> radii2(context, spreads ? source_cells : 0);
  const std::size_t row_bytes = std::size_t{3} * recipe.width;
  const Buffer<std::uint8_t> pixels(context, row_bytes * recipe.height);

  BandArguments band{};
  band.cells = histogram.data();
  band.layout = histogram.layout();
  band.words = words.all.data();
  band.taps = taps.data();
  band.sources = lights.data();
  band.radii2 = radii2.data();
  band.light = lights.data() + (spreads ? source_cells : 0);
  band.columns = band.light + light_cells;
  band.width = recipe.width;
  band.supersample = recipe.supersample;
  band.reach = recipe.reach;
  band.tap_count = static_cast<int>(taps.size());
  band.first_tap = recipe.first_tap;
  band.falloff = develop::Spread::falloff;
  for (int y = 0; y < recipe.height; y += band_rows) {
    band.pixels = pixels.data() + row_bytes * y;
    band.pixel_rows = std::min(band_rows, recipe.height - y);
    band.first_row = recipe.first_tap + y * recipe.supersample;
    band.rows = cell_rows(band.pixel_rows);
    band.first_source = band.first_row - recipe.reach;
    band.source_rows = band.rows + 2 * recipe.reach;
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
  }
  Image image{recipe.width, recipe.height, std::vector<std::uint8_t>(pixels.size())};
  pixels.download(image.pixels, stream);
  stream.synchronize();
  return image;
}

}  // namespace flambeau::cuda
