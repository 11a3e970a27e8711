#pragma once

#include <span>
#include <vector>

#include "animate/mixture.hpp"
#include "flame/color.hpp"

namespace flambeau::animate {

/// The palettes of a layer's keys, at one length. The key `first` decides how they are looked up.
class Palettes {
 public:
  Palettes(std::span<const Layer> keys, std::size_t first);

  Palette blend(const Mixture& mixture, const Interpolation& way) const;

 private:
  Color blend_entry(std::size_t index, const Mixture& mixture, const Interpolation& way) const;

  std::vector<Palette> keys_;
  std::vector<std::vector<Hsv>> hsv_;
  std::size_t first_;
};

}  // namespace flambeau::animate
