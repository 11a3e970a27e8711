#include "backend/cuda/walk_plan.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "backend/cuda/arguments.hpp"

namespace flambeau::cuda {
namespace {

int TUNE(const char* name, int value) {
  const char* v = std::getenv(name);
  return v ? std::atoi(v) : value;
}

using expr::Op;
using program::Program;

constexpr int warp = 32;

std::vector<std::vector<std::size_t>> group_by_code(const Program& program) {
  std::vector<std::vector<std::size_t>> shapes;
  for (std::size_t xform = 0; xform < program.xforms.size(); ++xform) {
    const auto same = std::find_if(shapes.begin(), shapes.end(), [&](const auto& shape) {
      return program.xforms[shape.front()].code == program.xforms[xform].code;
    });
    (same == shapes.end() ? shapes.emplace_back() : *same).push_back(xform);
  }
  return shapes;
}

/// Roughly how many instructions the code takes.
double cost(const expr::Code& code, Precision precision) {
  const double function_cost = precision == Precision::double_ ? 4 : 1;
  double total = 0;
  for (const expr::Instruction& instruction : code) {
    switch (instruction.op) {
      case Op::literal:
      case Op::constant:
      case Op::input:
      case Op::output:
      case Op::negate:
      case Op::abs: break;
      case Op::random:
      case Op::lookup: total += 6; break;
      case Op::divide:
      case Op::sqrt:
      case Op::exp:
      case Op::log: total += 4 * function_cost; break;
      case Op::sin:
      case Op::cos: total += 8 * function_cost; break;
      case Op::atan2:
      case Op::pow: total += 20 * function_cost; break;
      default: total += 1;
    }
  }
  return total;
}

/// A warp runs every shape that any of its walkers chose. Regrouped, it runs its share of each, and a little more
/// where two shapes meet.
bool regrouping_pays(const Program& program, const WalkPlan& plan) {
  constexpr double block = 512, overhead = 100;
  double divergent = 0, regrouped = overhead;
  for (const std::vector<std::size_t>& shape : plan.shapes) {
    double share = 0;
    for (const std::size_t xform : shape) share += program.visits[xform];
    const auto chance_among = [&](double walkers) { return 1 - std::pow(1 - std::min(share, 1.0), walkers); };
    const double instructions = cost(program.xforms[shape.front()].code, plan.precision);
    divergent += instructions * chance_among(warp);
    regrouped += instructions * (share + chance_among(block) * warp / block);
  }
  if (std::getenv("FB_SHOW"))
    std::fprintf(stderr, "divergent %.0f regrouped %.0f shapes %zu\n", divergent, regrouped, plan.shapes.size());
  return regrouped < divergent;
}

}  // namespace

WalkPlan::WalkPlan(const backend::Pass& pass, Layout layout, const gpukit::cuda::DeviceInfo& device)
    : precision(pass.run.precision), shapes(group_by_code(pass.program)), kept_words_(3 + pass.program.state.size()) {
  const Program& program = pass.program;
  for (const std::vector<std::size_t>& shape : shapes) {
    const std::size_t constants = shape.size() > 1 ? program.xforms[shape.front()].constants.size() : 0;
    // An odd length puts the same constant of different xforms in different banks.
    if (program.xforms.size() > 1) row_words = std::max(row_words, (1 + constants) | 1);
  }
  const std::size_t most_staged = device.shared_memory_per_multiprocessor / 8 / word_bytes(precision);
  const std::size_t all_rows = row_words * program.xforms.size();
  stages_rows = all_rows > 0 && all_rows <= most_staged;
  stages_choice = stages_rows && all_rows + program.choice_words <= most_staged;
  staged_words = (stages_rows ? all_rows : 0) + (stages_choice ? program.choice_words : 0);
  regroups = TUNE("FB_REGROUP", regrouping_pays(program, *this)) &&
             kept_words_ * word_bytes(precision) * 1024 <= device.shared_memory_per_block / 3;

  while (add_shared_bytes() > device.shared_memory_per_block) --held_bits;
  bins = static_cast<unsigned>((layout.size() - 1) >> held_bits) + 1;
  binned = pass.run.plot != Plot::direct && bins < 0xFFFF;
  if (TUNE("FB_THREADS", 0)) {
    fit_block(TUNE("FB_THREADS", 0), TUNE("FB_BLOCKS", 1), 2, device);
    return;
  }
  // Two blocks hide each other's barriers; one makes longer runs, which many bins need.
  binned = binned && ((bins <= 2048 && fit_block(512, 2, 16, device)) || fit_block(1024, 1, 4, device));
  if (!binned) fit_block(512, 2, 2, device);
}

std::size_t WalkPlan::add_shared_bytes() const {
  return 4 * ((std::size_t{1} << held_bits) + plane_gap) * sizeof(unsigned) +
         program::most_lights * sizeof(PackedLight);
}

bool WalkPlan::fit_block(int block_threads, int blocks, int least_steps, const gpukit::cuda::DeviceInfo& device) {
  constexpr std::size_t small_members = 512, reserved_by_driver = 1024, staged_sample = 6;
  const std::size_t room =
      std::min(device.shared_memory_per_block, device.shared_memory_per_multiprocessor / blocks - reserved_by_driver);
  threads = block_threads;
  blocks_per_multiprocessor = blocks;
  // A thread sorts its samples from registers, which limits the steps.
  for (steps = TUNE("FB_STEPS", 32);; steps -= 2) {
    const std::size_t words = staged_words + (regroups ? kept_words_ * threads : 0);
    fixed_shared_bytes = small_members + words * word_bytes(precision) + (binned ? staged_sample * threads * steps : 0);
    if (walk_shared_bytes() <= room) return true;
    if (steps <= least_steps) return false;
  }
}

}  // namespace flambeau::cuda
