#pragma once

#include <cstdint>
#include <functional>

#include "flambeau/render.hpp"
#include "picture_files.hpp"
#include "progress_lines.hpp"

namespace flambeau::cli::flam3 {

/// Renders as the environment says: what flam3-render and flam3-animate share.
class PictureMaker {
 public:
  /// Make it before reading the flames, so that a GPU starts meanwhile.
  PictureMaker(ProgressLines& lines, PixelFormat format);

  /// Applies `qs` and `ss`. It comes before a flame is validated, so they can bring it within the limits.
  void scale(Flame& flame) const;

  struct Shot {
    std::int64_t number = 0;  ///< Pictures with different numbers have different grain.
    int strips = 1;
    std::uint64_t memory_limit = 0;
    std::function<Flame(double frames)> motion{};
  };
  Picture render(const Flame& flame, const Shot& shot);

 private:
  /// With the variables that change the picture and are no part of a flame.
  Flame staged(Flame flame) const;

  ProgressLines& lines_;
  PixelFormat format_;
  double quality_factor_, size_factor_, pixel_aspect_;
  int bits_, orbit_length_;
  bool early_clip_, short_palette_;
  std::uint64_t seed_;
  Renderer renderer_;
};

}  // namespace flambeau::cli::flam3
