#pragma once

// How a histogram becomes a picture, for any back end to follow: a film's steps, with their routines and weights.

#include <functional>
#include <vector>

#include "develop/darkroom.hpp"
#include "develop/slot.hpp"
#include "expr/routine.hpp"
#include "flambeau/region.hpp"

namespace flambeau::develop {

int margin(const Flame& flame, bool denoise = false);

inline Region whole_picture(const Flame& flame) { return {0, 0, flame.width, flame.height}; }
/// The cells of these pixels, each `side` cells wide, and a margin.
Region window_around(Region pixels, int side, int margin);
Region window_of(const Flame& flame, bool denoise = false);

struct Recipe {
  struct Step {
    expr::Routine routine{};
    int margin = 0;
    double visits = 1;
  };

  /// For the whole picture, from a histogram of `window_of(flame)`.
  Recipe(const Flame& flame, const Exposure& exposure, PixelFormat pixel_format = {}, Circumstances circumstances = {});
  /// For these pixels instead, from a histogram of `window`, which must hold their margin.
  void aim(Region pixels, Region window);
  /// With room for the pixels.
  Image blank_image() const;
  /// The sum of the margins of the maps and the finish.
  int map_margin() const;
  /// In the histogram, those whose sums the steps make the pixels of.
  Region cells_read() const;

  PixelFormat format;
  int width = 0, height = 0;
  int side;  ///< A pixel's, in cells.
  std::vector<Spread> spreads;
  int reach = 0;         ///< How many cells away the widest spread lands.
  bool filters = false;  ///< Otherwise `finish` is given no light, and there is a tap of 0 for each of a pixel's cells.
  std::vector<float> taps;
  int first_column = 0, first_row = 0;  ///< In the histogram, of the first cell under the first pixel's taps.
  int left = 0, top = 0;                ///< In the picture, of the histogram's first cell.

  bool denoises;     ///< Whether `scale` is given denoised sums. The denoiser goes by these two:
  float one_sample;  ///< what the heaviest layer's sample adds to a cell's hits,
  float gamma;       ///< and the tone's.
  /// Called often, on any thread, by a device that is slow to denoise. It may throw.
  std::function<void()> between{};

  int pooled_rows =
      0;  ///< The picture's rows of cells, if `scale` is given sums that are pooled by `film::pool_reach`.

  film::Fold fold;
  int sheets;
  Step scale, finish;
  std::vector<Step> maps;
  std::vector<expr::Word> tables;
  std::vector<expr::Texture> textures;
};

}  // namespace flambeau::develop
