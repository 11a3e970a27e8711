#include "flame/renumber.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <numeric>

#include "flambeau/error.hpp"
#include "flame/xaos.hpp"

namespace flambeau {

void check_index(const Layer& layer, std::size_t index) {
  if (const std::size_t all = layer.xforms.size() + layer.finals.size(); index >= all)
    throw Error(fmt::format("there is no xform {}: the layer has {}, counted from 0", index, all));
}

void check_indices(const Flame& flame, std::size_t layer, const Indices& indices) {
  if (layer >= flame.layers.size())
    throw Error(fmt::format("there is no layer {}: the flame has {}, counted from 0", layer, flame.layers.size()));
  for (const std::size_t index : indices) check_index(flame.layers[layer], index);
}

void readdress_tracks(std::vector<Track>& tracks, const std::function<std::vector<Address>(const Address&)>& to) {
  std::vector<Track> kept, copies;
  for (const Track& track : tracks) {
    const Address from = address_of(track.path);
    for (int count = 0; const Address& address : to(from)) {
      Track& made = (count++ == 0 ? kept : copies).emplace_back(track);
      if (!address.has_same_owner(from) || address.rest != from.rest) made.path = path_of(address);
    }
  }
  // A track must stay next to its addends.
  std::ranges::stable_sort(copies, {}, [](const Track& track) {
    const Address address = address_of(track.path);
    return std::pair(address.place(), entry_in("xaos", address.rest));
  });
  std::ranges::move(copies, std::back_inserter(kept));
  tracks = std::move(kept);
}

void renumber_tracks(Flame& flame, std::size_t layer, Address::Owner list, const Indices& sources) {
  const auto places_of = [&](std::size_t source) {
    Indices places = first_indices(sources.size());
    std::erase_if(places, [&](std::size_t place) { return sources[place] != source; });
    return places;
  };
  readdress_tracks(flame.tracks, [&](const Address& at) {
    if (!at.is_in_xform() || at.layer != layer) return std::vector{at};
    const std::optional<std::size_t> entry = list == Address::Owner::xforms ? entry_in("xaos", at.rest) : std::nullopt;
    std::vector<Address> all;
    for (const std::size_t index : at.owner == list ? places_of(at.index) : Indices{at.index}) {
      if (!entry) all.push_back({at.owner, layer, index, at.rest});
      for (const std::size_t column : entry ? places_of(*entry) : Indices())
        all.push_back({at.owner, layer, index, xaos_path(column)});
    }
    return all;
  });
}

void rearrange(Flame& flame, std::size_t layer, Address::Owner list, const Indices& sources) {
  std::vector<Xform>& xforms = list_in(flame.layers[layer], list);
  std::vector<Xform> arranged;
  for (const std::size_t source : sources) {
    Xform& xform = arranged.emplace_back(xforms[source]);
    if (list != Address::Owner::xforms) continue;
    xform.xaos.clear();
    for (std::size_t to = 0; to < sources.size(); ++to) set_xaos(xform, to, xaos_to(xforms[source], sources[to]));
  }
  xforms = std::move(arranged);
  renumber_tracks(flame, layer, list, sources);
}

Indices first_indices(std::size_t count) {
  Indices indices(count);
  std::iota(indices.begin(), indices.end(), 0);
  return indices;
}

}  // namespace flambeau
