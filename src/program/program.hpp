#pragma once

// One layer of a flame, ready for any back end to play.

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "expr/routine.hpp"
#include "expr/texture.hpp"
#include "film/echo.hpp"
#include "film/film.hpp"
#include "flambeau/flame.hpp"
#include "flambeau/region.hpp"
#include "program/cargo.hpp"
#include "program/lamp_view.hpp"

namespace flambeau::program {

/// What a walker holds.
namespace slot {
enum : int {
  stream_first,
  stream_second,
  xform,  ///< The one to apply next. `start` finds the low bits of the orbit's number here.
  x,
  y,
  z,
  color,
  opacity,  ///< Of the xform just applied.
  column,   ///< Of the cell hit, counting from the picture's middle.
  row,
  shade,   ///< Palette index × 256 + weight. A weight of 0 is not plotted, and a negative shade marks a restart.
  detail,  ///< The second word of a wide record.
  first_cargo,
  second_cargo,
  memory,  ///< The first of the reals that only some programs have: more of a point's colour, and what variations keep.

  // Only solids have cargo.
  picture_column = first_cargo,  ///< Where `column` is that of a plate.
  appetite = second_cargo,       ///< Where it is steered. It is 0 unless the sample is a hit.
};
}  // namespace slot

/// The histogram as the camera sees it. All the programs that fill one have the same scales.
struct View {
  View(const Flame& flame, Region cells, bool is_y_up = false, int palette_stretches = 0);

  Region window;  ///< In cells from the picture's corner. Where a sample falls in the picture does not depend on it.
  double cells_per_unit;
  bool y_up;
  double unit_hit = 1;  ///< What one opaque sample of weight 1 adds to a cell's hits.
  double low = 0;       ///< As `Gamut::low`.
  CargoHold hold;
  std::optional<LampView> from_lamp{};  ///< In place of the camera. The window is then of that view's cells.
  int stretches;                        ///< Of a recolourable histogram,
  int layer = 0;                        ///< whose layers each have their own plates.
};

/// Red, green, blue and hits. A sample adds (light × weight) >> 8 of each to its cell.
using Light = std::array<std::uint16_t, 4>;
inline constexpr int full_light = 65280, full_weight = 255;
inline constexpr std::size_t most_lights = 2048;

/// The most that `View::unit_hit` can be for this flame.
double unit_hit(const Flame& flame);

/// Deals times out evenly among a number of orbits, numbered from 0.
struct Schedule {
  std::vector<double> times;
  std::uint64_t orbits = 1;
};

/// What a steered program has besides. After its start it has no use for its stream: its draws are made from two slots,
/// so that an echo can make them again.
struct Echoing {
  int orbit() const { return first_slot; }
  int counter() const { return first_slot + 1; }  ///< Each step adds 1.
  int signs() const { return first_slot + 2; }    ///< As film/echo.hpp has them.
  /// `film::fresh_bits`, and a number that each repetition makes those from. They are 0 in orbits, and not in the
  /// state.
  int fresh() const { return first_slot + 3; }
  int key() const { return first_slot + 4; }
  /// The first orbit and the end of the batches that these lie in.
  std::pair<std::uint64_t, std::uint64_t> whole_batches(std::uint64_t first, std::uint64_t orbits) const {
    const std::uint64_t within = (std::uint64_t{1} << batch_bits) - 1;
    return {first & ~within, std::min((first + orbits + within) & ~within, end_orbit)};
  }

  int first_slot = 0;
  /// Orbits lend their pasts to others of the same batch, which has 2^`batch_bits`,
  int batch_bits = 0;
  std::uint64_t end_orbit = ~std::uint64_t{0};  ///< unless this cuts it short.
  int extra_bits = 0;                           ///< As in `film::Steering`.
  unsigned room = 0;                            ///< For a batch's hits. If it has more, all are plotted as they are.
  film::Tuning tuning{};
  /// Of each xform as the latest move; then, with xaos, a row for it before each xform.
  std::vector<float> rarities{};
  std::vector<int> past{};  ///< The state, but for the orbit, the counter and the signs.
  /// The parts of `finish` that give the next xform, the past, and the sample. The first two count the step.
  expr::Routine recall{}, carry_on{}, land{};
};

/// An orbit runs `start`, then for each step `xforms[slot::xform]` and `finish`. The first `fuse` steps are not
/// plotted.
struct Program {
  /// With a schedule, the last slot keeps each orbit's time.
  Program(const Flame& flame, const Layer& layer, const View& view, const Schedule* schedule = nullptr);

  bool has_xaos() const { return chances.size() > 1; }
  /// How many kinds of past an echo must tell apart by the xform that follows.
  std::size_t next_xforms() const { return has_xaos() ? xforms.size() : 1; }
  bool is_steered() const { return echoing.first_slot > 0; }
  /// The words of its stream that a walker takes from one step to the next.
  std::vector<int> kept_stream() const {
    return is_steered() ? std::vector<int>{} : std::vector<int>{slot::stream_first, slot::stream_second};
  }

  film::Record record = film::Record::palette;
  Echoing echoing;
  expr::Routine start;
  std::vector<expr::Routine> xforms;
  expr::Routine finish;

  /// The slots that a walker takes from one step to the next, besides its stream and `slot::xform`.
  std::vector<std::pair<int, expr::Type>> state;
  int slots = 0;
  int first_column = 0, first_row = 0;  ///< The values of `slot::column` and `slot::row` at the window's corner.
  bool uses_opacity = false;            ///< Whether `slot::opacity` is written and read.

  std::vector<expr::Word> tables;
  std::size_t choice_words = 0;              ///< How many of the first words of `tables` choose the next xform.
  std::vector<double> visits;                ///< The share of steps that each xform gets.
  std::vector<std::vector<double>> chances;  ///< Of each xform, after each; or one row for all.
  std::vector<Light> lights;
  std::vector<expr::Texture> textures;
};

}  // namespace flambeau::program
