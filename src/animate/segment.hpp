#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "animate/palettes.hpp"
#include "animate/strand.hpp"

namespace flambeau::animate {

/// The way from one key to the next. The keys are padded to one structure, which every flame on the way has.
class Segment {
 public:
  /// Takes one key, which only moves by its phase; or two; or four, of which the outer ones bend the way.
  Segment(std::vector<Flame> keys, double stagger);

  /// `progress` is 0 at the first key and 1 at the next. With a `phase`, animated xforms turn, and tracks may follow
  /// the turns.
  Flame at(double progress, const Timing& timing, std::optional<Phase> phase = {}) const;

 private:
  struct LayerStrands {
    std::vector<Strand> xforms, finals, backdrops;
    Palettes palettes;
    std::vector<Layer> settings{};  ///< Each key's, and its palette.
    std::vector<Cues> cues{};
  };

  LayerStrands layer_strands(std::size_t index, const Padding& padding) const;
  Layer layer_at(const LayerStrands& strands, double progress, std::optional<Phase> phase, const Instants& own,
                 const Instants& xforms) const;
  const Interpolation& way() const { return keys_[first_].interpolation; }

  std::vector<Flame> keys_;  ///< Their layers are in `layers_`.
  std::vector<Script> scripts_;
  std::set<std::string> tracked_;  ///< Paths, for a message.
  std::size_t first_;
  double stagger_;
  std::vector<LayerStrands> layers_;
};

}  // namespace flambeau::animate
