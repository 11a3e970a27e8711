// How every benchmark is repeated and reported: the median of five, in bytes read plus bytes written.
#pragma once

#include <benchmark/benchmark.h>

#include <functional>
#include <string>

#include <gpukit/error.hpp>

namespace gpukit::bench {

/// A benchmark whose device is missing, or whose result is wrong, throws an Error and is reported as such.
inline benchmark::internal::Benchmark* add(const std::string& name,
                                           const std::function<void(benchmark::State&)>& body) {
  const auto guarded = [body](benchmark::State& state) {
    try {
      body(state);
    } catch (const Error& error) {
      state.SkipWithError(error.what());
    }
  };
  return benchmark::RegisterBenchmark(name.c_str(), guarded)
      ->MinTime(0.01)
      ->Repetitions(5)
      ->Unit(benchmark::kMicrosecond);
}

inline void report_traffic(benchmark::State& state, std::size_t bytes) {
  state.counters["GB/s"] = {static_cast<double>(bytes) * 1e-9, benchmark::Counter::kIsIterationInvariantRate};
}

}  // namespace gpukit::bench
