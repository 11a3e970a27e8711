#include "backend/cpu/denoise.hpp"

#include <algorithm>

#include "backend/cpu/convolve.hpp"
#include "backend/cpu/denormals.hpp"
#include "os/parallel.hpp"

namespace flambeau::cpu {
namespace {

using namespace develop::denoise;
using develop::denoise::Stage;
using Source = gpukit::TiledView<const backend::Cell, backend::tile_bits>;

void gather_pixel(const Stage& stage, float* arena, int x, int y, const develop::Recipe& recipe, Source histogram) {
  const int left = x * recipe.side + stage.across - recipe.left, top = y * recipe.side + stage.down - recipe.top;
  const int right = std::min(left + stage.side, static_cast<int>(histogram.width()));
  const int bottom = std::min(top + stage.side, static_cast<int>(histogram.height()));
  float sums[4]{};
  for (int row = std::max(top, 0); row < bottom; ++row) {
    for (int column = std::max(left, 0); column < right; ++column) {
      const backend::Cell& cell = histogram(column, row);
      for (int c = 0; c < 4; ++c) sums[c] += static_cast<float>(static_cast<std::int64_t>(cell.channels[c]));
    }
  }
  for (int c = 0; c < 4; ++c) pixel_in(arena, stage.to, x, y)[c] = sums[c] / recipe.one_sample;
}

void run(const Stage& stage, float* arena, const develop::Recipe& recipe, Source histogram, const Target& target,
         float* cells) {
  const auto each = [&](const auto& work) {
    for (int y = stage.to.top; y < stage.to.top + stage.to.height; ++y) {
      for (int x = stage.to.left; x < stage.to.left + stage.to.width; ++x) work(x, y);
    }
  };
  switch (stage.kind) {
    case stage_gather: return each([&](int x, int y) { gather_pixel(stage, arena, x, y, recipe, histogram); });
    case stage_describe: return each([&](int x, int y) { describe_pixel(&stage, arena, x, y); });
    case stage_convolve: return convolve(stage, arena);
    case stage_weigh: return each([&](int x, int y) { weigh_pixel(&stage, arena, x, y); });
    case stage_smooth: return each([&](int x, int y) { smooth_pixel(&stage, arena, x, y); });
    default: return each([&](int x, int y) { deliver_pixel(&stage, arena, x, y, target, cells); });
  }
}

}  // namespace

Denoised::Denoised(const develop::Recipe& recipe, Source histogram, int threads)
    : cells_(recipe.cells_read()), sums_(std::size_t{4} * cells_.width * cells_.height) {
  const Job job(recipe, cells_, cells_.x, cells_.width, 256, 192);
  std::vector<std::vector<float>> arenas(threads);
  parallel_for(threads, job.tiles.size(), [&](std::size_t tile, int thread) {
    const FlushDenormals flush;
    const Plan plan(job.tiles[tile], recipe.side);
    std::vector<float>& arena = arenas[thread];
    if (arena.size() < plan.arena_floats) arena.resize(plan.arena_floats);
    for (const Stage& stage : plan.stages) {
      if (recipe.between) recipe.between();
      run(stage, arena.data(), recipe, histogram, job.target, sums_.data());
    }
  });
}

void Denoised::unpack_row(int y, int columns, float* const* planes) const {
  const float* const row = &sums_[std::size_t{4} * cells_.width * (y - cells_.y)];
  for (int c = 0; c < 4; ++c) {
    std::fill_n(planes[c], columns, 0);
    for (int x = 0; x < cells_.width; ++x) planes[c][cells_.x + x] = row[4 * x + c];
  }
}

}  // namespace flambeau::cpu
