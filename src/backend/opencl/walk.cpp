#include "backend/opencl/walk.hpp"

#include <optional>

#include "backend/gpu/waves.hpp"
#include "backend/opencl/source.hpp"

namespace flambeau::opencl {

Walk::Walk(const backend::Pass& pass, backend::Layout layout, const Hardware& hardware, Programs& programs)
    : pass_(pass), plan_(pass, layout, hardware) {
  gpu::Source source = walk_source(pass.program, plan_, hardware);
  words_ = std::move(source.words);
  kernel_ = programs.kernel(source.text, "walk", plan_.threads);
  if (!plan_.binned) return;
  const std::string text = log_source(plan_, hardware);
  log_kernels_ = {programs.kernel(text, "sort_batches", plan_.sort_threads),
                  programs.kernel(text, "add_bins", plan_.add_threads)};
}

backend::Tally Walk::play(const Histogram& histogram, LogMemory& log_memory, const Queue& queue) const {
  if (pass_.run.orbits == 0) return {};
  const gpu::Waves waves(
      pass_.run, {plan_.most_blocks, queue.hardware().compute_units, plan_.threads, plan_.steps, plan_.threads});
  const std::size_t threads = waves.blocks() * plan_.threads;
  const LoadedWords words(words_, plan_.precision, queue);
  const Buffer lights = queue.upload(gpu::packed(pass_.program.lights));
  const Buffer walkers = queue.allocate(plan_.kept_words * gpu::word_bytes(plan_.precision) * threads);
  const Buffer tally = queue.allocate(sizeof(backend::Tally));
  queue.zero(tally);
  std::optional<SampleLog> log;
  if (plan_.binned) log.emplace(waves.demand(), plan_, log_kernels_, log_memory, histogram, lights, queue);

  waves.play(log ? &*log : nullptr, [&](const gpu::Stretch& stretch) {
    queue.finish();
    return gpu::seconds_of([&] {
      queue.launch(kernel_, {std::size_t{stretch.blocks} * plan_.threads}, histogram.slabs(), histogram.grid(), stretch,
                   words.fast, words.all, lights, walkers, tally, log_memory.records, log_memory.entries);
      queue.finish();
    });
  });
  backend::Tally total{};
  queue.download(tally, std::span(&total, 1));
  return total;
}

}  // namespace flambeau::opencl
