#pragma once

// Edits that take more than changing a field. Tracks stay with their xforms and layers through all of them. An index of
// an xform counts on into the finals. One that is past those, or an edit that would pass a limit, is an Error and
// changes nothing.

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "flambeau/flame.hpp"

namespace flambeau {

using Indices = std::vector<std::size_t>;

/// The xforms that xaos links, in the order in which they run: each leads only to the next, and nothing else does.
/// Every xform but the finals is in one chain, most of them alone. Chains come in the order of their first xforms.
std::vector<Indices> chains_of(const Layer& layer);

/// Adds it last and gives its index. It follows the ends of chains and leads to their starts; its own xaos is ignored.
std::size_t add_xform(Flame& flame, std::size_t layer, Xform xform);
std::size_t add_final(Flame& flame, std::size_t layer, Xform xform);

enum class Side : std::uint8_t { before, after };
/// Adds an xform that changes nothing and always runs just before or after this one, and gives its index. Only the
/// later of the two is drawn, so the picture keeps its shapes and colours, while the step that is not drawn takes a
/// share of the samples. Beside a final, it adds a final.
std::size_t link_xform(Flame& flame, std::size_t layer, std::size_t index, Side side);

/// Adds a copy of each, and of the rest of its chain, which may run wherever the original may. Gives each one's copy.
Indices duplicate_xforms(Flame& flame, std::size_t layer, const Indices& indices);
/// Puts them together in front of the one that is now at `before`, or last. Finals stay finals. Gives where each went.
Indices move_xforms(Flame& flame, std::size_t layer, const Indices& indices, std::size_t before);
/// Removes them and mends their chains: the neighbours of a link take over its xaos, and the weight of a first one or
/// the opacity of a last. One xform must stay.
void delete_xforms(Flame& flame, std::size_t layer, const Indices& indices);

/// A flame of only these xforms, with the xaos between them and their tracks and images. It may have only finals.
Flame copy_xforms(const Flame& flame, std::size_t layer, const Indices& indices);
/// Adds the xforms and finals of the first layer of `copied`, as `add_xform` would but with the xaos between them, and
/// gives their indices. An image is renamed if the flame has another of its name.
Indices paste_xforms(Flame& flame, std::size_t layer, Flame copied);

/// Takes it out of the list and the others' xaos, and mends no chain.
void remove_xform(Layer& layer, std::size_t index);
/// The same in one of the flame's layers.
void remove_xform(Flame& flame, std::size_t layer, std::size_t index);

/// Each adds it last, and gives its index.
std::size_t add_layer(Flame& flame, Layer layer);
std::size_t duplicate_layer(Flame& flame, std::size_t layer);
/// One must stay. If all that stay are hidden, the first is shown.
void remove_layer(Flame& flame, std::size_t layer);
/// A hidden layer has a density of 0, and keeps the one that it had among its extras. One layer must stay shown.
void show_layer(Flame& flame, std::size_t layer, bool is_shown);

/// The names of the layers that the flame's file has switched off. They are not read, but kept among its extras.
std::vector<std::string> parked_layers(const Flame& flame);
/// Reads one of those, with its tracks, adds it last and gives its index.
std::size_t unpark_layer(Flame& flame, std::size_t parked);

/// Removes the tracks of variations, xforms, layers, lamps and materials that the flame no longer has.
void drop_stray_tracks(Flame& flame);

/// The flame as it is at its `frame`. Only the tracks that follow the turns of a loop stay, since they leave a still
/// alone. Throws an Error for a track that has nothing to move.
Flame posed(Flame flame);

}  // namespace flambeau
