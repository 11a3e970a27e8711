#include "render/jobs/rehearsal.hpp"

#include <algorithm>
#include <cmath>

#include "flame/views.hpp"
#include "os/parallel.hpp"
#include "render/blur.hpp"
#include "variations/formula/weight.hpp"

namespace flambeau::jobs {
namespace {

struct Glance {
  Glance() = default;
  Glance(Flame flame, bool y_up)
      : camera(flame.camera), cells_per_unit(flambeau::cells_per_unit(flame)), width(flame.width) {
    flame.validate();
    formula::silence_idle({&flame, 1});
    const program::Schedule schedule{{-1, 1}};
    for (const Layer& layer : flame.layers) {
      if (layer.density > 0)
        programs.emplace_back(flame, layer, program::View(flame, {0, 0, flame.width, flame.height}, y_up), &schedule);
    }
  }

  bool has_code_of(const Glance& other) const {
    return std::ranges::equal(programs, other.programs, [](const program::Program& a, const program::Program& b) {
      return a.finish.code == b.finish.code &&
             std::ranges::equal(a.xforms, b.xforms, {}, &expr::Routine::code, &expr::Routine::code);
    });
  }

  /// Within a factor of two, and a picture's width.
  bool has_view_of(const Glance& other) const {
    const double apart = std::hypot(camera.center_x - other.camera.center_x, camera.center_y - other.camera.center_y);
    return std::abs(std::log2(cells_per_unit / other.cells_per_unit)) < 1 && apart * cells_per_unit < width;
  }

  Camera camera;
  double cells_per_unit = 1, width = 1;
  std::vector<program::Program> programs;
};

}  // namespace

Rehearsal::Rehearsal(const Timeline& timeline, std::span<const int> frames, const RenderOptions& options, int threads) {
  constexpr std::size_t most_glances = 2048, at_once = 128, most_telling = 48;
  const std::size_t count = std::min(frames.size(), most_glances);
  const auto frame_of = [&](std::size_t i) { return frames[count > 1 ? i * (frames.size() - 1) / (count - 1) : 0]; };
  std::vector<Glance> told;
  Glance last;
  for (std::size_t first = 0; first < count; first += at_once) {
    std::vector<Glance> glances(std::min(at_once, count - first));
    parallel_for(threads, glances.size(), [&](std::size_t i, int) {
      glances[i] = {timeline.frame(frame_of(first + i)), options.y_up};
    });
    for (std::size_t i = 0; i < glances.size(); last = std::move(glances[i++])) {
      const Glance& glance = glances[i];
      for (std::size_t layer = 0; layer < std::min(last.programs.size(), glance.programs.size()); ++layer)
        restless_->note(last.programs[layer], glance.programs[layer]);
      const auto is_alike = [&](const Glance& other) { return glance.has_view_of(other) && glance.has_code_of(other); };
      const bool ends_a_change = first + i + 1 == count && told.size() > 1;
      if (told.size() == most_telling || (!ends_a_change && std::ranges::any_of(told, is_alike))) continue;
      if (!told.empty()) telling_.push_back(frame_of(first + i));
      told.push_back(glance);
    }
  }
}

void Rehearsal::inform(RenderOptions& options) const {
  if (options.motion) options.motion = render::KnownMotion{std::move(options.motion), restless_};
}

void Rehearsal::play(PictureJob job, Renderer& renderer) {
  constexpr double few_samples = 1e6;
  Flame& flame = job.flame;
  flame.quality = std::min(flame.quality, few_samples / (samples_per_pixel(flame) * flame.width * flame.height));
  job.options.progress = {};
  job.options.stream = [](const Strip&) {};
  renderer.render(flame, job.options);
}

}  // namespace flambeau::jobs
