#include <algorithm>
#include <array>

#include "breed/changes.hpp"
#include "breed/palettes.hpp"
#include "breed/parts.hpp"
#include "flame/limits.hpp"

namespace flambeau::breed {
namespace {

int room_in(const Layer& layer, const Breeding& b) {
  return xform_limit(b.options) - static_cast<int>(layer.xforms.size());
}

/// Those that do more than make a symmetric copy, or all if none does. None of them is kept.
std::vector<Xform*> shaping_xforms(Layer& layer, const Breeding& b) {
  std::vector<Xform*> shaping, all;
  for (const std::size_t place : b.kept.free_in(layer.xforms)) {
    Xform& xform = layer.xforms[place];
    all.push_back(&xform);
    if (xform.animate || xform.color_speed != 0) shaping.push_back(&xform);
  }
  return shaping.empty() ? all : shaping;
}

/// The strength for one xform. Changes to one that runs many times in a row add up, so it takes smaller ones.
double reach_for(const Xform& xform, const Layer& layer, const Breeding& b) {
  return b.options.strength * std::clamp(2 * (1 - xform.weight / total_weight(layer)), 0.03, 1.0);
}

void nudge(Affine& affine, double reach, Dice& dice) {
  move(affine, {std::exp(dice.around(reach / 2)), dice.around(reach / 5), dice.around(reach), dice.around(reach)});
}

/// Hands a share of the xform's strongest variation to a new one.
void blend_in_variation(Xform& xform, double share, const Breeding& b) {
  Variation added = b.pool.draw(share, b.dice);
  Variation* strongest = nullptr;
  for (Variation& variation : xform.variations) {
    if (variation.stage != Stage::regular) continue;
    if (variation.name == added.name) {
      variation.weight *= 1 + share;
      return;
    }
    if (strongest == nullptr || std::abs(variation.weight) > std::abs(strongest->weight)) strongest = &variation;
  }
  if (strongest != nullptr) {
    added.weight *= strongest->weight;
    strongest->weight *= 1 - share;
  }
  if (std::ssize(xform.variations) == limits::variations) return;
  const auto posts = std::ranges::find(xform.variations, Stage::post, &Variation::stage);
  xform.variations.insert(posts, added);
}

std::size_t place_of(const Layer& layer, const Flame& flame) { return &layer - flame.layers.data(); }

void all_vars(Flame& child, const Breeding& b) {
  Layer& layer = b.dice.pick(child.layers);
  for (Xform* xform : shaping_xforms(layer, b)) {
    const double reach = reach_for(*xform, layer, b);
    for (Variation& variation : xform->variations) nudge_parameters(variation, reach, b.dice);
    blend_in_variation(*xform, reach * b.dice.between(0.05, 0.5), b);
  }
}

void one_xform(Flame& child, const Breeding& b) {
  Layer& layer = b.dice.pick(child.layers);
  const std::vector<Xform*> xforms = shaping_xforms(layer, b);
  if (xforms.empty()) return;
  Xform& xform = *b.dice.pick(xforms);
  const double reach = reach_for(xform, layer, b);
  nudge(xform.affine, 2 * reach, b.dice);
  for (Variation& variation : xform.variations) nudge_parameters(variation, reach, b.dice);
  if (b.dice.chance(0.4)) blend_in_variation(xform, reach, b);
}

void more_symmetry(Flame& child, const Breeding& b) {
  Layer& layer = b.dice.pick(child.layers);
  const int room = room_in(layer, b), wanted = b.options.symmetry;
  if (room < std::max(symmetry_xforms(wanted), 1)) return;
  const bool asked_for = wanted != 0 || !b.options.method.empty();
  if (!asked_for && !b.pool.allows(Variation{})) return;
  Layer symmetric = layer;
  add_even_symmetry(symmetric, wanted != 0 ? wanted : any_symmetry(room, b.dice));
  for (const Xform& added : std::span(symmetric.xforms).subspan(layer.xforms.size()))
    flambeau::add_xform(child, place_of(layer, child), added);
}

void post_xforms(Flame& child, const Breeding& b) {
  Layer& layer = b.dice.pick(child.layers);
  for (Xform* xform : shaping_xforms(layer, b)) {
    if (b.dice.chance(0.6)) nudge(xform->post, reach_for(*xform, layer, b), b.dice);
  }
}

void color_palette(Flame& child, const Breeding& b) {
  for (Layer& layer : child.layers) {
    layer.palette.colors = random_palette(b.dice);
    if (b.kept.xforms.empty() && b.dice.chance(0.4)) spread_colors(layer.xforms, b.dice);
  }
}

void delete_xform(Flame& child, const Breeding& b) {
  Layer& layer = b.dice.pick(child.layers);
  if (layer.xforms.size() > 1) remove_any_xform(child, layer, b);
}

void all_coefs(Flame& child, const Breeding& b) {
  Layer& layer = b.dice.pick(child.layers);
  for (Xform* xform : shaping_xforms(layer, b)) nudge(xform->affine, reach_for(*xform, layer, b), b.dice);
}

void add_xform(Flame& child, const Breeding& b) {
  Layer& layer = b.dice.pick(child.layers);
  if (room_in(layer, b) < 1) return;
  Xform added = any_xform(b.pool, b.dice);
  added.weight *= std::ranges::max(layer.xforms, {}, &Xform::weight).weight * b.options.strength / 3;
  flambeau::add_xform(child, place_of(layer, child), added);
}

void final_xform(Flame& child, const Breeding& b) {
  const Xform bend = lens(b.pool, b.dice);
  const bool adjust = b.dice.chance(0.5);
  for (Layer& layer : child.layers) {
    if (layer.finals.empty()) {
      layer.finals = {bend};
    } else if (b.kept.holds(layer.finals.back())) {
      continue;
    } else if (adjust) {
      nudge(layer.finals.back().affine, 2 * b.options.strength, b.dice);
    } else {
      remove_last_final(child, layer);
      layer.finals.push_back(bend);
    }
  }
}

}  // namespace

std::span<const Method> mutations() {
  static constexpr std::array<Method, 9> methods{{{"all_vars", 2, all_vars},
                                                  {"one_xform", 4, one_xform},
                                                  {"add_symmetry", 1, more_symmetry},
                                                  {"post_xforms", 2, post_xforms},
                                                  {"color_palette", 2, color_palette},
                                                  {"delete_xform", 1, delete_xform},
                                                  {"all_coefs", 4, all_coefs},
                                                  {"add_xform", 2, add_xform},
                                                  {"final_xform", 3, final_xform}}};
  return methods;
}

bool remove_any_xform(Flame& child, Layer& layer, const Breeding& b) {
  const std::vector<std::size_t> places = b.kept.free_in(layer.xforms);
  if (!places.empty()) delete_xforms(child, place_of(layer, child), {b.dice.pick(places)});
  return !places.empty();
}

int xform_limit(const BreedOptions& options) {
  return options.most_xforms > 0 ? std::min(options.most_xforms, limits::xforms) : limits::xforms;
}

}  // namespace flambeau::breed
