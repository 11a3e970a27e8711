#pragma once

// Keeping tracks and xaos, which count by position, with the parts that they belong to.

#include <functional>
#include <vector>

#include "flambeau/edit.hpp"
#include "flame/address.hpp"

namespace flambeau {

/// Throws an Error unless the flame has the layer, and that has the xforms.
void check_indices(const Flame& flame, std::size_t layer, const Indices& indices = {});
void check_index(const Layer& layer, std::size_t index);

/// Gives each track the addresses that `to` gives for its own: with none it goes, and with several it is copied.
void readdress_tracks(std::vector<Track>& tracks, const std::function<std::vector<Address>(const Address&)>& to);

/// For a list of xforms whose entry i has come from `sources[i]`.
void renumber_tracks(Flame& flame, std::size_t layer, Address::Owner list, const Indices& sources);
/// Makes the layer's xforms or finals those at `sources`, which may repeat some and leave out others.
void rearrange(Flame& flame, std::size_t layer, Address::Owner list, const Indices& sources);

/// From 0 up to `count`.
Indices first_indices(std::size_t count);

}  // namespace flambeau
