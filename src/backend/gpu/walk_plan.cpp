#include "backend/gpu/walk_plan.hpp"

#include <algorithm>
#include <bit>

#include "backend/gpu/arguments.hpp"
#include "backend/gpu/pace.hpp"

namespace flambeau::gpu {
namespace {

/// More than the counters and the padding in any kernel's shared structure.
constexpr std::size_t small_members = 384;
/// With fewer for each pocket, runs are so short that it is quicker to sort twice.
constexpr unsigned least_pocket_quads = 3;
/// An entry is a byte.
constexpr unsigned most_district_bins = 256;

}  // namespace

TrayPlan::TrayPlan(int block_threads, std::size_t room, bool is_wide, bool has_entries)
    : threads(block_threads),
      spill_limit(std::max(block_threads, 8)),
      slot_bytes((is_wide ? 8 : 4) + (has_entries ? 1 : 0)),
      keeps_entries(has_entries) {
  // Slots are counted in 16 bits, and so is every refusal, on past a pocket's end.
  constexpr std::size_t most_quads = 14'000;
  const std::size_t fixed = small_members + (spill_limit + threads) * std::size_t{is_wide ? 12U : 8U};
  quads = static_cast<unsigned>(std::min((room - std::min(fixed, room)) / slot_bytes / 4, most_quads) / 32 * 32);
  shared_bytes = fixed + 4 * slot_bytes * quads;
}

WalkPlan::WalkPlan(const backend::Pass& pass, backend::Layout layout, const Limits& limits)
    : precision(pass.run.precision),
      record(pass.program.record),
      shapes(pass.program),
      kept_words(pass.program.kept_stream().size() + 1 + pass.program.state.size()) {
  const auto lay_out = [&](int block_threads, std::size_t room, std::size_t share) {
    threads = block_threads;
    warp = std::min(threads, limits.lanes);
    const std::size_t exchanged_words = kept_words * threads;
    turns =
        plan_turns(pass, shapes, limits.lanes, exchanged_words * word_bytes(precision) <= room / share ? threads : 0);
    stage_rows(pass.program, room / share / 2);
    walk_shared_bytes = small_members + (staged_words + (turns.regroups ? exchanged_words : 0)) * word_bytes(precision);
  };
  lay_out(limits.threads, limits.shared_bytes, 3);
  binned = is_binned(pass) && try_bins(pass, layout, limits);
  if (binned) return;
  // Two blocks to a multiprocessor fill each other's pauses.
  constexpr int most_threads = 512;
  districts = 1;
  walk_tray = {};
  lay_out(std::min(limits.threads, most_threads), limits.shared_bytes, 2);
}

WalkPlan WalkPlan::for_echoes(const program::Program& program) const {
  constexpr std::size_t room = 2048;
  WalkPlan plan = *this;
  plan.stage_rows(program, room);
  return plan;
}

void WalkPlan::stage_rows(const program::Program& program, std::size_t room) {
  std::size_t constants = shapes.common_constants;
  for (const Shape& shape : shapes.all) {
    if (shape.xforms.size() > 1) constants = std::max(constants, shape.sources.size());
  }
  // An odd length puts the same constant of different xforms in different banks. Where a warp reads few rows, an odd
  // number of wide loads does so too.
  constexpr std::size_t wide_load_bytes = 16, rows_side_by_side = 8;
  const bool reads_few = turns.regroups || program.xforms.size() <= rows_side_by_side;
  const std::size_t unit = constants > 0 && reads_few ? wide_load_bytes / word_bytes(precision) : 1;
  row_words = program.xforms.size() > 1 ? (divide_up(1 + constants, unit) | 1) * unit : 0;

  const std::size_t most_staged = room / word_bytes(precision), all_rows = row_words * program.xforms.size();
  stages_rows = all_rows > 0 && all_rows <= most_staged;
  stages_choice = stages_rows && all_rows + program.choice_words <= most_staged;
  staged_words = (stages_rows ? all_rows : 0) + (stages_choice ? program.choice_words : 0);
}

bool WalkPlan::try_bins(const backend::Pass& pass, backend::Layout layout, const Limits& limits) {
  const bool is_asked = pass.run.plot == Plot::binned;
  if (!is_asked && !limits.gains_by_bins) return false;

  const auto held_bytes = [this] { return small_members + (4 * sizeof(unsigned) << held_bits); };
  while (held_bytes() > limits.shared_bytes) --held_bits;
  bins = static_cast<unsigned>((layout.size() - 1) >> held_bits) + 1;
  const std::size_t fitting_lights = std::bit_floor((limits.shared_bytes - held_bytes()) / sizeof(PackedLight));
  if (pass.program.lights.size() <= fitting_lights) staged_lights = std::min(fitting_lights, program::most_lights);
  add_threads = limits.threads;
  add_shared_bytes = held_bytes() + staged_lights * sizeof(PackedLight);

  const std::size_t room = limits.shared_bytes - walk_shared_bytes;
  walk_tray = TrayPlan(threads, room, is_wide(), false);
  if (walk_tray.quads < least_pocket_quads * bins) {
    const auto balanced = static_cast<unsigned>(std::bit_ceil(divide_up(bins, most_district_bins)));
    constexpr unsigned fewest_districts = 64;
    walk_tray = TrayPlan(threads, room, is_wide(), true);
    sort_tray = TrayPlan(limits.threads, limits.shared_bytes, is_wide(), false);
    districts = std::max({balanced, std::min(fewest_districts, std::bit_floor(walk_tray.quads / 8)), 2U});
    if (walk_tray.quads < 3 * districts || sort_tray.quads < 3 * sort_pockets()) return false;
  }
  walk_shared_bytes += walk_tray.shared_bytes;
  // A block's first few batches are far from full.
  constexpr std::size_t fewest_batches = 4;
  return is_asked || fewest_batches * limits.multiprocessors * log_bytes_per_batch() <= pass.run.spare_bytes;
}

std::size_t WalkPlan::log_bytes_per_batch() const {
  const std::size_t first = walk_tray.batch_bytes(walk_pockets());
  if (districts == 1) return first;
  return first + sort_tray.batch_bytes(sort_pockets()) * walk_tray.quads / sort_tray.quads * 5 / 4;
}

}  // namespace flambeau::gpu
