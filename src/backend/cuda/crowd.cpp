#include "backend/cuda/crowd.hpp"

#include "backend/gpu/crowd.hpp"
#include "backend/gpu/pace.hpp"

namespace flambeau::cuda {
namespace {

template <class T>
Buffer<T> uploaded(const std::vector<T>& values, gpukit::cuda::Stream& stream) {
  Buffer<T> buffer;
  store(buffer, values, stream);
  return buffer;
}

}  // namespace

std::vector<backend::Tally> interpret(std::span<const backend::Member> members, Histogram histogram, Modules& modules,
                                      gpukit::cuda::Stream& stream, const gpukit::cuda::CallersContext& callers) {
  const gpukit::cuda::Context& context = stream.context();
  std::vector<backend::Tally> totals(members.size());
  const auto tallies = uploaded(totals, stream);
  for (const Precision precision : {Precision::single, Precision::double_}) {
    const Crowd crowd(members, precision, context.info().multiprocessors);
    if (crowd.troops.empty()) continue;
    const gpukit::cuda::Kernel kernel = modules.get(context, crowd_source(precision).text).kernel("crowd");
    const auto troops = uploaded(crowd.troops, stream);
    const auto orders = uploaded(crowd.orders, stream);
    const auto entries = uploaded(crowd.entries, stream);
    const auto words = uploaded(crowd.words, stream);
    const auto lights = uploaded(crowd.lights, stream);
    const Canvas canvas{histogram.data(), histogram.layout(), lights.data(), static_cast<unsigned>(lights.size())};
    const Buffer<std::byte> waiting(context, crowd.waiting_bytes());
    crowd.play([&](const March& march) {
      return seconds_of([&] {
        kernel.launch({march.troops, crowd_threads}, stream,
                      CrowdArguments{canvas, troops.data(), orders.data(), entries.data(), words.data(), tallies.data(),
                                     waiting.data(), march});
        stream.synchronize();
        callers.restore();
      });
    });
  }
  tallies.download(totals, stream);
  stream.synchronize();
  return totals;
}

}  // namespace flambeau::cuda
