#pragma once

#include <algorithm>

#include "backend/device.hpp"
#include "flambeau/error.hpp"

namespace flambeau::gpu {

inline bool is_plain(const program::Program& program) { return !program.film.is_wide() && program.textures.empty(); }

inline void require_plain(const program::Program& program) {
  if (!is_plain(program)) throw Error("a GPU cannot yet plot RGB or depth, or read textures; render on the CPU");
}

/// Gives the routine of its one map, or null.
inline const expr::Routine* require_plain(const develop::Recipe& recipe) {
  const auto is_map = [](const film::Step& step) { return step.kind == film::Step::Kind::map; };
  if (film::maximum_plane(recipe.planes) >= 0 || recipe.map_margin() > 0 ||
      std::ranges::count_if(recipe.steps, is_map) > 1) {
    throw Error("a GPU cannot yet develop this film; render on the CPU");
  }
  const auto found = std::ranges::find_if(recipe.steps, is_map);
  return found == recipe.steps.end() ? nullptr : &found->routine;
}

}  // namespace flambeau::gpu
