// Adding, removing and hiding layers.

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "flambeau/edit.hpp"
#include "flambeau/error.hpp"
#include "flame/limits.hpp"
#include "flame/renumber.hpp"

namespace flambeau {
namespace {

constexpr std::string_view shown_density = "flambeau_shown_density";

bool is_in_layer(const Address& at, std::size_t layer) {
  return at.owner >= Address::Owner::layer && at.layer == layer;
}

bool is_hidden(const Layer& layer) { return layer.density == 0; }

/// The last of a hidden layer's tracks of density, if it has any, holds that at 0.
Track veil_of(std::size_t layer) {
  return {path_of({Address::Owner::layer, layer, 0, "density"}), Track::Action::multiply, {.keys = {0, 0}}};
}

}  // namespace

std::size_t add_layer(Flame& flame, Layer layer) {
  if (flame.layers.size() >= limits::layers) throw Error(fmt::format("a flame can have {} layers", limits::layers));
  flame.layers.push_back(std::move(layer));
  return flame.layers.size() - 1;
}

std::size_t duplicate_layer(Flame& flame, std::size_t layer) {
  check_indices(flame, layer);
  const std::size_t added = add_layer(flame, flame.layers[layer]);
  readdress_tracks(flame.tracks, [&](const Address& at) {
    return is_in_layer(at, layer) ? std::vector{at, {at.owner, added, at.index, at.rest}} : std::vector{at};
  });
  return added;
}

void remove_layer(Flame& flame, std::size_t layer) {
  check_indices(flame, layer);
  if (flame.layers.size() == 1) throw Error("a flame needs at least one layer");
  flame.layers.erase(flame.layers.begin() + static_cast<std::ptrdiff_t>(layer));
  readdress_tracks(flame.tracks, [&](const Address& at) {
    return std::vector<Address>(is_in_layer(at, layer) ? 0 : 1,
                                {at.owner, at.layer > layer ? at.layer - 1 : at.layer, at.index, at.rest});
  });
  if (std::ranges::all_of(flame.layers, is_hidden)) show_layer(flame, 0, true);
}

void show_layer(Flame& flame, std::size_t layer, bool is_shown) {
  check_indices(flame, layer);
  Layer& own = flame.layers[layer];
  if (is_shown != is_hidden(own)) return;
  if (!is_shown && std::ranges::count_if(flame.layers, is_hidden) + 1 == std::ssize(flame.layers))
    throw Error("one layer must stay shown");
  double density = 1;
  std::erase_if(own.extras.attributes, [&](const auto& attribute) {
    const auto& [name, text] = attribute;
    if (name == shown_density) std::from_chars(text.data(), text.data() + text.size(), density);
    return name == shown_density;
  });
  const Track veil = veil_of(layer);
  std::erase(flame.tracks, veil);
  if (!is_shown && own.density != 1) own.extras.attributes.emplace_back(shown_density, fmt::format("{}", own.density));
  if (!is_shown && std::ranges::count(flame.tracks, veil.path, &Track::path) > 0) flame.tracks.push_back(veil);
  own.density = !is_shown ? 0 : density > 0 ? density : 1;
}

}  // namespace flambeau
