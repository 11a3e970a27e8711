#include "backend/gpu/walk.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "backend/gpu/modules.hpp"
#include "backend/gpu/waves.hpp"

namespace flambeau::gpu {

Walk::Walk(const backend::Pass& pass, backend::Layout layout, const Limits& limits, Queue& queue)
    : pass_(pass), plan_(pass, layout, limits) {
  const Dialect& dialect = queue.traits().dialect;
  Source source = walk_module(dialect, pass.program, plan_);
  words_ = std::move(source.words);
  kernel_ = queue.kernel(source.text, "walk", {plan_.threads, 1, plan_.walk_shared_bytes});
  if (pass.program.is_steered()) {
    const std::string text = echo_module(dialect, pass.program, plan_);
    echo_kernels_ = {queue.kernel(text, "shelve_pasts", {plan_.shelving_threads()}),
                     queue.kernel(text, "play_echoes", {plan_.echo_threads()})};
  }
  if (!plan_.binned) return;
  log_kernels_.add =
      queue.kernel(add_module(dialect, plan_), "add_bins", {plan_.add_threads, 1, plan_.add_shared_bytes});
  if (plan_.districts == 1) return;
  log_kernels_.sort = queue.kernel(sort_module(dialect, plan_), "sort_district",
                                   {plan_.sort_tray.threads, 1, plan_.sort_tray.shared_bytes});
}

std::vector<std::string> Walk::texts(const backend::Pass& pass, backend::Layout layout, const Limits& limits,
                                     const Dialect& dialect) {
  const WalkPlan plan(pass, layout, limits);
  std::vector texts{walk_module(dialect, pass.program, plan).text};
  if (pass.program.is_steered()) texts.push_back(echo_module(dialect, pass.program, plan));
  if (plan.binned) texts.push_back(add_module(dialect, plan));
  if (plan.districts > 1) texts.push_back(sort_module(dialect, plan));
  return texts;
}

std::size_t Walk::spare_bytes(Workspace& workspace) const {
  const Scratch& scratch = workspace.scratch;
  const std::size_t reused = scratch.first_log.bytes() + scratch.second_log.bytes() + scratch.pasts.bytes +
                             scratch.notes.bytes + scratch.shelved.bytes;
  const std::size_t all =
      std::min(workspace.queue.spare_bytes(workspace.histogram.bytes(), reused), pass_.run.spare_bytes);
  return plan_.binned && pass_.program.is_steered() ? all / 2 : all;
}

std::size_t Walk::affordable_batches(Workspace& workspace) const {
  // Each draining touches the whole histogram, so a log many times its size makes that cheap. Quads are counted in 32
  // bits.
  const std::size_t useful = std::clamp<std::size_t>(16 * workspace.histogram.bytes(), 1ULL << 30, 24ULL << 30);
  return std::min(useful, spare_bytes(workspace)) / plan_.log_bytes_per_batch();
}

backend::Tally Walk::play(Workspace& workspace) const {
  Queue& queue = workspace.queue;
  Scratch& scratch = workspace.scratch;
  const bool is_steered = pass_.program.is_steered();
  const backend::Run run = is_steered ? Echoes::whole_batches(pass_) : pass_.run;
  Blocks blocks = queue.blocks_of(kernel_);
  const std::size_t affordable = plan_.binned ? affordable_batches(workspace) : 0;
  if (plan_.binned) blocks.most = std::clamp<std::uint64_t>(affordable / 4, 1, blocks.most);
  blocks.most = Waves(run, blocks).blocks();

  const std::vector<PackedLight> lights = packed(pass_.program.lights);
  const Arguments canvas{workspace.histogram.arguments(), queue.store(scratch.lights, lights),
                         static_cast<unsigned>(lights.size())};
  const Arguments words = workspace.load(words_, run.precision, pass_.program.textures);
  const Arguments orbits{words, queue.reserve(scratch.walkers, plan_.saved_bytes() * blocks.most * plan_.threads),
                         queue.store(scratch.tallies, std::array<backend::Tally, 1>{})};
  std::optional<DeviceLog> log;
  if (plan_.binned) {
    // Batches are mostly three quarters full, and a block begins and ends each launch with a few that are not.
    const std::uint64_t wanted = run.orbits * run.length / (5 * plan_.walk_tray.quads / 2) + 12 * blocks.most;
    const std::uint64_t all = std::max(std::min<std::uint64_t>(wanted, affordable), 2 * blocks.most);
    log.emplace(plan_, log_kernels_, static_cast<unsigned>(all - blocks.most), static_cast<unsigned>(blocks.most),
                canvas, workspace);
  }
  const auto walk = [&](const backend::Run& some, const Arguments& legacy) {
    Waves(some, blocks).play(log ? &*log : nullptr, [&](const Stretch& stretch) {
      return queue.timed(kernel_, stretch.blocks,
                         {canvas, orbits, stretch, log ? log->arguments() : DeviceLog::none(), legacy});
    });
  };
  if (is_steered) {
    Echoes(pass_, echo_kernels_, {canvas, words}, workspace, spare_bytes(workspace))
        .play(blocks.most * blocks.threads, walk);
  } else {
    walk(run, {});
  }
  return queue.download<backend::Tally>(scratch.tallies, 1).front();
}

}  // namespace flambeau::gpu
