// Orbits run in waves of as many as the device holds at once, and a wave in launches short enough for a desktop's
// watchdog.

#include "backend/cuda/walk.hpp"

#include <algorithm>
#include <optional>

#include "backend/cuda/sample_log.hpp"

namespace flambeau::cuda {
namespace {

using gpukit::cuda::Buffer;

constexpr double seconds_per_launch = 0.05;
constexpr std::uint64_t first_rounds = 4, most_rounds = 4096;

std::uint64_t divide_up(std::uint64_t a, std::uint64_t b) { return (a + b - 1) / b; }

std::vector<PackedLight> packed(const std::vector<program::Light>& lights) {
  std::vector<PackedLight> result;
  result.reserve(lights.size());
  for (const auto& [r, g, b, hits] : lights) result.push_back({r | unsigned{g} << 16, b | unsigned{hits} << 16});
  return result;
}

}  // namespace

backend::Tally walk(const backend::Pass& pass, Histogram histogram, Modules& modules, Buffer<std::byte>& log_memory,
                    gpukit::cuda::Stream& stream) {
  const backend::Run& run = pass.run;
  if (run.orbits == 0) return {};
  const gpukit::cuda::Context& context = stream.context();
  const WalkPlan plan(pass, histogram.layout(), context.info());
  const Source source = walk_source(pass.program, plan);
  gpukit::cuda::Kernel kernel = modules.get(context, source.text).kernel("walk");
  kernel.set_dynamic_shared(plan.walk_shared_bytes());

  const std::uint64_t resident_blocks =
      std::max(kernel.blocks_per_multiprocessor(plan.threads, plan.walk_shared_bytes()), 1) *
      context.info().multiprocessors;
  const std::uint64_t waves = divide_up(run.orbits, resident_blocks * plan.threads);
  const std::uint64_t wave_orbits = divide_up(run.orbits, waves);
  // A small wave keeps its blocks fairly full, because the batches of full blocks add up faster.
  const std::uint64_t blocks = std::min(resident_blocks, divide_up(wave_orbits, plan.threads / 4));
  const std::uint64_t wave_rounds = divide_up(run.fuse + run.length, plan.steps);

  const LoadedWords words(source.words, plan.precision, stream);
  const Buffer<PackedLight> lights = uploaded<PackedLight>(packed(pass.program.lights), stream);
  const Buffer<std::byte> walkers(context, plan.kept_words() * word_bytes(plan.precision) * blocks * plan.threads);
  Buffer<backend::Tally> tally(context, 1);
  tally.zero(stream);
  WalkArguments arguments{};
  arguments.canvas = {histogram.data(), histogram.layout(), lights.data(), static_cast<unsigned>(lights.size())};
  arguments.words = words.all.data();
  arguments.saved_walkers = walkers.data();
  arguments.tally = tally.data();
  arguments.seed = run.seed;
  arguments.length = run.length;
  std::optional<SampleLog> log;
  if (plan.binned) {
    log.emplace(plan, arguments.canvas, modules.get(context, add_source(plan).text).kernel("add"), log_memory, stream,
                blocks, waves * wave_rounds * blocks);
    arguments.log = log->view();
  }

  gpukit::cuda::Event began(context), ended(context);
  double walk_s = 0, add_s = 0;
  gpukit::cuda::Event a0(context), a1(context);
  const bool show = std::getenv("FB_SHOW");
  std::uint64_t rounds_per_launch = first_rounds;
  for (std::uint64_t first = 0; first < run.orbits; first += wave_orbits) {
    arguments.first_orbit = run.first_orbit + first;
    arguments.orbits = static_cast<unsigned>(std::min(wave_orbits, run.orbits - first));
    for (std::uint64_t round = 0; round < wave_rounds; round += arguments.rounds) {
      if (log && log->room() < blocks) {
        if (show) a0.record(stream);
        log->drain();
        if (show) {
          a1.record(stream);
          add_s += a1.seconds_since(a0);
        }
      }
      arguments.rounds = static_cast<unsigned>(
          std::min({rounds_per_launch, wave_rounds - round, log ? log->room() / blocks : most_rounds}));
      arguments.first_batch = log ? log->take(static_cast<unsigned>(arguments.rounds * blocks)) : 0;
      arguments.first_step = static_cast<long long>(round) * plan.steps - run.fuse;
      arguments.starts = round == 0;
      began.record(stream);
      kernel.launch({blocks, plan.threads, plan.walk_shared_bytes()}, stream, arguments, words.fast);
      ended.record(stream);
      const double seconds_per_round = std::max(ended.seconds_since(began), 1e-6) / arguments.rounds;
      walk_s += seconds_per_round * arguments.rounds;
      rounds_per_launch =
          std::clamp<std::uint64_t>(static_cast<std::uint64_t>(seconds_per_launch / seconds_per_round), 1, most_rounds);
      const double wave_done = static_cast<double>(round + arguments.rounds) / static_cast<double>(wave_rounds);
      run.progress((static_cast<double>(first) + wave_done * arguments.orbits) / static_cast<double>(run.orbits));
    }
  }
  if (log) log->drain();
  backend::Tally total{};
  tally.download({&total, 1}, stream);
  stream.synchronize();
  if (show)
    std::fprintf(stderr, "walk %.1f ms add %.1f ms T %d S %d blocks %d regs %d regroup %d bins %u plotted %.2f\n",
                 walk_s * 1e3, add_s * 1e3, plan.threads, plan.steps, int(blocks), kernel.registers_per_thread(),
                 plan.regroups, plan.bins, double(total.plotted) / run.orbits / run.length);
  return total;
}

}  // namespace flambeau::cuda
