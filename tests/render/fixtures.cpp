#include "render/fixtures.hpp"

#include <cmath>
#include <cstring>
#include <map>

#include "backend/gpu/opencl/device.hpp"
#include "flambeau/error.hpp"
#include "render/devices.hpp"
#include "render/job.hpp"
#include "support/system.hpp"
#include "variations/catalog.hpp"

namespace flambeau::testing {

Flame flame_of(std::vector<Xform> xforms) {
  Flame flame;
  flame.width = 64;
  flame.height = 48;
  flame.camera.scale = 16;
  flame.orbits.length = 200;
  flame.layers = {{.xforms = std::move(xforms), .palette = {{{1, 0, 0}, {0, 0, 1}}}}};
  return flame;
}

Xform dot_at(double x, double y, double color) {
  return {.affine = {0, 0, 0, 0, x, y}, .variations = {{}}, .color = color, .color_speed = 1};
}

Flame busy_flame() {
  Flame flame = flame_of({
      {.affine = {0.5, 0.2, -0.2, 0.5, 0.6, 0}, .variations = {{}}, .xaos = {1, 0, 2}},
      {.affine = {0.6, 0, 0, 0.6, -0.5, 0.3}, .variations = {{}}, .color = 1, .opacity = 0.4},
      {.variations = {{"julian", 1, {{"power", 3}}}}, .color = 0.3},
      {.weight = 0.5,
       .affine = {1, 0, 0, 1, 0.2, 0.1},
       .variations = {{"spherical", 0.4}, {"disc", 0.3}},
       .color = 0.7},
      {.weight = 0.1, .variations = {{"crackle", 0.5}}, .color = 0.5},
  });
  flame.layers[0].finals = {{.variations = {{"linear", 0.9}, {"swirl", 0.1}}, .color_speed = 0}};
  flame.resize(200, 150);
  flame.quality = 20;
  flame.supersample = 2;
  flame.estimator.radius = 3;
  return flame;
}

Flame tall_flame() {
  Flame flame = busy_flame();
  flame.width = 60;
  flame.height = 200;
  flame.camera.rotate = 25;
  return flame;
}

namespace {

/// Every channel of every pixel, from 0 to about 1.
std::vector<double> values_of(const Image& image) {
  const auto scaled = [&](auto level, double full) {
    std::vector<double> values;
    for (std::size_t i = 0; i < image.pixels.size(); i += sizeof level) {
      std::memcpy(&level, &image.pixels[i], sizeof level);
      values.push_back(level / full);
    }
    return values;
  };
  if (image.format.depth == Depth::linear) return scaled(0.0F, 1);
  return image.format.depth == Depth::eight ? scaled(std::uint8_t{}, 255) : scaled(std::uint16_t{}, 65535);
}

}  // namespace

double levels_apart(const Image& a, const Image& b) {
  const std::vector<double> one = values_of(a), other = values_of(b);
  double squares = 0;
  for (std::size_t i = 0; i < one.size(); ++i) squares += std::pow(one[i] - other.at(i), 2);
  return 255 * std::sqrt(squares / static_cast<double>(one.size()));
}

Image cut(const Image& image, Region region) {
  Image part{region.width, region.height, {}, {}, image.format};
  for (int y = region.y; y < region.y + region.height; ++y) {
    const std::uint8_t* const row = &image.pixels[(y * image.width + region.x) * image.format.bytes()];
    part.pixels.insert(part.pixels.end(), row, row + region.width * image.format.bytes());
  }
  return part;
}

std::vector<Flame> flames_of_all_variations() {
  constexpr std::size_t xforms_in_each = 16;
  std::vector<Flame> flames;
  for (const variations::Definition& definition : variations::Catalog::builtin().all()) {
    if (definition.name.starts_with("test_") || test::cannot_draw(definition.name)) continue;
    if (flames.empty() || flames.back().layers[0].xforms.size() == xforms_in_each) {
      flames.push_back(flame_of({}));
      flames.back().camera.pitch = 0.5;
    }
    flames.back().name += definition.name + " ";
    flames.back().layers[0].xforms.push_back(
        {.affine = {0.9, 0.2, -0.3, 0.8, 0.13, -0.21}, .variations = {{definition.name, 0.7}}});
  }
  return flames;
}

double Counted::total(int channel) const {
  double sum = 0;
  for (const backend::Cell& cell : cells) sum += static_cast<double>(cell.channels[channel]);
  return sum;
}

bool Counted::same_cells(const Counted& other) const {
  return cells.size() == other.cells.size() &&
         std::memcmp(cells.data(), other.cells.data(), cells.size() * sizeof(cells[0])) == 0;
}

std::vector<backend::Cell> cells_of(backend::Device& device, backend::Layout layout) {
  std::vector<backend::Cell> cells(layout.size());
  device.read(0, cells);
  return cells;
}

Counted count(backend::Device& device, const Flame& flame, const RenderOptions& options) {
  const render::Job job(flame, options);
  device.clear(job.layout);
  backend::Tally total{};
  for (const backend::Pass& pass : job.passes) {
    const backend::Tally tally = device.iterate(pass);
    total = {total.plotted + tally.plotted, total.restarts + tally.restarts};
  }
  return {job.layout, cells_of(device, job.layout), total, job.iterations()};
}

void OnDevice::SetUp() {
  // Opened once, because a GPU takes a while to start; and never closed, because its driver may go first at exit.
  static auto& opened = *new std::map<std::string, std::shared_ptr<backend::Device>>;
  try {
    if (!opened[GetParam()]) opened[GetParam()] = render::open_device(GetParam(), 0);
  } catch (const Error& error) {
    GTEST_SKIP() << error.what();
  }
  device = opened[GetParam()];
}

bool OnDevice::emulates_a_gpu() const { return GetParam() == "opencl" && opencl::gpus().empty(); }

Image draw(backend::Device& device, const Flame& flame, const RenderOptions& options) {
  const Counted counted = count(device, flame, options);
  return device.develop(develop::Recipe(
      flame, render::Job(flame, options).exposure({counted.iterations, counted.tally.restarts}), options.format));
}

}  // namespace flambeau::testing
