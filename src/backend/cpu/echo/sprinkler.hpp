#pragma once

// One thread's way into the histogram for samples that have only a share of a weight. They wait by bin, so that one
// lock serves many.

#include <cstdint>
#include <vector>

#include "backend/cpu/plotter.hpp"

namespace flambeau::cpu {

class Sprinkler {
 public:
  Sprinkler(Plotter& plotter, const program::Program& program, backend::Layout layout);

  /// Whole samples.
  void plot(Records records, std::size_t count);
  /// These share one sample's weight, and their arrays have `spare_lanes`. Gives how many lie in the histogram.
  std::size_t share(const Samples& samples, std::uint64_t seed);
  /// Adds those that are waiting.
  void lift();

 private:
  struct Drop {
    std::uint64_t share;  ///< Above its dither.
    std::uint32_t record, detail;
  };

  void put(std::uint32_t bin, Drop drop);
  template <bool Paints>
  void add(std::uint32_t bin);
  void empty(std::uint32_t bin);

  Plotter& plotter_;
  backend::Layout layout_;
  bool paints_;
  std::uint64_t whole_;
  std::uint32_t room_;  ///< For each bin.
  std::vector<std::uint32_t> counts_;
  std::vector<Drop> waiting_;
  std::vector<std::uint32_t> numbers_, bins_, records_, details_, kept_;  ///< For the samples of one echo.
};

}  // namespace flambeau::cpu
