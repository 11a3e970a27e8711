#pragma once

// What a picture's samples are kept in, and how that becomes pixels.

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "film/histogram.hpp"
#include "flambeau/flame.hpp"

namespace flambeau::film {

/// How a plane takes samples in. Neither way depends on their order.
enum class Fold : std::uint8_t {
  sum,      ///< Of that channel of their light.
  maximum,  ///< Of their `rank_of`, so the cell keeps one sample whole.
};

/// One for each channel of a cell. At most one is a maximum, and then the record is `Record::depth`.
using Planes = std::array<Fold, 4>;

/// The plane that is kept by maximum, or -1.
int maximum_plane(const Planes& planes);

/// Gives `cells` the samples of `more` too.
void combine(const Planes& planes, std::span<Cell> cells, std::span<const Cell> more);

/// What a sample is on its way to the planes. The wide ones follow the 32-bit record with a word of detail.
enum class Record : std::uint8_t {
  palette,  ///< The record alone.
  color,    ///< The detail is red, green and blue, which replace the palette's.
  depth,    ///< The detail grows towards the camera. The colour is the palette's.
};

/// A channel of the cell so far to the right and down.
struct Neighbour {
  int dx = 0, dy = 0, channel = 0;
};

/// A film's steps come in the order of their kinds. There may be no spread, and any number of maps.
struct Step {
  enum class Kind : std::uint8_t {
    scale,   ///< Makes light of each cell's planes. An empty cell must give none.
    spread,  ///< Spreads each cell's light as far as `scale` says.
    map,     ///< Changes each cell's light.
    filter,  ///< Gathers cells into pixels.
    finish,  ///< Makes the channels of each pixel.
  };

  Kind kind = Kind::map;
  int margin = 0;                       ///< How many cells away it reads.
  std::vector<Neighbour> neighbours{};  ///< What a map reads besides its own cell, as the last step left it.
  /// Records its graph, over `develop::slot`. Without one, a scale is the log density, a map is the tone, and a finish
  /// is the curves, after the tone if no map was.
  std::function<void()> formula{};
};

struct Film {
  Record record = Record::palette;
  Planes planes{};
  std::vector<Step> steps{};

  bool is_wide() const { return record != Record::palette; }
  /// How many cells beyond a pixel's own can change it.
  int margin() const;
};

/// The layers of a flame share its planes and steps. A layer's program may need a wider record.
Film film_of(const Flame& flame);

}  // namespace flambeau::film
