#include "breed/framing.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "backend/cpu/denormals.hpp"
#include "backend/cpu/group.hpp"
#include "flambeau/breed.hpp"
#include "flambeau/edit.hpp"
#include "flame/views.hpp"

namespace flambeau::breed {
namespace {

using Cloud = std::array<std::vector<double>, 2>;

/// The columns and rows of some plotted samples.
Cloud cloud_of(Flame flame, double cells_per_unit) {
  constexpr std::size_t orbits = 128;
  constexpr int unplotted = 120, plotted = 256, stride = 4, farthest = 1 << 30;
  flame.width = flame.height = 2;
  flame.supersample = 1;
  // Depth blur alone can make a flame one that is seen in 3D.
  flame.bokeh = {.scale = 0};
  if (flame.camera.rule == Camera::Rule::flam3) flame.camera.depth_blur = 0;
  flame.antialias = {};
  flame.filter = {};
  flame.stereo = {};
  flame.camera.projection = Camera::Projection::flat;
  program::View view(flame, {0, 0, 2, 2});
  view.cells_per_unit = cells_per_unit;
  Cloud cloud;
  for (const Layer& layer : flame.layers) {
    if (layer.density == 0 || layer.weight == 0) continue;
    const program::Program program(flame, layer, view);
    const cpu::Executables<double> code(program);
    cpu::Group<double> group(code, program.slots, orbits);
    const cpu::FlushDenormals flush;
    group.start(0, 0, orbits);
    for (int step = -unplotted; step < plotted; ++step) {
      group.step();
      if (step < 0 || step % stride != 0) continue;
      for (std::size_t i = 0; i < orbits; ++i) {
        const std::int32_t shade = group.integers(cpu::slot::shade)[i];
        const double column = group.integers(cpu::slot::column)[i], row = group.integers(cpu::slot::row)[i];
        if (shade < 0 || shade % 256 == 0 || std::max(std::abs(column), std::abs(row)) > farthest) continue;
        cloud[0].push_back(column);
        cloud[1].push_back(row);
      }
    }
  }
  return cloud;
}

/// The column, and the row, in which `cloud_of` finds the camera's centre.
double central_cell() {
  static const double cell = cloud_of({.layers = {{.xforms = {{}}, .palette = {{{1, 1, 1}}}}}}, 1)[0].at(0);
  return cell;
}

struct Extent {
  double middle, length;
};

/// Nearly all of a flame that has an edge, and the core of one that thins out for ever.
Extent extent_of(std::vector<double>& values) {
  const auto quantile = [&](double share) {
    const auto place = values.begin() + std::lround(share * static_cast<double>(values.size() - 1));
    std::nth_element(values.begin(), place, values.end());
    return *place;
  };
  const double core_low = quantile(0.1), core_high = quantile(0.9), first = quantile(0.003), last = quantile(0.997);
  const double core = core_high - core_low;
  const bool has_edge = last - first < 3.5 * core || core < 2;
  const double low = has_edge ? first : std::max(first, core_low - core / 6);
  const double high = has_edge ? last : std::min(last, core_high + core / 6);
  return {(low + high) / 2 - central_cell(), high - low};
}

}  // namespace

std::optional<Camera> framing(const Flame& flame) {
  constexpr double fill = 0.92, fewest_cells = 200, magnification = 4096;
  Flame probe = flame;
  Camera& camera = probe.camera;
  camera.center_x = camera.center_y = 0;
  for (const double cells_per_unit : {magnification, magnification * magnification}) {
    Cloud cloud = cloud_of(probe, cells_per_unit);
    if (cloud[0].empty()) break;
    const Extent across = extent_of(cloud[0]), down = extent_of(cloud[1]);
    const bool turns_first = camera.rule == Camera::Rule::jwildfire && is_3d(flame);
    const double angle = (turns_first ? 0 : camera.rotate) * std::numbers::pi / 180, cosine = std::cos(angle),
                 sine = std::sin(angle);
    camera.center_x += (cosine * across.middle + sine * down.middle) / cells_per_unit;
    camera.center_y += (cosine * down.middle - sine * across.middle) / cells_per_unit;
    if (std::max(across.length, down.length) < fewest_cells) continue;
    const double cells_per_pixel = std::max(across.length / Views(flame).width, down.length / Views(flame).height);
    camera.scale = fill * cells_per_unit / cells_per_pixel / std::exp2(camera.zoom);
    return camera;
  }
  return std::nullopt;
}

}  // namespace flambeau::breed

void flambeau::auto_frame(Flame& flame) {
  flame.validate();
  const std::optional<Camera> framed = breed::framing(posed(flame));
  if (!framed) return;
  flame.camera.center_x = framed->center_x;
  flame.camera.center_y = framed->center_y;
  flame.camera.scale = framed->scale;
  // These would take the frame away again.
  std::erase_if(flame.tracks,
                [](const Track& track) { return track.path == "scale" || track.path.starts_with("center_"); });
}
