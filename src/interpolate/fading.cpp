#include "interpolate/fading.hpp"

#include <algorithm>
#include <array>

#include "formula/definition.hpp"

namespace flambeau::interpolate {
namespace {

// At a weight of 0 these still move or colour a point, or give NaN. A test runs every variation against the lists.
constexpr auto always_act = std::to_array<std::string_view>(
    {"arcsech2",   "circlecrop",   "circlize",       "concentric",      "coswrap",
     "crackle2",   "crob",         "cubic3D",        "cubicLattice_3D", "curl_sp",
     "curvature",  "dc_bubble",    "dc_carpet",      "dc_cube",         "dc_cylinder",
     "dc_gridout", "dc_linear",    "dc_perlin",      "dc_triangle",     "dragonfire",
     "ennepers",   "excinis",      "falloff",        "falloff3",        "fourth",
     "gaussian",   "heat",         "hexaplay3D",     "hexcrop",         "hole",
     "hypershift", "hypershift2",  "juliaNab",       "Kaleidoscope",    "loonie2",
     "loq",        "mirror_x",     "mirror_y",       "mirror_z",        "npolar",
     "pixel_flow", "poincare",     "point_symmetry", "polynomial",      "post_smartcrop",
     "q_ode",      "randCubes",    "rays1",          "rays2",           "rays3",
     "rotate_x",   "rotate_y",     "rotate_z",       "SplitBrdr",       "target",
     "Truchet",    "Truchet_fill", "Truchet_glyph",  "Truchet_inv"});
constexpr auto always_act_on_depth =
    std::to_array<std::string_view>({"extrude", "flatten", "flux", "psphere", "taurus"});

bool fades_with_weight(const Variation& variation, bool depth_shows) {
  const bool is_added = variation.stage == Stage::regular || variation.added;
  if (!variation.formula.empty()) return is_added && !formula::custom_of(variation)->sets_color;
  const auto definition = formula::definition_of(variation);
  if (std::ranges::count(always_act, definition->name) > 0) return false;
  if (depth_shows && std::ranges::count(always_act_on_depth, definition->name) > 0) return false;
  return is_added || definition->adds_to_point;
}

}  // namespace

bool same_formula(const Variation& a, const Variation& b) {
  if (a.name != b.name || a.stage != b.stage || a.added != b.added || a.formula != b.formula) return false;
  if (a.flavor == b.flavor || !a.formula.empty()) return true;
  const auto definition = formula::definition_of(a);
  // flam3 alone does not round or limit parameters.
  const bool one_is_flam3 = a.flavor == Flavor::flam3 || b.flavor == Flavor::flam3;
  return !definition->has_flavors && (!one_is_flam3 || definition->parameters.empty());
}

bool can_fade(const Xform& one, const Xform& other, bool depth_shows) {
  const auto lasting = [&](std::vector<Variation> list) {
    std::erase_if(list, [&](const Variation& variation) { return fades_with_weight(variation, depth_shows); });
    return list;
  };
  return std::ranges::equal(lasting(one.variations), lasting(other.variations), same_formula);
}

void silence(Variation& variation) {
  if (!variation.formula.empty()) return;
  // flam3 fades these by their weights, and skips them at 0.
  if (variation.name == "lazysusan") variation.parameters["x"] = variation.parameters["y"] = 0;
  if (variation.name == "perspective") variation.parameters = {{"angle", 0}, {"dist", 1}};
  if (variation.name == "modulus") variation.parameters = {{"x", 1}, {"y", 1}};
  if (variation.name == "Mobius") variation.parameters.clear();
}

}  // namespace flambeau::interpolate
