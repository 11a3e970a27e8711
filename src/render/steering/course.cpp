#include "render/steering/course.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <numeric>
#include <set>

#include "backend/cpu/trial.hpp"
#include "flambeau/error.hpp"
#include "program/camera.hpp"
#include "render/steering/pilot.hpp"

namespace flambeau::render {
namespace {

/// A pilot can overrate the gain, and echoes cost a GPU more.
double paying_worth(const DeviceInfo& device) { return device.id == "cpu" ? 2 : 4; }
/// Steering is seldom worth more than this over the share of plain samples that fall in the frame.
constexpr double best_yield = 0.03;

/// In cells, as a program counts them. Samples beyond it stay heavy, so it has a margin that keeps their light out of
/// the picture, denoised or not.
Region frame_of(const Flame& flame, Region pixels) {
  constexpr int denoiser_reach = 8;
  const int side = cells_across(flame);
  Region frame = develop::window_around(pixels, side, std::max(develop::margin(flame), denoiser_reach * side));
  frame.x -= program::middle_cell(flame, flame.width);
  frame.y -= program::middle_cell(flame, flame.height);
  return frame;
}

/// For each pass, the one whose pilot it takes its guide from. In a blur, a layer's longest stretch serves the others.
std::vector<std::size_t> leaders_of(const Job& plain) {
  std::vector<std::size_t> by_size(plain.passes.size()), leaders(by_size.size()), found;
  std::iota(by_size.begin(), by_size.end(), 0);
  if (plain.layers.empty()) return by_size;
  std::ranges::stable_sort(by_size, std::greater(), [&](std::size_t i) { return plain.passes[i].run.orbits; });
  for (const std::size_t i : by_size) {
    const auto leader =
        std::ranges::find(found, plain.layers[i], [&](std::size_t other) { return plain.layers[other]; });
    leaders[i] = leader != found.end() ? *leader : found.emplace_back(i);
  }
  return leaders;
}

std::set<std::size_t> pilots_of(const Job& plain) {
  const std::vector<std::size_t> leaders = leaders_of(plain);
  return {leaders.begin(), leaders.end()};
}

bool can_steer(const Flame& flame, const Job& plain) {
  // A batch must fit in memory, and so must a number for each pair of xforms.
  constexpr std::int64_t longest = 1 << 18;
  constexpr std::size_t most_pilots = 16, most_xforms = 256;
  const auto is_small = [](const backend::Pass& pass) { return pass.program.xforms.size() <= most_xforms; };
  return !flame.solid && flame.orbits.length + flame.orbits.fuse <= longest && pilots_of(plain).size() <= most_pilots &&
         std::ranges::all_of(plain.passes, is_small);
}

}  // namespace

bool may_steer(const Flame& flame, const RenderOptions& options, const Job& plain, const Aim& aim,
               const DeviceInfo& device) {
  if (aim.imposed ? aim.imposed->worth == 0 : options.steer == Steer::off) return false;
  if (!can_steer(flame, plain)) {
    if (aim.imposed) throw Error("the samples so far are steered, and this flame cannot be");
    return false;
  }
  const auto is_crowded = [&, frame = frame_of(flame, aim.pixels)](const backend::Pass& pass) {
    constexpr int steps = 4096;
    // A blur's orbits each have their own moment.
    const std::size_t seen = cpu::places_in(frame, pass, steps, plain.layers.empty() ? 0 : pass.run.orbits).size();
    return static_cast<double>(seen) > steps * best_yield / paying_worth(device);
  };
  return aim.imposed || options.steer == Steer::on || std::ranges::none_of(plain.passes, is_crowded);
}

Course course_for(const Flame& flame, const RenderOptions& options, const Job& plain, const Aim& aim,
                  const DeviceInfo& device) {
  if (!may_steer(flame, options, plain, aim, device)) return {};
  const double wanted = aim.imposed || options.steer == Steer::on ? 0 : paying_worth(device);
  Course course;
  // The layers share a quality, so the one that gains least decides.
  std::optional<double> gain;
  double in_frame = 0;
  std::map<std::size_t, program::Guide> guides;
  for (const std::size_t pass : pilots_of(plain)) {
    Lesson lesson = learn(plain.passes[pass], frame_of(flame, aim.pixels), cells_across(flame));
    if (lesson.in_frame > 0) {
      if (lesson.gain < wanted * lesson.cost) return {};
      const double everywhere = lesson.is_crowded ? 1 : lesson.gain;
      gain = std::min(everywhere, gain.value_or(everywhere));
    }
    in_frame += std::max(lesson.in_frame, lesson.guide.hit_share);
    guides.emplace(pass, std::move(lesson.guide));
  }
  if (!gain && wanted > 0) return {};
  for (const std::size_t leader : leaders_of(plain)) course.guides.push_back(guides.at(leader));

  // Both are coarse, so that other processors' pilots agree and their checkpoints can be merged. With these bits the
  // frame's sums grow more slowly than an unzoomed picture's.
  const film::Steering found{
      static_cast<int>(std::bit_floor(static_cast<unsigned>(std::max(gain.value_or(1) / 2, 1.0)))),
      static_cast<int>(std::clamp<double>(-std::log2(16 * in_frame), 0, film::most_extra_bits))};
  course.steering = aim.imposed.value_or(found);
  return course;
}

}  // namespace flambeau::render
