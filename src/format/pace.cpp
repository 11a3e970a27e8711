#include "format/pace.hpp"

#include <fmt/format.h>

#include <array>

#include "flame/sways.hpp"

namespace flambeau::format {
namespace {

constexpr auto center_names = std::to_array<std::string_view>({"center_x", "center_y"});
constexpr auto background_names = std::to_array<std::string_view>({"background_r", "background_g", "background_b"});

/// Attributes that hold the amounts of several settings.
constexpr auto sway_lists = std::to_array<std::pair<std::string_view, std::span<const std::string_view>>>(
    {{"center", center_names}, {"background", background_names}});

void each_of_pace(auto& pace, const auto& visit) {
  constexpr Pace usual;
  visit("rotations", pace.turns, usual.turns);
  visit("seconds_per_rotation", pace.turn_seconds, usual.turn_seconds);
  visit("rotate_xforms_cw", pace.clockwise, usual.clockwise);
  visit("rotations_per_blend", pace.blend_turns, usual.blend_turns);
  visit("blend_seconds", pace.blend_seconds, usual.blend_seconds);
  visit("blend_rotate_xforms_cw", pace.blend_clockwise, usual.blend_clockwise);
  visit("linear_blend", pace.linear_blend, usual.linear_blend);
  visit("stagger", pace.stagger, usual.stagger);
}

Sway read_sway(Attributes attributes) {
  Sway sway{.frequency = 0};
  attributes.read({"motion_function"}, sway.wave, words::waves);
  attributes.read({"motion_frequency"}, sway.frequency);
  attributes.read({"motion_offset"}, sway.offset);
  const auto add = [&](std::string_view name, double amount) {
    if (amount != 0) sway.amounts[std::string(name)] += amount;
  };
  for (const Swayed& setting : swayed_settings()) add(setting.name, attributes.number({setting.name}, 0));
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

std::string write_sway(Sway sway) {
  Tag tag("flame_motion");
  tag.add("motion_frequency", sway.frequency);
  tag.add("motion_function", words::waves[static_cast<std::size_t>(sway.wave)]);
  if (sway.offset != 0) tag.add("motion_offset", sway.offset);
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

}  // namespace

void read_pace(const Element& element, Attributes& attributes, Flame& flame) {
  each_of_pace(flame.pace, [&](std::string_view name, auto& value, auto) { attributes.read({name}, value); });
  for (const Element& child : element.children) {
    if (child.name == "flame_motion") flame.sways.push_back(read_sway(Attributes(child)));
  }
}

std::string write_pace(Tag& tag, const Flame& flame, const Dialect& dialect) {
  // Fractorium's own defaults are not ours.
  each_of_pace(flame.pace, [&](std::string_view name, auto value, auto usual) {
    if (value != usual || !dialect.exact) tag.add(name, static_cast<double>(value));
  });
  std::string lines;
  for (const Sway& sway : flame.sways) lines += write_sway(sway);
  return lines;
}

}  // namespace flambeau::format
