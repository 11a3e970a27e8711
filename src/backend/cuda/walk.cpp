#include "backend/cuda/walk.hpp"

#include <algorithm>
#include <optional>

#include "backend/cuda/sample_log.hpp"
#include "backend/gpu/waves.hpp"

namespace flambeau::cuda {

backend::Tally walk(const backend::Pass& pass, Histogram histogram, Modules& modules, Scratch& scratch,
                    gpukit::cuda::Stream& stream, const gpukit::cuda::CallersContext& callers) {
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
  // A small wave keeps its blocks fairly full, because the batches of full blocks add up faster. Its blocks all
  // run at once, so every launch has them all.
  const Waves waves(run, {resident_blocks, resident_blocks, plan.threads, plan.steps, plan.threads / 4});
  const std::uint64_t blocks = waves.blocks();

  const LoadedWords words(source.words, plan.precision, scratch, stream);
  const std::vector<PackedLight> lights = packed(pass.program.lights);
  backend::Tally total{};
  WalkMemory memory{};
  memory.canvas = {histogram.data(), histogram.layout(), store(scratch.lights, lights, stream),
                   static_cast<unsigned>(lights.size())};
  memory.words = words.all;
  memory.saved_walkers =
      reserve(scratch.walkers, plan.kept_words * word_bytes(plan.precision) * blocks * plan.threads, stream);
  memory.tally = store(scratch.tally, {&total, 1}, stream);
  std::optional<SampleLog> log;
  if (plan.binned) memory.log = log.emplace(waves.demand(), plan, memory.canvas, modules, scratch, stream).view();

  gpukit::cuda::Event began(context), ended(context);
  waves.play(log ? &*log : nullptr, [&](const Stretch& stretch) {
    began.record(stream);
    kernel.launch({blocks, plan.threads, plan.walk_shared_bytes()}, stream, WalkArguments{memory, stretch}, words.fast);
    ended.record(stream);
    const double seconds = ended.seconds_since(began);
    callers.restore();
    return seconds;
  });
  scratch.tally.download({&total, 1}, stream);
  stream.synchronize();
  return total;
}

}  // namespace flambeau::cuda
