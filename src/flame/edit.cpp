#include "flambeau/edit.hpp"

#include <fmt/format.h>

#include "flambeau/error.hpp"
#include "flame/address.hpp"

namespace flambeau {

void remove_xform(Layer& layer, std::size_t index) {
  const auto erase = [](auto& list, std::size_t at) {
    if (at < list.size()) list.erase(list.begin() + static_cast<std::ptrdiff_t>(at));
  };
  if (const std::size_t all = layer.xforms.size() + layer.finals.size(); index >= all) {
    throw Error(fmt::format("there is no xform {}: the layer has {}, counted from 0", index, all));
  }
  if (index >= layer.xforms.size()) return erase(layer.finals, index - layer.xforms.size());
  erase(layer.xforms, index);
  for (Xform& xform : layer.xforms) erase(xform.xaos, index);
}

void remove_xform(Flame& flame, std::size_t layer, std::size_t index) {
  if (layer >= flame.layers.size())
    throw Error(fmt::format("there is no layer {}: the flame has {}, counted from 0", layer, flame.layers.size()));
  const std::size_t xforms = flame.layers[layer].xforms.size();
  remove_xform(flame.layers[layer], index);
  const Address gone = index < xforms ? Address{Address::Owner::xforms, layer, index}
                                      : Address{Address::Owner::finals, layer, index - xforms};
  const auto xaos_entry = [&](const Address& at) {
    const bool has_column = gone.owner == Address::Owner::xforms && at.is_in_xform() && at.layer == layer;
    return has_column ? entry_in("xaos", at.rest) : std::nullopt;
  };
  std::erase_if(flame.tracks, [&](const Track& track) {
    const Address address = address_of(track.path);
    return address.has_same_owner(gone) || xaos_entry(address) == gone.index;
  });
  for (Track& track : flame.tracks) {
    Address address = address_of(track.path);
    const std::size_t entry = xaos_entry(address).value_or(0);
    const bool is_later = address.owner == gone.owner && address.layer == layer && address.index > gone.index;
    if (is_later) --address.index;
    if (entry > gone.index) address.rest = fmt::format("xaos.{}", entry - 1);
    if (is_later || entry > gone.index) track.path = path_of(address);
  }
}

}  // namespace flambeau
