#pragma once

// Makes tracks of the motion curves that are enabled. The others stay among the extras.

#include <span>
#include <string>
#include <vector>

#include "flame/address.hpp"
#include "format/attributes.hpp"

namespace flambeau::format::jwildfire {

/// Each part's curves are read once the part has its settings.
class TrackReader {
 public:
  void read_layer(Attributes& attributes, std::size_t index);
  void read_xform(Attributes& attributes, const Address& place, const Xform& xform);
  /// For those of `running` from `first` on, which are what the attribute `lower_name` gave in the last xform.
  void read_variations(Attributes& attributes, const std::string& lower_name, std::span<const Variation> running,
                       std::size_t first);
  /// Reads the curves of the flame itself, its lamps and its mixer, and gives it all the tracks.
  void finish(Attributes& attributes, Flame& flame);

 private:
  /// Adds the curve and its parents, and gives them.
  std::span<Track> read_curve(Attributes& attributes, std::string lower_stem, const Address& address,
                              Track::Action action);
  void read_variation(Attributes& attributes, const std::string& lower_name, std::span<const Variation> running);
  /// Adds the last tracks once more, as a factor on what `address` names.
  void repeat(std::span<const Track> curve, const Address& address);

  Address place_;
  std::vector<Track> tracks_;
  std::size_t keys_ = 0;
};

/// Whether the variation with its weight in `lower_name` has to run even if that is 0.
bool has_weight_curve(const Attributes& attributes, const std::string& lower_name);

}  // namespace flambeau::format::jwildfire
