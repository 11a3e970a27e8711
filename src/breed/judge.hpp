#pragma once

#include <array>
#include <vector>

#include "flambeau/render.hpp"

namespace flambeau::breed {

/// What two small pictures of a flame show. Only what they agree on counts as detail or colour, so noise does not.
struct Marks {
  double coverage = 0;  ///< The share of pixels that are lit.
  double detail = 0;    ///< The mean difference between a pixel's lightness and its neighbours'.
  double contrast = 0;  ///< The standard deviation of lightness.
  double color = 0;     ///< That of hue and saturation, where there is light.
  double unburnt = 0;   ///< The share of lit pixels that are not white.
  Image picture{};
};

/// The least that a flame must reach.
Marks usual_bar();
/// A parent that is sparse or grey on purpose may have such children.
Marks bar_for_children(const Marks& parent);
/// The worst of the marks as a multiple of its bar, so 1 passes.
double margin(const Marks& marks, const Marks& bar);
/// Ranks flames that pass.
double appeal(const Marks& marks);
/// From 0 for the same picture to 1 for pictures with no light in common.
double difference(const Marks& a, const Marks& b);

class Judge {
 public:
  Marks marks(const Flame& flame);
  /// The one at which the brightest parts are just short of white.
  double best_brightness(const Flame& flame);

 private:
  Image trial(const Flame& flame, double pixels, std::uint64_t seed);

  Renderer renderer_{"cpu", 1};
};

}  // namespace flambeau::breed
