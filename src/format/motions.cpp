#include "format/motions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <compare>

#include "flame/stages.hpp"
#include "flame/track.hpp"
#include "format/extras.hpp"
#include "format/read_variations.hpp"
#include "format/strangers.hpp"
#include "format/text.hpp"
#include "variations/formula/definition.hpp"
#include "variations/validate.hpp"

namespace flambeau::format {
namespace {

/// An attribute, and the paths that its numbers are amounts for.
struct Amounts {
  std::string_view attribute, paths = attribute;
};

constexpr auto flame_amounts = std::to_array<Amounts>({{"center", "center_x center_y"},
                                                       {"zoom"},
                                                       {"rotate"},
                                                       {"cam_zpos"},
                                                       {"cam_persp", "cam_perspective"},
                                                       {"cam_yaw"},
                                                       {"cam_pitch"},
                                                       {"cam_dof"},
                                                       {"brightness"},
                                                       {"gamma"},
                                                       {"gamma_threshold"},
                                                       {"vibrancy"},
                                                       {"highlight_power"},
                                                       {"logscale_k2"},
                                                       {"rand_range"},
                                                       {"background", "background.r background.g background.b"}});
constexpr auto xform_amounts =
    std::to_array<Amounts>({{"weight"},
                            {"color"},
                            {"color_speed"},
                            {"var_color", "direct_color"},
                            {"opacity"},
                            {"coefs", "affine.a affine.b affine.c affine.d affine.e affine.f"},
                            {"post", "post.a post.b post.c post.d post.e post.f"}});
/// In the order of Track::Source, from its second.
constexpr auto wave_words = std::to_array<std::string_view>({"sin", "triangle", "hill", "saw"});

/// Where an amount is in an element. After the attributes above come the xform's variations, each with its weight and
/// then its parameters.
struct Seat {
  std::size_t row = 0, part = 0;
  std::strong_ordering operator<=>(const Seat&) const = default;
};

std::span<const Amounts> amounts_of(const Xform* xform) {
  return xform == nullptr ? std::span<const Amounts>(flame_amounts) : xform_amounts;
}

const Variation& variation_at(const Xform& xform, std::size_t index) {
  return index < xform.variations.size() ? xform.variations[index] : xform.dormant[index - xform.variations.size()];
}

/// Of a path within the xform, or without one within the flame.
std::optional<Seat> seat_of(const Xform* xform, std::string_view path) {
  const std::span<const Amounts> rows = amounts_of(xform);
  const auto place_in = [](const auto& list, std::string_view name, auto... projection) {
    return static_cast<std::size_t>(std::ranges::find(list, name, projection...) - list.begin());
  };
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const std::vector<std::string_view> paths = split_words(rows[row].paths);
    if (const std::size_t part = place_in(paths, path); part < paths.size()) return Seat{row, part};
  }
  if (xform == nullptr) return std::nullopt;
  const std::vector<std::string> names = variation_paths(*xform);
  const std::size_t index = place_in(names, head_of(path));
  if (index == names.size()) return std::nullopt;
  if (path == names[index]) return Seat{rows.size() + index, 0};
  const auto definition = formula::definition_of(variation_at(*xform, index));
  const std::size_t parameter =
      place_in(definition->parameters, path.substr(names[index].size() + 1), &variations::Parameter::name);
  return parameter < definition->parameters.size() ? std::optional(Seat{rows.size() + index, 1 + parameter})
                                                   : std::nullopt;
}

/// One element.
struct Motion {
  Track::Source wave = Track::Source::sine;
  double frequency = 0, offset = 0;
  NamedNumbers amounts{};  ///< By paths that start from its xform.
};

Motion read_settings_of(Attributes& attributes, std::span<const Amounts> rows, Motion motion) {
  if (const Attribute* word = attributes.take({"motion_function"}))
    motion.wave = static_cast<Track::Source>(1 + choice_of(*word, wave_words));
  attributes.read({"motion_frequency"}, motion.frequency);
  attributes.read({"motion_offset"}, motion.offset);
  for (const Amounts& row : rows) {
    const Attribute* given = attributes.take({row.attribute});
    if (given == nullptr) continue;
    const std::vector<std::string_view> paths = split_words(row.paths);
    // Old files give a second colour coordinate.
    const std::vector<double> numbers = numbers_of(*given, paths.size(), row.paths == "color" ? 2 : paths.size());
    for (std::size_t i = 0; i < paths.size(); ++i) motion.amounts[std::string(paths[i])] = numbers[i];
  }
  return motion;
}

void add_variation_amounts(Motion& motion, const std::vector<Variation>& list) {
  const std::vector<std::string> names = variation_paths({.variations = list});
  for (std::size_t i = 0; i < list.size(); ++i) {
    motion.amounts[names[i]] = list[i].weight;
    for (const auto& [parameter, amount] : list[i].parameters) motion.amounts[names[i] + "." + parameter] = amount;
  }
}

void add_tracks(const Motion& motion, const Xform* xform, Address place, int line, Reading& reading) {
  std::map<Seat, Track> tracks;
  for (const auto& [path, amount] : motion.amounts) {
    const std::optional<Seat> seat = amount == 0 ? std::nullopt : seat_of(xform, path);
    if (!seat) continue;
    place.rest = path;
    tracks[*seat] = {.path = path_of(place),
                     .action = Track::Action::add,
                     .clock = Track::Clock::turns,
                     .source = motion.wave,
                     .amount = amount,
                     .frequency = motion.frequency,
                     .offset = motion.offset};
  }
  for (auto& entry : tracks) reading.motions.push_back(std::move(entry.second));
  at_line(line, [&] { validate_track_counts(reading.motions.size(), 0); });
}

Tag tag_for(std::string_view name, const Motion& motion) {
  Tag tag(name);
  tag.add("motion_frequency", motion.frequency);
  tag.add("motion_function", wave_words.at(static_cast<std::size_t>(motion.wave) - 1));
  if (motion.offset != 0) tag.add("motion_offset", motion.offset);
  return tag;
}

std::string element_for(const Motion& motion, const Extras& extras) {
  Tag tag = tag_for("motion", motion);
  for (const auto& [name, value] : extras.attributes) tag.add(name, value);
  std::string children;
  for (const std::string& child : extras.elements) children += child;
  return tag.around(children);
}

/// The second of a name needs the first before it.
std::vector<Variation> variation_amounts(const Motion& motion, const Xform& xform) {
  const std::vector<std::string> names = variation_paths(xform);
  std::vector<Variation> list;
  for (std::size_t i = names.size(); i-- > 0;) {
    Variation amounts = variation_at(xform, i);
    amounts.weight = motion.amounts.contains(names[i]) ? motion.amounts.at(names[i]) : 0;
    amounts.parameters = {};
    amounts.resources = {};
    for (const auto& [path, amount] : motion.amounts) {
      if (path.starts_with(names[i] + ".")) amounts.parameters[path.substr(names[i].size() + 1)] = amount;
    }
    const bool has_namesake = std::ranges::count(list, staged_name(amounts), staged_name) > 0;
    if (amounts.weight != 0 || !amounts.parameters.empty() || has_namesake) list.insert(list.begin(), amounts);
  }
  return list;
}

std::string line_for(const Motion& motion, const Xform* xform, const Writing& writing) {
  Tag tag = tag_for(xform == nullptr ? "flame_motion" : "motion", motion);
  for (const Amounts& row : amounts_of(xform)) {
    std::vector<double> numbers;
    for (const std::string_view path : split_words(row.paths)) {
      const auto given = motion.amounts.find(std::string(path));
      numbers.push_back(given == motion.amounts.end() ? 0 : given->second);
    }
    if (numbers != std::vector<double>(numbers.size())) tag.add(row.attribute, numbers);
  }
  if (xform != nullptr) add_variations(tag, variation_amounts(motion, *xform), writing);
  return fmt::format("{}{}\n", xform == nullptr ? "  " : "    ", tag.around(""));
}

}  // namespace

void read_flame_motions(const Element& flame, Reading& reading) {
  for (const Element& child : flame.children) {
    if (child.name != "flame_motion") continue;
    Attributes attributes(child);
    Motion motion = read_settings_of(attributes, flame_amounts, {});
    // Fractorium adds this amount to the zoom.
    motion.amounts["zoom"] += attributes.number({"scale"}, 0);
    add_tracks(motion, nullptr, {}, child.line, reading);
  }
}

std::vector<std::string> read_motions(const Element& element, Attributes& attributes, const Address& place,
                                      Xform& xform, Reading& reading) {
  const Motion usual{.wave = reading.dialect.flavor == Flavor::flam3 ? Track::Source::hill : Track::Source::sine};
  std::vector<std::pair<Motion, int>> motions;
  std::vector<std::string> rest;
  for (const Element& child : element.children) {
    if (child.name != "motion") continue;
    Attributes own(child);
    Motion& motion = motions.emplace_back(read_settings_of(own, xform_amounts, usual), child.line).first;
    own.take({"animate", "symmetry", "chaos", "name"});
    const std::vector<Variation> amounts = read_amounts(own, xform, reading);
    add_variation_amounts(motion, amounts);
    add_moved(attributes, amounts, xform, reading);
    at_line(child.line, [&] { validate(xform); });
    note_strangers(own, reading);
    take_orphans(own, amounts, reading);
    if (const Extras extras = collect_extras(child, own, reading.dialect); extras != Extras{})
      rest.push_back(element_for(motion, extras));
  }
  for (const auto& [motion, line] : motions) add_tracks(motion, &xform, place, line, reading);
  return rest;
}

bool is_motion(const Flame& flame, const Track& track) {
  const Address address = address_of(track.path);
  const Xform* const xform = xform_at(flame, address);
  const bool is_wave = track.source != Track::Source::keys && track.source != Track::Source::sound;
  return follows_turns(track) && is_wave && track.action == Track::Action::add &&
         (xform != nullptr || address.owner == Address::Owner::flame) && seat_of(xform, address.rest);
}

MotionLines write_motions(const Flame& flame, const Writing& writing) {
  // Tracks share an element for as long as they would be read back in their order.
  std::map<const Xform*, std::vector<Motion>> motions;
  std::map<const Xform*, Seat> last;
  for (const Track& track : flame.tracks) {
    if (!is_motion(flame, track)) continue;
    const Address address = address_of(track.path);
    const Xform* const xform = xform_at(flame, address);
    const Seat seat = seat_of(xform, address.rest).value();
    std::vector<Motion>& own = motions[xform];
    const bool joins = !own.empty() && last[xform] < seat && own.back().wave == track.source &&
                       own.back().frequency == track.frequency && own.back().offset == track.offset;
    if (!joins) own.push_back({track.source, track.frequency, track.offset});
    own.back().amounts[address.rest] = track.amount;
    last[xform] = seat;
  }
  MotionLines lines;
  for (const auto& [xform, own] : motions) {
    for (const Motion& motion : own)
      (xform == nullptr ? lines.own : lines.of_xforms[xform]) += line_for(motion, xform, writing);
  }
  return lines;
}

}  // namespace flambeau::format
