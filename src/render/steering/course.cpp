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

/// A steered step takes four times as long as a plain one on a CPU and tens of times on a GPU, and a pilot overrates
/// the poorer guides.
double paying_worth(const DeviceInfo& device) { return device.id == "cpu" ? 16 : 128; }
/// A guide is seldom worth more than this over the share of plain samples that fall in the frame.
constexpr double best_yield = 0.3;

/// In cells, as a program counts them.
Region frame_of(const Flame& flame, Region pixels) {
  Region frame = develop::window_around(pixels, cells_across(flame), 0);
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
    const auto leader = std::ranges::find_if(found, [&](std::size_t other) {
      return plain.layers[other] == plain.layers[i] &&
             share_guides(plain.passes[other].program, plain.passes[i].program);
    });
    leaders[i] = leader != found.end() ? *leader : found.emplace_back(i);
  }
  return leaders;
}

std::set<std::size_t> pilots_of(const Job& plain) {
  const std::vector<std::size_t> leaders = leaders_of(plain);
  return {leaders.begin(), leaders.end()};
}

bool can_steer(const Flame& flame, const Job& plain) {
  // A short orbit is mostly fuse and spare steps, and a float must count those of a long one.
  constexpr std::int64_t shortest = 256, longest = 1 << 21;
  constexpr std::size_t most_pilots = 16;
  const auto is_small = [](const backend::Pass& pass) {
    return pass.program.xforms.size() <= program::Moves::most_xforms;
  };
  return !flame.solid && flame.orbits.length >= shortest && flame.orbits.length + flame.orbits.fuse <= longest &&
         pilots_of(plain).size() <= most_pilots && std::ranges::all_of(plain.passes, is_small);
}

}  // namespace

bool may_steer(const Flame& flame, const RenderOptions& options, const Job& plain, const Aim& aim,
               const DeviceInfo& device) {
  if (aim.imposed ? aim.imposed->worth == 0 : options.steer == Steer::off) return false;
  if (!can_steer(flame, plain)) {
    if (aim.imposed) throw Error("the samples so far are steered, and this flame cannot be");
    return false;
  }
  const auto is_crowded = [&](std::size_t pass) {
    return cpu::share_in(frame_of(flame, aim.pixels), plain.passes[pass]) > best_yield / paying_worth(device);
  };
  return aim.imposed || options.steer == Steer::on || std::ranges::none_of(pilots_of(plain), is_crowded);
}

Course course_for(const Flame& flame, const RenderOptions& options, const Job& plain, const Aim& aim,
                  const DeviceInfo& device) {
  if (!may_steer(flame, options, plain, aim, device)) return {};
  const double wanted = aim.imposed || options.steer == Steer::on ? 0 : paying_worth(device);
  Course course;
  // The layers share a quality, so the one that gains least decides.
  std::optional<double> worth;
  double in_frame = 0;
  std::map<std::size_t, program::Guide> guides;
  for (const std::size_t pass : pilots_of(plain)) {
    Lesson lesson = learn(plain.passes[pass], frame_of(flame, aim.pixels), wanted);
    if (lesson.in_frame > 0) worth = std::min(lesson.worth, worth.value_or(lesson.worth));
    if (worth.value_or(wanted) < wanted) return {};
    in_frame += lesson.in_frame;
    guides.emplace(pass, std::move(lesson.guide));
  }
  if (worth.value_or(0) < wanted) return {};
  for (const std::size_t leader : leaders_of(plain)) course.guides.push_back(guides.at(leader));

  // Both are coarse, so that other processors' pilots agree and their checkpoints can be merged. With these bits the
  // frame's sums grow as fast as an unzoomed picture's.
  constexpr double most_worth = 1 << 20, most_bits = 20;
  const film::Steering found{
      static_cast<int>(std::bit_floor(static_cast<unsigned>(std::clamp(worth.value_or(1), 1.0, most_worth)))),
      in_frame > 0 ? static_cast<int>(std::clamp(-std::log2(in_frame), 0.0, most_bits)) : 0};
  course.steering = aim.imposed.value_or(found);
  return course;
}

}  // namespace flambeau::render
