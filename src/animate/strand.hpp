#pragma once

// One xform through the keys of a segment.

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "animate/mixture.hpp"
#include "animate/variation_lists.hpp"

namespace flambeau::animate {

/// How far a loop or a transition has come.
struct Phase {
  double cycles = 0;  ///< The time of the xforms' tracks that follow turns.
  double turns = 0;   ///< Of the xforms that turn; negative is clockwise.
  double lead = 0;    ///< Further turns of the first key, whose loop has ended part-way round.
  /// In a transition, the flames' own such tracks stand still: the first key's here, and the next one's at 0.
  std::optional<double> paused{};
};

struct Strand {
  std::vector<Pose> poses;  ///< One for each key, aligned.
  std::size_t origin = 0;   ///< The xform's place in the keys' own lists.
};

struct Padding {
  Interpolation::Affines affines = Interpolation::Affines::log;
  bool depth_shows = false;
};

/// Those of a key's xform at a place.
using CuesOf = std::function<const Cues&(std::size_t key, std::size_t place)>;

/// The strands of the keys' xforms, finals or backdrops. Where variations cannot be faded by their weights, a place has
/// a strand for each version of its xform, and these take over from each other.
std::vector<Strand> strands_of(std::span<const Layer> keys, Address::Owner list, const CuesOf& cues_of,
                               const Padding& padding);

/// Its xaos is never staggered, and goes by `even`. With a `phase`, animated xforms turn.
Xform blend(const Strand& strand, const Mixture& mixture, const Mixture& even, Interpolation::Affines way,
            std::optional<Phase> phase, const Instants& now);

}  // namespace flambeau::animate
