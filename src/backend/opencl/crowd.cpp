#include "backend/opencl/crowd.hpp"

#include "backend/gpu/crowd.hpp"
#include "backend/gpu/pace.hpp"
#include "backend/opencl/source.hpp"

namespace flambeau::opencl {

bool interprets(const backend::Pass& pass, const Hardware& hardware) {
  const Precision precision = pass.run.precision;
  return (precision == Precision::single || hardware.has_double) &&
         hardware.most_threads >= static_cast<int>(gpu::crowd_threads) &&
         hardware.local_bytes >= gpu::word_bytes(precision) * gpu::crowd_registers * gpu::crowd_threads &&
         gpu::suits_the_interpreter(pass);
}

std::vector<backend::Tally> interpret(std::span<const backend::Member> members, const Histogram& histogram,
                                      Programs& programs, const Queue& queue) {
  std::vector<backend::Tally> totals(members.size());
  const Buffer tallies = queue.allocate(std::span(totals).size_bytes());
  queue.zero(tallies);
  for (const Precision precision : {Precision::single, Precision::double_}) {
    const gpu::Crowd crowd(members, precision, queue.hardware().compute_units);
    if (crowd.troops.empty()) continue;
    const Kernel kernel = programs.kernel(crowd_source(precision, queue.hardware()), "crowd", gpu::crowd_threads);
    const std::array arrays{queue.upload(crowd.troops),           queue.upload(crowd.orders),
                            queue.upload(crowd.entries),          queue.upload(crowd.words),
                            queue.upload(crowd.lights),           tallies,
                            queue.allocate(crowd.waiting_bytes())};
    crowd.play([&](const gpu::March& march) {
      return gpu::seconds_of([&] {
        queue.launch(kernel, {std::size_t{march.troops} * gpu::crowd_threads}, histogram.slabs(), histogram.grid(),
                     march, std::span<const Buffer>(arrays));
        queue.finish();
      });
    });
  }
  queue.download(tallies, std::span(totals));
  return totals;
}

}  // namespace flambeau::opencl
