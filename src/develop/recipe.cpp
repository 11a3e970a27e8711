#include "develop/recipe.hpp"

#include <algorithm>

#include "develop/filter.hpp"
#include "expr/graph.hpp"
#include "flame/panorama.hpp"

namespace flambeau::develop {

int margin(const Flame& flame, bool denoise) { return Darkroom(flame, {}, {}, {.denoise = denoise}).margin(); }

Region window_around(Region pixels, int side, int margin) {
  return {pixels.x * side - margin, pixels.y * side - margin, pixels.width * side + 2 * margin,
          pixels.height * side + 2 * margin};
}

Region window_of(const Flame& flame, bool denoise) {
  return window_around(whole_picture(flame), cells_across(flame), margin(flame, denoise));
}

Recipe::Recipe(const Flame& flame, const Exposure& exposure, PixelFormat pixel_format, Circumstances circumstances)
    : format(pixel_format), side(cells_across(flame)), taps(side) {
  const Darkroom darkroom(flame, exposure, format, std::move(circumstances));
  const film::Film& film = darkroom.film();
  denoises = darkroom.denoises();
  one_sample =
      denoises ? static_cast<float>(exposure.unit_hit / headroom(flame) * program::Gamut(flame).heaviest_hit) : 1;
  gamma = static_cast<float>(darkroom.flame().tone.gamma);
  if (flame.camera.projection == Camera::Projection::equirectangular) pooled_rows = flame.height * side;
  fold = film.fold;
  sheets = film.sheets;
  expr::TablePool pool;
  for (const film::Step& step : film.steps) {
    if (step.kind == film::Step::Kind::spread) {
      spreads = darkroom.spreads();
      reach = step.margin;
    } else if (step.kind == film::Step::Kind::filter) {
      taps = filter_taps(darkroom.flame().filter, side);
      filters = true;
    } else {
      const Step recorded{expr::Graph(pool, step.formula).finish(), step.margin, step.visits};
      (step.kind == film::Step::Kind::map     ? maps.emplace_back()
       : step.kind == film::Step::Kind::scale ? scale
                                              : finish) = recorded;
    }
  }
  tables = pool.words();
  textures = pool.textures();
  aim(whole_picture(flame), window_around(whole_picture(flame), side, darkroom.margin()));
}

int Recipe::map_margin() const {
  int sum = finish.margin;
  for (const Step& map : maps) sum += map.margin;
  return sum;
}

Region Recipe::cells_read() const {
  const int around = reach + map_margin(), more = static_cast<int>(taps.size()) - side + 2 * around;
  return {first_column - around, first_row - around, width * side + more, height * side + more};
}

void Recipe::aim(Region pixels, Region window) {
  // How many cells a pixel's filter sticks out on each side; negative if it is narrower than the pixel.
  const int overhang = (static_cast<int>(taps.size()) - side) / 2;
  width = pixels.width;
  height = pixels.height;
  first_column = pixels.x * side - overhang - window.x;
  first_row = pixels.y * side - overhang - window.y;
  left = window.x;
  top = window.y;
}

Image Recipe::blank_image() const {
  return {width, height, std::vector<std::uint8_t>(format.bytes() * width * height), {}, format};
}

}  // namespace flambeau::develop
