// Edits that add, remove or move the parts of a flame.

#include "flambeau/edit.hpp"
#include "studio/workshop.hpp"

namespace flambeau::studio {
namespace {

/// The layer that is left, with the flame's tracks.
Reply without_xform(const Json& asked) {
  Flame flame = flame_of(asked.at("flame"));
  const int layer = whole_of(asked, "layer", 0, static_cast<int>(flame.layers.size()) - 1);
  remove_xform(flame, layer, whole_of(asked, "xform", 0, most_int));
  const Json whole = json_of(flame);
  Json left = whole.at("layers").at(layer);
  left["tracks"] = whole.at("tracks");
  return as_json(left);
}

}  // namespace

void add_structure_routes(Routes& routes, Workshop& /*shop*/) { routes.add("remove_xform", without_xform); }

}  // namespace flambeau::studio
