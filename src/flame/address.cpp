#include "flame/address.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <map>
#include <set>

#include "flame/stages.hpp"
#include "flame/visit.hpp"

namespace flambeau {
namespace {

using Owner = Address::Owner;

std::string_view list_name(Owner owner) {
  constexpr auto names =
      std::to_array<std::string_view>({"", "lamps.", "materials.", "layers.", "xforms.", "finals.", "backdrops."});
  return names[static_cast<std::size_t>(owner)];
}

/// Takes a beginning such as `xforms.3.` off the path, if it has one.
bool take_item(std::string_view& path, Owner owner, std::size_t& index) {
  if (!path.starts_with(list_name(owner))) return false;
  const char* const end = path.data() + path.size();
  std::size_t number = 0;
  const auto [next, error] = std::from_chars(path.data() + list_name(owner).size(), end, number);
  if (error != std::errc() || next == end || *next != '.') return false;
  index = number;
  path = {next + 1, end};
  return true;
}

}  // namespace

Address address_of(std::string_view path) {
  Address address;
  if (take_item(path, Owner::layer, address.layer) || head_of(path) == "palette") address.owner = Owner::layer;
  for (const Owner owner : {Owner::lamps, Owner::materials, Owner::xforms, Owner::finals, Owner::backdrops}) {
    if ((owner < Owner::layer && address.owner == Owner::layer) || !take_item(path, owner, address.index)) continue;
    address.owner = owner;
    break;
  }
  address.rest = path;
  return address;
}

std::string path_of(const Address& address) {
  const bool names_layer = address.layer > 0 || (address.owner == Owner::layer && head_of(address.rest) != "palette");
  std::string path = names_layer ? fmt::format("layers.{}.", address.layer) : "";
  if (address.owner != Owner::flame && address.owner != Owner::layer)
    path += fmt::format("{}{}.", list_name(address.owner), address.index);
  return path + address.rest;
}

std::vector<std::string> variation_paths(const Xform& xform) {
  std::vector<std::string> paths;
  std::map<std::string, int> uses;
  for (const auto* list : {&xform.variations, &xform.dormant}) {
    for (const Variation& variation : *list) {
      std::string& path = paths.emplace_back(staged_name(variation));
      if (const int earlier = uses[path]++; earlier > 0) path += fmt::format("#{}", earlier);
    }
  }
  return paths;
}

std::optional<std::size_t> entry_in(std::string_view list, std::string_view path) {
  if (head_of(path) != list || path.size() == list.size()) return std::nullopt;
  const std::string_view digits = head_of(path.substr(list.size() + 1));
  std::size_t number = 0;
  const auto [next, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
  return error == std::errc() && next == digits.data() + digits.size() ? std::optional(number) : std::nullopt;
}

void sort_by_owner(std::vector<Track>& tracks) {
  std::ranges::stable_sort(tracks, {}, [](const Track& track) { return address_of(track.path).place(); });
}

void drop_untracked_dormant(Flame& flame) {
  // Namesakes stay together, since paths count them.
  std::set<std::pair<const Xform*, std::string>> tracked;
  for (const Track& track : flame.tracks) {
    const Address address = address_of(track.path);
    tracked.emplace(xform_at(flame, address), address.rest.substr(0, address.rest.find_first_of(".#")));
  }
  for_each_xform(flame, [&](Xform& xform) {
    std::erase_if(xform.dormant, [&](const Variation& each) { return !tracked.contains({&xform, staged_name(each)}); });
  });
}

}  // namespace flambeau
