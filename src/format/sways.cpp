#include "format/sways.hpp"

#include <fmt/format.h>

#include <array>

#include "flame/sways.hpp"
#include "format/declared.hpp"

namespace flambeau::format {
namespace {

constexpr auto center_names = std::to_array<std::string_view>({"center_x", "center_y"});
constexpr auto background_names = std::to_array<std::string_view>({"background.r", "background.g", "background.b"});

/// Attributes that hold the amounts of several settings.
constexpr auto sway_lists = std::to_array<std::pair<std::string_view, std::span<const std::string_view>>>(
    {{"center", center_names}, {"background", background_names}});

Sway read_sway(Attributes attributes, const Dialect& dialect) {
  Sway sway{.frequency = 0};
  read_settings(attributes, dialect, sway);
  const auto add = [&](std::string_view name, double amount) {
    if (amount != 0) sway.amounts[std::string(name)] += amount;
  };
  for (const std::string_view path : swayed_paths) add(path, attributes.number({path}, 0));
  // Fractorium adds this amount to the zoom.
  add("zoom", attributes.number({"scale"}, 0));
  for (const auto& [attribute, names] : sway_lists) {
    const Attribute* given = attributes.take({attribute});
    if (given == nullptr) continue;
    const std::vector<double> amounts = numbers_of(*given, names.size(), names.size());
    for (std::size_t i = 0; i < names.size(); ++i) add(names[i], amounts[i]);
  }
  return sway;
}

}  // namespace

std::vector<Sway> read_sways(const Element& flame, const Dialect& dialect) {
  std::vector<Sway> sways;
  for (const Element& child : flame.children) {
    if (child.name == "flame_motion") sways.push_back(read_sway(Attributes(child), dialect));
  }
  return sways;
}

std::string write_sway(Sway sway, const Dialect& dialect) {
  Tag tag("flame_motion");
  const Sway usual;
  SettingsWriter settings(tag, sway, usual, dialect);
  settings.add("frequency! wave!");
  settings.add_rest();
  for (const auto& [attribute, names] : sway_lists) {
    std::vector<double> amounts;
    for (const std::string_view name : names) {
      const auto node = sway.amounts.extract(std::string(name));
      amounts.push_back(node ? node.mapped() : 0);
    }
    if (amounts != std::vector<double>(names.size())) tag.add(attribute, amounts);
  }
  for (const auto& [name, amount] : sway.amounts) tag.add(name, amount);
  return fmt::format("  {}\n", tag.around(""));
}

}  // namespace flambeau::format
