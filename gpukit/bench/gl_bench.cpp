// Sums of 2^N 32-bit words in OpenGL, by the host's clock, with a wait after every four.
#include <chrono>
#include <numeric>
#include <optional>

#include <gpukit/gl/context.hpp>
#include <gpukit/gl/scan.hpp>

#include "gl/api.hpp"
#include "measure.hpp"
#include "support/random.hpp"

namespace gpukit::bench {
namespace {

/// Kept between the runs of one size, since making gigabytes of input takes longer than scanning them.
struct Problem {
  explicit Problem(const std::vector<std::uint32_t>& words)
      : total(std::accumulate(words.begin(), words.end(), 0U)), input(words) {}

  std::uint32_t total;
  gl::Buffer input;
  Size count = input.range().size();
  gl::Buffer output{count};
  gl::Buffer scratch{gl::Scan::scratch_count(count)};
};

void measure(benchmark::State& state, bool deferred) {
  // Never destroyed: drivers shut down before static destructors run.
  static const auto& context = *new gl::HeadlessContext;
  static const auto& scan = *new gl::Scan;
  static auto& kept = *new std::optional<Problem>;
  const Size count = Size{1} << state.range(0);
  if (!kept || kept->count != count) kept.emplace(test::random_values<std::uint32_t>(count));
  const gl::Range input = kept->input.range();
  const gl::Range output = kept->output.range();
  const gl::Range scratch = kept->scratch.range();
  const auto run = [&] {
    if (!deferred) return scan.inclusive(input, output, scratch);
    const gl::Range offsets = scan.deferred(ScanKind::inclusive, input, output, scratch).view().offsets;
    return offsets.sub(offsets.size() - 1, 1);
  };
  void (*const finish)() = gl::api().library["glFinish"];
  constexpr int calls = 4;
  run();
  finish();
  for ([[maybe_unused]] auto iteration : state) {
    const auto start = std::chrono::steady_clock::now();
    for (int i = 0; i < calls; ++i) run();
    finish();
    state.SetIterationTime(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() / calls);
  }
  // Through a copy, because reading a buffer back makes some drivers move it to host memory.
  const gl::Range total = run();
  const gl::Buffer copy(1);
  gl::api().copy_buffer(total.buffer(), copy.range().buffer(), total.first() * sizeof(std::uint32_t), 0,
                        sizeof(std::uint32_t));
  std::uint32_t value = 0;
  copy.range().read({&value, 1});
  if (value != kept->total) throw Error("the scan is wrong");
  state.SetLabel(context.renderer());
  report_traffic(state, 2 * sizeof(std::uint32_t) * count);
}

[[maybe_unused]] const bool registered = [] {
  for (int log2 = 12; log2 <= 30; log2 += 2) {
    add("gl_scan/gpukit", [](benchmark::State& state) { measure(state, false); })->Arg(log2)->UseManualTime();
    add("gl_scan/deferred", [](benchmark::State& state) { measure(state, true); })->Arg(log2)->UseManualTime();
  }
  return true;
}();

}  // namespace
}  // namespace gpukit::bench
