#include "format/alike.hpp"

#include <algorithm>
#include <cmath>

#include "flame/address.hpp"
#include "flame/stages.hpp"
#include "flame/views.hpp"
#include "flame/visit.hpp"
#include "format/flavors.hpp"
#include "format/jwildfire_names.hpp"
#include "format/rules.hpp"
#include "format/text.hpp"
#include "format/write_flame.hpp"
#include "variations/formula/definition.hpp"
#include "variations/formula/weight.hpp"
#include "variations/jwildfire.hpp"

namespace flambeau::format {
namespace {

bool is_flatten(const Variation& variation) { return formula::builtin_name(variation) == "flatten"; }

/// In our own form, with each value apart from its quotes.
std::string essence_of(Flame flame, Flavor flavor, bool flat) {
  regularise(flame, flavor);
  if (flat) erase_flatten(flame);
  flame.extras = {};
  flame.original = {};
  for (Layer& layer : flame.layers) layer.extras = {};
  for_each_xform(flame, [&](Xform& xform) {
    xform.extras = {};
    xform.dormant = {};
    keep_passing_through(xform);
    std::erase_if(xform.variations, [&](auto& v) { return v.weight == 0 && formula::fades_with_weight(v, !flat); });
    std::ranges::stable_sort(xform.variations, {}, &Variation::stage);
  });
  std::string text = write_flame(flame, dialect_named("flambeau"));
  std::ranges::replace(text, '"', ' ');
  return text;
}

/// Files hold channels out of 255, to six places.
bool same_color(const Color& a, const Color& b) {
  return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b), std::abs(a.a - b.a)}) < 1e-8;
}

bool same_word(std::string_view a, std::string_view b) {
  if (a == b) return true;
  const std::optional<double> x = to_number(a), y = to_number(b);
  return x && y && std::abs(*x - *y) <= 1e-15 + 1e-14 * std::abs(*x);
}

}  // namespace

void regularise(Flame& flame, Flavor flavor) {
  sort_by_owner(flame.tracks);
  for (Layer& layer : flame.layers) {
    for (Xform& xform : layer.xforms) {
      while (!xform.xaos.empty() && xform.xaos.back() == 1) xform.xaos.pop_back();
    }
    for (Xform& xform : layer.finals) {
      xform.xaos = {};
      xform.weight = Xform{}.weight;
    }
  }
  const bool flat = is_flat(flame), preserves_z = jwildfire::preserves_z(flame);
  for_each_variation(flame, [&](Variation& variation) {
    if (variation.flavor == flavor || formulas_differ(variation, flavor) || (drops_depth(variation) && !flat)) return;
    set_flavor(variation, flavor);
    if (flavor == Flavor::jwildfire && variation.formula.empty() && flat && !preserves_z)
      variation.parameters.erase(variations::jwildfire::preserve_z);
  });
  for_each_xform(flame, [&](Xform& xform) {
    for (Variation& variation : xform.variations) {
      const auto definition = formula::definition_of(variation);
      variation.name = definition->name;
      for (const variations::Parameter& parameter : definition->parameters)
        variation.parameters.try_emplace(parameter.name, parameter.default_value);
    }
  });
}

bool is_flat(const Flame& flame) {
  bool flat = !is_3d(flame) && flame.stereo.mode == Stereo::Mode::none;
  for_each_xform(flame, [&](const Xform& xform) {
    for (const Affine& plane : {xform.yz_affine, xform.zx_affine, xform.yz_post, xform.zx_post})
      flat = flat && plane == Affine{};
    for (const Variation& variation : xform.variations) {
      const bool passes_depth_on = is_flatten(variation) || formula::builtin_name(variation) == "linear3D";
      flat = flat && (passes_depth_on || (variation.formula.empty() && !is_spatial(variation)));
    }
  });
  return flat;
}

void erase_flatten(Flame& flame) {
  for_each_xform(flame, [](Xform& xform) {
    const bool passed_through = passes_through(xform.variations);
    std::erase_if(xform.variations, is_flatten);
    if (!passed_through && passes_through(xform.variations))
      xform.variations.push_back({.weight = 0, .flavor = xform.variations.front().flavor});
  });
}

bool are_alike(Flame a, Flame b) {
  Flavor flavor = Flavor::fractorium;
  for_each_variation(a, [&](const Variation& variation) { flavor = variation.flavor; });
  for (std::size_t i = 0; i < std::min(a.layers.size(), b.layers.size()); ++i) {
    std::vector<Color>& colors = b.layers[i].palette.colors;
    if (std::ranges::equal(a.layers[i].palette.colors, colors, same_color)) colors = a.layers[i].palette.colors;
  }
  const bool flat = is_flat(a) && is_flat(b);
  const std::string one = essence_of(std::move(a), flavor, flat), other = essence_of(std::move(b), flavor, flat);
  return std::ranges::equal(split_words(one), split_words(other), same_word);
}

}  // namespace flambeau::format
