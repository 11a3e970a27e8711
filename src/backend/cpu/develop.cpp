// Each thread develops a band of pixel rows at a time, from the histogram to bytes, in four planes of floats.

#include "backend/cpu/develop.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "backend/cpu/denoise.hpp"
#include "backend/cpu/denormals.hpp"
#include "backend/cpu/machine.hpp"
#include "backend/cpu/native/compile.hpp"
#include "backend/cpu/rows.hpp"
#include "film/pooling.hpp"
#include "os/parallel.hpp"

namespace flambeau::cpu {
namespace {

using namespace backend;
using develop::Recipe;
using develop::Spread;
namespace slot = develop::slot;
using Source = gpukit::TiledView<const Cell, tile_bits>;
using Planes = std::array<float*, slot::count>;

/// A spread's weights, row by row from the top.
class Disc {
 public:
  explicit Disc(const Spread& spread) {
    const auto covers = [&](int x, int y) { return static_cast<float>(x * x + y * y) < spread.radius2; };
    while (covers(0, reach_ + 1)) ++reach_;
    const int pitch = 2 * reach_ + 1 + static_cast<int>(spare_lanes);
    weights_.resize(static_cast<std::size_t>(pitch) * (reach_ + 1));
    rows_.resize(2 * reach_ + 1);
    for (int y = 0, half = reach_; y <= reach_; ++y) {
      while (!covers(half, y)) --half;
      float* const row = &weights_[static_cast<std::size_t>(y) * pitch];
      for (int x = -half; x <= half; ++x) {
        row[x + half] = std::exp(-Spread::falloff * static_cast<float>(x * x + y * y) / spread.radius2);
      }
      rows_[reach_ - y] = rows_[reach_ + y] = {row, half};
    }
  }

  int reach() const { return reach_; }
  /// From `first` to `last`, counted from the centre.
  std::span<const Stamp::Row> rows(int first, int last) const {
    return std::span(rows_).subspan(reach_ + first, last - first + 1);
  }

 private:
  int reach_ = 0;
  std::vector<float> weights_;
  std::vector<Stamp::Row> rows_;
};

/// Keeps the low bits of each word: a level, or all of a float.
template <class Level>
void interleave(const Planes& planes, std::size_t channels, std::size_t width, std::uint8_t* bytes) {
  for (std::size_t c = 0; c < channels; ++c) {
    const auto* const words = reinterpret_cast<const std::uint32_t*>(planes[c]);
    Level* const levels = reinterpret_cast<Level*>(bytes) + c;
    for (std::size_t x = 0; x < width; ++x) levels[channels * x] = static_cast<Level>(words[x]);
  }
}

struct Tools {
  explicit Tools(const Recipe& recipe)
      : tables(expr::pack<float>(recipe.tables)),
        scale(prepare(recipe.scale, recipe)),
        finish(prepare(recipe.finish, recipe)) {
    for (const Recipe::Step& map : recipe.maps) maps.push_back(prepare(map, recipe));
    discs.reserve(recipe.spreads.size());
    for (const Spread& spread : recipe.spreads) discs.emplace_back(spread);
  }

  Executable<float> prepare(const Recipe::Step& step, const Recipe& recipe) const {
    return quickest<float>(step.routine, tables, recipe.textures, std::uint64_t{1} * recipe.width * recipe.height);
  }

  std::vector<float> tables;
  Executable<float> scale, finish;
  std::vector<Executable<float>> maps;
  std::vector<Disc> discs;
  std::optional<Denoised> denoised;
};

class Band {
 public:
  Band(const Recipe& recipe, const Tools& tools, Source histogram, int pixel_rows)
      : recipe_(recipe),
        tools_(tools),
        histogram_(histogram),
        columns_(static_cast<int>(histogram.width())),
        map_margin_(recipe.map_margin()),
        inset_(recipe.reach + map_margin_),
        machine_(tools.tables, recipe.textures),
        pitch_(((columns_ + 2 * inset_ + 2 * spare_lanes) / 16 + 1) * 16),
        plane_pitch_(pitch_ * cell_rows(pixel_rows) + 16),
        light_(4 * plane_pitch_),
        sheets_(recipe.sheets * plane_pitch_),
        row_(slot::count * pitch_),
        sums_(pitch_),
        hits_(pitch_ * (recipe.side | 1)) {}

  void develop(int first_pixel_row, int pixel_rows, Image& image) {
    top_ = recipe_.first_row + first_pixel_row * recipe_.side - map_margin_;
    rows_ = cell_rows(pixel_rows);
    if (tools_.discs.empty()) {
      for (int y = 0; y < rows_; ++y) {
        Planes planes = work_row();
        std::copy_n(light_row(y).begin(), 4, planes.begin());
        if (read_row(top_ + y, planes)) run(tools_.scale, planes, columns_);
      }
    } else {
      spread_light();
    }
    int spent = 0;
    for (std::size_t i = 0; i < tools_.maps.size(); ++i) map(tools_.maps[i], spent += recipe_.maps[i].margin);
    for (int y = 0; y < pixel_rows; ++y) {
      write_pixels(map_margin_ + y * recipe_.side,
                   &image.pixels[image.format.bytes() * image.width * (first_pixel_row + y)]);
    }
  }

 private:
  int cell_rows(int pixel_rows) const {
    return (pixel_rows - 1) * recipe_.side + static_cast<int>(recipe_.taps.size()) + 2 * map_margin_;
  }

  /// Light may be spread and read past the histogram's sides, so rows start some way in.
  Planes light_row(int y) {
    float* const first = &light_[y * pitch_ + inset_];
    return {first, first + plane_pitch_, first + 2 * plane_pitch_, first + 3 * plane_pitch_};
  }

  Planes work_row() {
    Planes planes{};
    for (std::size_t i = 0; i < planes.size(); ++i) planes[i] = &row_[i * pitch_];
    return planes;
  }

  void run(const Executable<float>& executable, const Planes& planes, std::size_t count) {
    machine_.run(executable, {.arrays = arrays_of(planes), .end = count});
  }

  void* const* arrays_of(const Planes& planes) {
    arrays_.assign(planes.begin(), planes.end());
    return arrays_.data();
  }

  /// For `count` cells of a row, `step` apart, with their places and their sheets.
  void run_among_sheets(const Executable<float>& executable, const Planes& planes, int x, int y, int step, int count) {
    auto* const columns = reinterpret_cast<std::int32_t*>(planes[slot::column]);
    for (int i = 0; i < count; ++i) columns[i] = recipe_.left + x + i * step;
    std::fill_n(reinterpret_cast<std::int32_t*>(planes[slot::row]), count, recipe_.top + top_ + y);
    const auto pitch = static_cast<std::ptrdiff_t>(pitch_);
    const Sheets sheets{sheets_.data(), static_cast<std::ptrdiff_t>(plane_pitch_), pitch, y * pitch + inset_ + x, step};
    arrays_of(planes);
    for (int sheet = 0; sheet < recipe_.sheets; ++sheet)
      arrays_.push_back(&sheets_[sheet * plane_pitch_ + sheets.first]);
    machine_.run(executable, {.arrays = arrays_.data(), .end = static_cast<std::size_t>(count), .sheets = &sheets});
  }

  bool read_row(int y, const Planes& planes) const {
    const int pooled =
        recipe_.pooled_rows > 0 ? film::pool_reach(recipe_.top + y, recipe_.pooled_rows, recipe_.denoises) : 0;
    if (tools_.denoised && pooled == 0) {
      tools_.denoised->unpack_row(y, columns_, planes.data());
      return true;
    }
    for (int x = 0; x < columns_ && recipe_.fold == Fold::maximum; ++x) {
      const Uint64* const ranks = histogram_(x, y).channels;
      planes[0][x] = static_cast<float>(depth_of(ranks[0]));
      for (int word = 0; word < 2; ++word) planes[1 + word][x] = static_cast<float>(cargo_of(ranks[word]));
      planes[3][x] = ranks[0] != 0 ? 1 : 0;
    }
    bool any = false;
    for (int x = 0; x < columns_ && recipe_.fold == Fold::sum; x += Layout::tile_side)
      any |=
          unpack_cells({&histogram_(x, y), std::min<std::size_t>(Layout::tile_side, columns_ - x)}, planes.data(), x);
    if (pooled > 0) pool(planes, pooled);
    return any || recipe_.fold == Fold::maximum;
  }

  /// Gives each cell the mean of those within `reach` in its row.
  void pool(const Planes& planes, int reach) const {
    const std::vector<float> taps(2 * reach + 1, 1.0F / static_cast<float>(2 * reach + 1));
    std::vector<float> padded(pitch_ + taps.size());
    for (int c = 0; c < 4; ++c) {
      std::copy_n(planes[c], columns_, &padded[reach]);
      filter_across(padded.data(), 1, taps, {planes[c], static_cast<std::size_t>(columns_)});
    }
  }

  /// Leaves out `margin` rows at the top and the bottom.
  void map(const Executable<float>& executable, int margin) {
    for (int y = margin; y < rows_ - margin; ++y) {
      Planes planes = work_row();
      std::copy_n(light_row(y).begin(), 4, planes.begin());
      run_among_sheets(executable, planes, 0, y, 1, columns_);
    }
  }

  /// Keeps the hits of the last few rows, each with empty cells on both sides. They stay in order, so that their sum
  /// rounds the same wherever the histogram starts.
  void remember_hits(int y) {
    const int side = recipe_.side | 1;
    std::shift_left(hits_.begin(), hits_.end(), static_cast<std::ptrdiff_t>(pitch_));
    float* const hits = &hits_[(side - 1) * pitch_ + side / 2];
    const bool inside = y >= 0 && y < static_cast<int>(histogram_.height());
    for (int x = 0; x < columns_; ++x) {
      hits[x] = inside ? static_cast<float>(static_cast<std::int64_t>(histogram_(x, y).channels[3])) : 0;
    }
  }

  void spread_light() {
    std::fill(light_.begin(), light_.end(), 0);
    const int half = recipe_.side / 2;
    const std::vector<float> ones(2 * half + 1, 1);
    const int first = std::max(top_ - recipe_.reach, 0);
    const int end = std::min(top_ + rows_ + recipe_.reach, static_cast<int>(histogram_.height()));
    const Planes source = work_row();
    for (int y = first - half; y < first + half; ++y) remember_hits(y);
    for (int y = first; y < end; ++y) {
      remember_hits(y + half);
      if (!read_row(y, source)) continue;
      filter_down(hits_.data(), pitch_, ones, {sums_.data(), columns_ + ones.size()});
      filter_across(sums_.data(), 1, ones, {source[slot::nearby_hits], static_cast<std::size_t>(columns_)});
      run(tools_.scale, source, columns_);
      spread_row(y - top_, source);
    }
  }

  void spread_row(int y, const Planes& source) {
    const auto* const levels = reinterpret_cast<const std::int32_t*>(source[slot::level]);
    float* const origin = light_row(0)[0];
    for (int x = 0; x < columns_; ++x) {
      if (source[slot::hits][x] == 0) continue;
      const Disc& disc = tools_.discs[levels[x]];
      const int first = std::max(-disc.reach(), -y), last = std::min(disc.reach(), rows_ - 1 - y);
      if (first > last) continue;
      const std::array light{source[0][x], source[1][x], source[2][x], source[3][x]};
      float* const centre = origin + (y + first) * pitch_ + x;
      if (disc.reach() == 0) {
        for (std::size_t c = 0; c < light.size(); ++c) centre[c * plane_pitch_] += light[c];
      } else {
        add_stamp({disc.rows(first, last), centre, pitch_, plane_pitch_}, light.data());
      }
    }
  }

  void write_pixels(int first_cell_row, std::uint8_t* bytes) {
    const Planes cells = light_row(first_cell_row), pixels = work_row();
    const auto width = static_cast<std::size_t>(recipe_.width);
    for (int c = 0; c < 4 && recipe_.filters; ++c) {
      filter_down(cells[c], pitch_, recipe_.taps, {sums_.data(), static_cast<std::size_t>(columns_)});
      filter_across(&sums_[recipe_.first_column], recipe_.side, recipe_.taps, {pixels[c], width});
    }
    const int overhang = (static_cast<int>(recipe_.taps.size()) - recipe_.side) / 2;
    run_among_sheets(tools_.finish, pixels, recipe_.first_column + overhang, first_cell_row + overhang, recipe_.side,
                     recipe_.width);
    const std::size_t channels = recipe_.format.channels();
    switch (recipe_.format.depth) {
      case Depth::eight: return interleave<std::uint8_t>(pixels, channels, width, bytes);
      case Depth::sixteen: return interleave<std::uint16_t>(pixels, channels, width, bytes);
      case Depth::linear: return interleave<std::uint32_t>(pixels, channels, width, bytes);
    }
  }

  const Recipe& recipe_;
  const Tools& tools_;
  Source histogram_;
  int columns_, map_margin_, inset_, top_ = 0, rows_ = 0;
  Machine<float> machine_;
  std::size_t pitch_, plane_pitch_;
  std::vector<float> light_, sheets_, row_, sums_, hits_;
  std::vector<void*> arrays_;
};

}  // namespace

Image develop(const Recipe& recipe, Source histogram, int threads) {
  Image image = recipe.blank_image();
  Tools tools(recipe);
  if (recipe.denoises) tools.denoised.emplace(recipe, histogram, threads);
  // Tall enough that the rows which neighbouring bands both need are the lesser part.
  const int cell_rows =
      std::max({32, 4 * (recipe.reach + recipe.map_margin()), 4 * static_cast<int>(recipe.taps.size())});
  const int band_rows = std::clamp(cell_rows / recipe.side, 1, recipe.height);
  std::vector<std::optional<Band>> bands(threads);
  parallel_for(threads, (recipe.height + band_rows - 1) / band_rows, [&](std::size_t index, int thread) {
    const FlushDenormals flush;
    if (!bands[thread]) bands[thread].emplace(recipe, tools, histogram, band_rows);
    const int first = static_cast<int>(index) * band_rows;
    bands[thread]->develop(first, std::min(band_rows, recipe.height - first), image);
  });
  return image;
}

}  // namespace flambeau::cpu
