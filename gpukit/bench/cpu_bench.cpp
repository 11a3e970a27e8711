// The CPU's sums of 2^N 32-bit words against the standard library's, and its tiles against rows.
#include <numeric>

#include <gpukit/buffer2d.hpp>
#include <gpukit/scan.hpp>

#include "measure.hpp"
#include "support/random.hpp"

namespace gpukit::bench {
namespace {

using Words = std::vector<std::uint32_t>;

template <class Scan>
void add_scan(const std::string& name, Scan scan) {
  add("cpu_scan/" + name,
      [scan](benchmark::State& state) {
        const Words input = test::random_values<std::uint32_t>(Size{1} << state.range(0));
        Words output(input.size());
        for ([[maybe_unused]] auto iteration : state) {
          scan(input, output);
          benchmark::ClobberMemory();
        }
        std::adjacent_difference(output.begin(), output.end(), output.begin());
        if (output != input) throw Error("the scan is wrong");
        report_traffic(state, 2 * sizeof(std::uint32_t) * input.size());
      })
      ->Arg(12)
      ->Arg(15)
      ->Arg(18)
      ->Arg(25)
      ->UseRealTime();
}

template <int Log2Tile>
void add_layout(bool by_columns) {
  const std::string name = std::string(by_columns ? "columns" : "rows") + "/tile_" + std::to_string(1 << Log2Tile);
  add("cpu_layout/" + name, [by_columns](benchmark::State& state) {
    constexpr unsigned side = 2048;
    Buffer2D<std::uint32_t, Log2Tile> buffer(side, side);
    buffer.fill(1);
    const auto cells = buffer.view();
    for ([[maybe_unused]] auto iteration : state) {
      for (unsigned line = 0; line < side; ++line) {
        for (unsigned along = 0; along < side; ++along) ++(by_columns ? cells(line, along) : cells(along, line));
      }
      benchmark::ClobberMemory();
    }
    report_traffic(state, 2 * sizeof(std::uint32_t) * side * side);
  })->UseRealTime();
}

[[maybe_unused]] const bool registered = [] {
  add_scan("std", [](const Words& in, Words& out) { std::inclusive_scan(in.begin(), in.end(), out.begin()); });
  add_scan("gpukit", [](const Words& in, Words& out) { inclusive_scan(in, out); });
  for (const bool by_columns : {false, true}) {
    add_layout<0>(by_columns);
    add_layout<2>(by_columns);
    add_layout<4>(by_columns);
  }
  return true;
}();

}  // namespace
}  // namespace gpukit::bench
