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

  /// Each has that `share` of a whole sample.
  void plot(Records records, std::size_t count, double share = 1);
  /// Adds those that are waiting.
  void lift();

 private:
  struct Drop {
    std::uint64_t share;
    std::uint32_t record, detail;
  };

  template <bool Paints>
  void add(std::uint32_t bin);
  void empty(std::uint32_t bin);

  Plotter& plotter_;
  bool paints_;
  double whole_;
  std::uint32_t room_;  ///< For each bin.
  std::vector<std::uint32_t> counts_;
  std::vector<Drop> waiting_;
};

}  // namespace flambeau::cpu
