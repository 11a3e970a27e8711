#pragma once

// A track's path, taken apart.

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>

#include "flambeau/flame.hpp"

namespace flambeau {

struct Address {
  enum class Owner : std::uint8_t { flame, lamps, materials, layer, xforms, finals, backdrops };

  Owner owner = Owner::flame;
  std::size_t layer = 0, index = 0;  ///< 0 where the owner has none.
  std::string rest{};                ///< Within the owner, such as `affine.e`.

  /// Orders the owners as files list them.
  auto place() const { return std::tuple(layer, owner, index); }
  bool is_in_xform() const { return owner >= Owner::xforms; }
  bool has_same_owner(const Address& other) const { return place() == other.place(); }
};

Address address_of(std::string_view path);
/// With `layers.0` only where it is needed.
std::string path_of(const Address& address);

/// The layer's list for an address that is in an xform. It is constant if the layer is.
auto& list_in(auto& layer, Address::Owner owner) {
  return owner == Address::Owner::xforms   ? layer.xforms
         : owner == Address::Owner::finals ? layer.finals
                                           : layer.backdrops;
}

/// The xform that the address leads into, or null.
auto* xform_at(auto& flame, const Address& address) {
  auto* list = address.is_in_xform() && address.layer < flame.layers.size()
                   ? &list_in(flame.layers[address.layer], address.owner)
                   : nullptr;
  return list != nullptr && address.index < list->size() ? &(*list)[address.index] : nullptr;
}

/// What a path calls each of the xform's variations, and then each of its dormant ones: `julian`, `julian#1`.
std::vector<std::string> variation_paths(const Xform& xform);

/// The part of a path within an xform that names a setting or a variation: `julian` of `julian.power`.
inline std::string_view head_of(std::string_view path) { return path.substr(0, path.find('.')); }

/// The number in a path such as `xaos.3` or `palette.3.r`, if it leads into that list.
std::optional<std::size_t> entry_in(std::string_view list, std::string_view path);

/// This changes nothing of what they do.
void sort_by_owner(std::vector<Track>& tracks);

/// Removes the dormant variations that no track can wake.
void drop_untracked_dormant(Flame& flame);

/// Whether a track's keys are added to those of the one before, with which it acts as one. JWildfire's curves are so.
inline bool is_addend(const Track& track, const Track& before) {
  return track.action == Track::Action::add && track.path == before.path && track.clock == Track::Clock::frames &&
         before.clock == Track::Clock::frames && track.source == Track::Source::keys;
}

}  // namespace flambeau
