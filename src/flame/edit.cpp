// Adding, copying, moving and removing xforms.

#include "flambeau/edit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <set>

#include "flambeau/error.hpp"
#include "flame/images.hpp"
#include "flame/limits.hpp"
#include "flame/links.hpp"
#include "flame/opacity.hpp"
#include "flame/renumber.hpp"
#include "flame/xaos.hpp"

namespace flambeau {
namespace {

using Owner = Address::Owner;

std::size_t count_in(const Layer& layer) { return layer.xforms.size() + layer.finals.size(); }

void check_room(const Layer& layer, std::size_t xforms, std::size_t finals) {
  if (layer.xforms.size() + xforms > limits::xforms || layer.finals.size() + finals > limits::finals)
    throw Error(fmt::format("a layer can have {} xforms and {} final ones", limits::xforms, limits::finals));
}

std::size_t place_in(const Indices& list, std::size_t index) {
  return static_cast<std::size_t>(std::ranges::find(list, index) - list.begin());
}

void remove_mending(Flame& flame, std::size_t layer, const std::set<std::size_t>& indices) {
  const auto bars_some = [](const Xform& xform) { return std::ranges::count(xform.xaos, 0) > 0; };
  const bool may_have_chains = std::ranges::any_of(flame.layers[layer].xforms, bars_some);
  for (auto index = indices.rbegin(); index != indices.rend(); ++index) {
    if (may_have_chains && *index < flame.layers[layer].xforms.size()) bypass(flame, layer, *index);
    remove_xform(flame, layer, *index);
  }
  // Writers would drop the 1s that now end a row.
  rearrange(flame, layer, Owner::xforms, first_indices(flame.layers[layer].xforms.size()));
}

void adopt_images(Flame& flame, Flame& copied) {
  std::set<std::string> taken = named_images(flame);
  const std::set<std::string> own = taken, names = named_images(copied);
  taken.insert(names.begin(), names.end());
  for (const std::string& name : names) {
    if (!copied.images.contains(name)) continue;
    std::string unused = name;
    const auto held = flame.images.find(name);
    if (own.contains(name) && (held == flame.images.end() || held->second != copied.images.at(name))) {
      for (int number = 2; !taken.insert(unused).second; ++number) unused = fmt::format("{}-{}", number, name);
      rename_image(copied, name, unused);
    }
    flame.images[unused] = copied.images.at(unused);
  }
}

}  // namespace

std::size_t add_xform(Flame& flame, std::size_t layer, Xform xform) {
  xform.xaos.clear();
  return paste_xforms(flame, layer,
                      {.layers = {{.xforms = {std::move(xform)}}}, .opacity_rule = flame.opacity_rule})[0];
}

std::size_t add_final(Flame& flame, std::size_t layer, Xform xform) {
  return paste_xforms(flame, layer, {.layers = {{.finals = {std::move(xform)}}}})[0];
}

std::size_t link_xform(Flame& flame, std::size_t layer, std::size_t index, Side side) {
  check_indices(flame, layer, {index});
  Layer& own = flame.layers[layer];
  if (const std::size_t count = own.xforms.size(); index >= count) {
    const std::size_t added = add_final(flame, layer, neutral_xform(flame, own, own.finals[index - count]));
    return move_xforms(flame, layer, {added}, side == Side::before ? index : index + 1)[0];
  }
  check_room(own, 1, 0);
  add_link(flame, layer, index, side);
  return own.xforms.size() - 1;
}

Indices duplicate_xforms(Flame& flame, std::size_t layer, const Indices& indices) {
  check_indices(flame, layer, indices);
  Layer& own = flame.layers[layer];
  const std::size_t count = own.xforms.size(), final_count = own.finals.size();
  std::set<std::size_t> chosen(indices.begin(), indices.end());
  for (const Indices& chain : chains_of(own)) {
    if (std::ranges::find_first_of(chain, indices) != chain.end()) chosen.insert(chain.begin(), chain.end());
  }
  Indices xforms, finals;
  for (const std::size_t index : chosen) index < count ? xforms.push_back(index) : finals.push_back(index - count);
  check_room(own, xforms.size(), finals.size());

  const Ways ways(own.xforms);
  for (const auto& [list, copied] : {std::pair(Owner::xforms, xforms), {Owner::finals, finals}}) {
    Indices sources = first_indices(list_in(own, list).size());
    sources.insert(sources.end(), copied.begin(), copied.end());
    rearrange(flame, layer, list, sources);
  }
  // A point stays in the chain that it has entered.
  for (std::size_t from = 0; from < xforms.size(); ++from) {
    for (std::size_t to = 0; to < xforms.size() && ways.feeds(xforms[from]); ++to) {
      set_xaos(own.xforms[xforms[from]], count + to, 0);
      set_xaos(own.xforms[count + from], xforms[to], 0);
    }
  }
  Indices copies;
  for (const std::size_t index : indices) {
    copies.push_back(index < count ? count + place_in(xforms, index)
                                   : own.xforms.size() + final_count + place_in(finals, index - count));
  }
  return copies;
}

Indices move_xforms(Flame& flame, std::size_t layer, const Indices& indices, std::size_t before) {
  check_indices(flame, layer, indices);
  const std::size_t count = flame.layers[layer].xforms.size();
  Indices order = first_indices(count_in(flame.layers[layer]));
  std::ranges::stable_sort(order, {}, [&](std::size_t index) {
    const bool moves = std::ranges::count(indices, index) > 0;
    return std::pair(index >= count, moves ? 1 : index < before ? 0 : 2);
  });
  Indices xforms, finals, places;
  for (const std::size_t index : order) index < count ? xforms.push_back(index) : finals.push_back(index - count);
  rearrange(flame, layer, Owner::xforms, xforms);
  rearrange(flame, layer, Owner::finals, finals);
  for (const std::size_t index : indices) places.push_back(place_in(order, index));
  return places;
}

void delete_xforms(Flame& flame, std::size_t layer, const Indices& indices) {
  check_indices(flame, layer, indices);
  const std::set<std::size_t> chosen(indices.begin(), indices.end());
  const auto is_chosen = [&](std::size_t index) { return chosen.contains(index); };
  if (std::ranges::all_of(first_indices(flame.layers[layer].xforms.size()), is_chosen))
    throw Error("a layer needs at least one xform");
  remove_mending(flame, layer, chosen);
}

Flame copy_xforms(const Flame& flame, std::size_t layer, const Indices& indices) {
  check_indices(flame, layer, indices);
  const Layer& own = flame.layers[layer];
  Flame copied{.layers = {{own.xforms, own.finals, own.palette}}, .opacity_rule = flame.opacity_rule};
  copied.tracks = flame.tracks;
  readdress_tracks(copied.tracks, [&](const Address& at) {
    const bool is_copied = at.layer == layer && (at.owner == Owner::xforms || at.owner == Owner::finals);
    return std::vector<Address>(is_copied ? 1 : 0, {at.owner, 0, at.index, at.rest});
  });
  std::set<std::size_t> others;
  for (std::size_t index = 0; index < count_in(own); ++index) {
    if (std::ranges::count(indices, index) == 0) others.insert(index);
  }
  remove_mending(copied, 0, others);
  for (const std::string& name : named_images(copied)) {
    if (const auto held = flame.images.find(name); held != flame.images.end()) copied.images.insert(*held);
  }
  return copied;
}

Indices paste_xforms(Flame& flame, std::size_t layer, Flame copied) {
  check_indices(flame, layer);
  check_indices(copied, 0);
  Layer& own = flame.layers[layer];
  check_room(own, copied.layers[0].xforms.size(), copied.layers[0].finals.size());
  copied = copy_xforms(copied, 0, first_indices(count_in(copied.layers[0])));
  adopt_images(flame, copied);

  const Layer& added = copied.layers[0];
  const std::size_t count = own.xforms.size(), final_count = own.finals.size();
  const Ways old_ways(own.xforms), new_ways(added.xforms);
  for (std::size_t i = 0; i < added.xforms.size(); ++i) {
    Xform& xform = own.xforms.emplace_back(added.xforms[i]);
    xform.opacity = convert_opacity(xform.opacity, copied.opacity_rule, flame.opacity_rule);
    xform.xaos.clear();
    for (std::size_t old = 0; old < count; ++old) {
      set_xaos(own.xforms[old], count + i, old_ways.feeds(old) || new_ways.is_fed(i) ? 0 : 1);
      set_xaos(xform, old, new_ways.feeds(i) || old_ways.is_fed(old) ? 0 : 1);
    }
    for (std::size_t to = 0; to < added.xforms.size(); ++to) set_xaos(xform, count + to, xaos_to(added.xforms[i], to));
  }
  own.finals.insert(own.finals.end(), added.finals.begin(), added.finals.end());
  readdress_tracks(copied.tracks, [&](const Address& at) {
    const std::optional<std::size_t> entry = entry_in("xaos", at.rest);
    const std::size_t index = at.index + (at.owner == Owner::xforms ? count : final_count);
    return std::vector<Address>{{at.owner, layer, index, entry ? xaos_path(count + *entry) : at.rest}};
  });
  std::ranges::move(copied.tracks, std::back_inserter(flame.tracks));

  Indices places = first_indices(count_in(added));
  for (std::size_t& place : places) place += place < added.xforms.size() ? count : count + final_count;
  return places;
}

void remove_xform(Layer& layer, std::size_t index) {
  const auto erase = [](auto& list, std::size_t at) {
    if (at < list.size()) list.erase(list.begin() + static_cast<std::ptrdiff_t>(at));
  };
  check_index(layer, index);
  if (index >= layer.xforms.size()) return erase(layer.finals, index - layer.xforms.size());
  erase(layer.xforms, index);
  for (Xform& xform : layer.xforms) erase(xform.xaos, index);
}

void remove_xform(Flame& flame, std::size_t layer, std::size_t index) {
  check_indices(flame, layer, {index});
  const std::size_t count = flame.layers[layer].xforms.size();
  const Owner list = index < count ? Owner::xforms : Owner::finals;
  Indices left = first_indices(list_in(flame.layers[layer], list).size());
  std::erase(left, index < count ? index : index - count);
  remove_xform(flame.layers[layer], index);
  renumber_tracks(flame, layer, list, left);
}

}  // namespace flambeau
