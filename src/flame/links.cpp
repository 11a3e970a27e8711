#include "flame/links.hpp"

#include <algorithm>
#include <utility>

#include "flame/renumber.hpp"
#include "flame/views.hpp"
#include "flame/visit.hpp"
#include "flame/xaos.hpp"

namespace flambeau {
namespace {

/// The tracks that move a layer's xforms.
struct XformTracks {
  std::vector<Track>& tracks;
  std::size_t layer;

  bool has(const Address& at) const { return at.owner == Address::Owner::xforms && at.layer == layer; }

  /// Those of a setting go to the heirs, in place of their own.
  void bequeath(std::string_view setting, std::size_t from, const Indices& heirs) const {
    readdress_tracks(tracks, [&](const Address& at) {
      if (!has(at) || head_of(at.rest) != setting) return std::vector{at};
      if (at.index != from) return std::vector<Address>(std::ranges::count(heirs, at.index) > 0 ? 0 : 1, at);
      std::vector<Address> all;
      for (const std::size_t heir : heirs) all.push_back({at.owner, layer, heir, at.rest});
      return all;
    });
  }

  /// The xaos entries that lead to one xform lead to the heirs instead.
  void redirect(std::size_t from, const Indices& heirs) const {
    readdress_tracks(tracks, [&](const Address& at) {
      if (!has(at) || entry_in("xaos", at.rest) != from) return std::vector{at};
      std::vector<Address> all;
      for (const std::size_t heir : heirs) all.push_back({at.owner, layer, at.index, xaos_path(heir)});
      return all;
    });
  }
};

void lead_only_to(Xform& from, std::size_t to, std::size_t count) {
  from.xaos.assign(count, 0);
  set_xaos(from, to, 1);
}

/// With the flame's flavor and its way with depth, so that it can still be saved for its own program.
Variation plain_linear(const Flame& flame) {
  Variation linear;
  bool is_first = true;
  for_each_variation(flame, [&](const Variation& other) {
    if (std::exchange(is_first, false)) linear.flavor = other.flavor;
    const auto depth = other.parameters.find("preserve_z");
    if (other.flavor == Flavor::jwildfire && depth != other.parameters.end() && depth->second != 0)
      linear.parameters.insert(*depth);
  });
  if (linear.flavor != Flavor::jwildfire) return {.flavor = linear.flavor};
  if (linear.parameters.empty() && is_3d(flame)) linear.name = "linear3D";
  return linear;
}

}  // namespace

Xform neutral_xform(const Flame& flame, const Layer& layer, const Xform& beside) {
  Xform xform{.variations = {plain_linear(flame)}, .color = beside.color, .color_speed = 0, .animate = false};
  const bool uses_palette = beside.color_type == ColorType::diffusion || beside.color_type == ColorType::cyclic;
  if (!uses_palette || beside.rgb_share > 0) xform.color_type = ColorType::none;
  for (const auto* list : {&layer.xforms, &layer.finals}) {
    for (const Xform& other : *list) {
      if (other.tint != Tint{}) xform.tint = {.gamma_hold = 1, .contrast_hold = 1, .saturation_hold = 1, .hue_hold = 1};
      if (other.material != 0) xform.material_hold = 1;
    }
  }
  return xform;
}

void add_link(Flame& flame, std::size_t layer, std::size_t index, Side side) {
  std::vector<Xform>& xforms = flame.layers[layer].xforms;
  const std::size_t added = xforms.size();
  xforms.push_back(neutral_xform(flame, flame.layers[layer], xforms[index]));
  Xform &own = xforms[index], &link = xforms[added];
  const XformTracks tracks{flame.tracks, layer};
  // The first of the two has the chance of both. The second needs some weight, or nothing could follow the first.
  link.weight = own.weight;
  if (own.weight == 0) (side == Side::before ? own : link).weight = 1;
  if (side == Side::after) {
    link.xaos = own.xaos;
    link.opacity = std::exchange(own.opacity, 0);
    for (Xform& xform : xforms) set_xaos(xform, added, 0);
    lead_only_to(own, added, xforms.size());
    for (const char* setting : {"xaos", "opacity"}) tracks.bequeath(setting, index, {added});
  } else {
    link.opacity = 0;
    for (Xform& xform : xforms) {
      set_xaos(xform, added, xaos_to(xform, index));
      set_xaos(xform, index, 0);
    }
    lead_only_to(link, index, xforms.size());
    tracks.bequeath("weight", index, {added});
    tracks.redirect(index, {added});
  }
}

void bypass(Flame& flame, std::size_t layer, std::size_t index) {
  std::vector<Xform>& xforms = flame.layers[layer].xforms;
  const Ways ways(xforms);
  const Xform& gone = xforms[index];
  const Indices only{index};
  // Those that would lead nowhere, and those that nothing would reach.
  Indices earlier = ways.leaders(index), later = ways.feeds(index) ? ways.followers(index) : Indices();
  std::erase_if(later, [&](std::size_t each) { return ways.leaders(each) != only; });
  std::erase_if(earlier, [&](std::size_t each) {
    return each == index || ways.followers(each) != only || (!ways.feeds(each) && !later.empty());
  });

  Indices unveiled;
  for (const std::size_t from : earlier) {
    xforms[from].xaos = gone.xaos;
    for (std::size_t to = 0; to < xforms.size() && ways.followers(index) == only; ++to)
      set_xaos(xforms[from], to, ways.is_fed(to) ? 0 : 1);
    if (xforms[from].opacity != 0) continue;
    xforms[from].opacity = gone.opacity;
    unveiled.push_back(from);
  }
  for (const std::size_t from : ways.leaders(index)) {
    if (std::ranges::count(earlier, from) > 0) continue;
    for (const std::size_t to : later) set_xaos(xforms[from], to, xaos_to(xforms[from], index));
  }
  const XformTracks tracks{flame.tracks, layer};
  if (!earlier.empty()) tracks.bequeath("xaos", index, earlier);
  if (!ways.feeds(index)) tracks.bequeath("opacity", index, unveiled);
  tracks.redirect(index, later);
  if (later.size() == 1 && !ways.is_fed(index)) {
    xforms[later[0]].weight = gone.weight;
    tracks.bequeath("weight", index, later);
  }
}

}  // namespace flambeau
