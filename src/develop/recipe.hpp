#pragma once

// How a histogram becomes a picture, for any back end to follow: a film's steps, with their routines and weights.

#include <vector>

#include "develop/estimator.hpp"
#include "expr/routine.hpp"
#include "film/film.hpp"
#include "flambeau/flame.hpp"
#include "flambeau/image.hpp"
#include "flambeau/region.hpp"

namespace flambeau::develop {

/// Every routine takes and gives the first four, as reals; but `finish` gives a pixel's channels, which are whole
/// numbers unless they are linear. From the tone on, `hits` is alpha.
namespace slot {
enum : int {
  red,
  green,
  blue,
  hits,
  nearby_hits,  ///< To `scale`, if there are spreads: the sum over the cells within supersample / 2.
  level,        ///< From `scale`: which of the spreads applies,
  radius2,      ///< and its size. Its gain is already in the light.
  detail,       ///< To `scale`, if a plane is kept by maximum: the integers of the sample that it kept.
  shade,
  count,  ///< A map's neighbours follow.
};
}  // namespace slot

inline int margin(const Flame& flame) { return film::film_of(flame).margin(); }
double cells_per_unit(const Flame& flame);

inline Region whole_picture(const Flame& flame) { return {0, 0, flame.width, flame.height}; }
/// The cells of these pixels, and a margin.
Region window_around(Region pixels, int supersample, int margin);
Region window_of(const Flame& flame);

/// What went into a histogram.
struct Exposure {
  double iterations = 1;
  double unit_hit = 1;  ///< What one sample adds to a cell's hits.
  bool operator==(const Exposure&) const = default;
};

struct Recipe {
  /// A spread and a filter have no routine.
  struct Step : film::Step {
    expr::Routine routine{};
  };

  /// For the whole picture, from a histogram of `window_of(flame)`.
  Recipe(const Flame& flame, const Exposure& exposure, PixelFormat pixel_format = {})
      : Recipe(flame, film::film_of(flame), exposure, pixel_format) {}
  /// The same for another film, and a window with its margin.
  Recipe(const Flame& flame, const film::Film& film, const Exposure& exposure, PixelFormat pixel_format);
  /// For these pixels instead, from a histogram of `window`, which must hold their margin.
  void aim(Region pixels, Region window);
  /// With room for the pixels.
  Image blank_image() const;
  const expr::Routine& scale() const { return steps.front().routine; }
  const expr::Routine& finish() const { return steps.back().routine; }
  /// The sum of the maps' margins.
  int map_margin() const;

  PixelFormat format;
  int width = 0, height = 0, supersample;
  std::vector<Spread> spreads;
  int reach = 0;  ///< How many cells away the widest spread lands.
  std::vector<float> taps;
  int first_column = 0, first_row = 0;  ///< Of the first cell that the first pixel reads.

  film::Planes planes;
  std::vector<Step> steps;
  std::vector<expr::Word> tables;
};

}  // namespace flambeau::develop
