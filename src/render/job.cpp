#include "render/job.hpp"

#include <algorithm>
#include <cmath>

#include "backend/cpu/underflow.hpp"
#include "variations/catalog.hpp"

namespace flambeau::render {
namespace {

bool has_double_only_variation(const std::vector<Xform>& xforms) {
  return std::any_of(xforms.begin(), xforms.end(), [](const Xform& xform) {
    return std::any_of(xform.variations.begin(), xform.variations.end(),
                       [](const Variation& v) { return variations::Catalog::builtin().at(v.name).double_only; });
  });
}

/// A float is enough while it has 16 values across the cell that is farthest from the origin.
bool needs_double(const Flame& flame, const develop::Extent& extent) {
  const double centre = std::max(std::abs(flame.camera.center_x), std::abs(flame.camera.center_y));
  const double farthest = centre + std::max(extent.columns, extent.rows) / 2.0 / extent.cells_per_unit;
  return std::max(farthest, 1.0) * extent.cells_per_unit > 0x1p19 ||
         std::any_of(flame.layers.begin(), flame.layers.end(), [](const Layer& layer) {
           return has_double_only_variation(layer.xforms) || has_double_only_variation(layer.finals);
         });
}

}  // namespace

Job::Job(const Flame& flame, const RenderOptions& options) : precision(options.precision) {
  flame.validate();
  const develop::Extent extent(flame);
  layout = backend::Layout(extent.columns, extent.rows);
  unit_hit_ = program::unit_hit(flame);

  const program::View view{extent.columns, extent.rows, extent.cells_per_unit, options.y_up};
  const double samples = flame.quality * std::exp2(2 * flame.camera.zoom) * flame.width * flame.height;
  for (std::size_t i = 0; i < flame.layers.size(); ++i) {
    const Layer& layer = flame.layers[i];
    if (layer.density <= 0) continue;
    const double wanted = std::max(std::ceil(samples * layer.density), 1.0);
    const double length = std::min(static_cast<double>(flame.orbits.length), wanted);
    const backend::Run run{.plot = options.plot,
                           .seed = backend::stream_start(options.seed, i),
                           .orbits = static_cast<std::uint64_t>(std::ceil(wanted / length)),
                           .length = static_cast<std::int64_t>(length),
                           .fuse = flame.orbits.fuse};
    passes.push_back({program::Program(flame, layer, view), run});
    total_density_ += layer.density;
  }
  if (precision == Precision::automatic) {
    const bool fine =
        !needs_double(flame, extent) && std::none_of(passes.begin(), passes.end(), cpu::underflows_in_single);
    precision = fine ? Precision::single : Precision::double_;
  }
  for (backend::Pass& pass : passes) pass.run.precision = precision;
}

std::uint64_t Job::iterations() const {
  std::uint64_t total = 0;
  for (const backend::Pass& pass : passes) total += pass.run.orbits * pass.run.length;
  return total;
}

develop::Exposure Job::exposure(std::uint64_t restarts) const {
  if (passes.empty()) return {1, unit_hit_};
  // flam3 and Fractorium try a bad step again, up to five times, without counting it.
  const auto total = static_cast<double>(iterations());
  return {std::max(total - static_cast<double>(restarts), total / 5) / total_density_, unit_hit_};
}

}  // namespace flambeau::render
