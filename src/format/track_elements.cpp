#include "format/track_elements.hpp"

#include <fmt/format.h>

#include "flame/envelope.hpp"
#include "flame/limits.hpp"
#include "format/declared.hpp"
#include "variations/posing.hpp"
#include "variations/validate.hpp"

namespace flambeau::format {
namespace {

constexpr std::string_view track_element = "flambeau_track", mixer_element = "flambeau_mixer";

/// A misspelt attribute would silently leave a default.
template <class Record>
Record read_keyed(const Element& element, Attributes& attributes) {
  Record record;
  read_settings(attributes, dialect_named("flambeau"), record);
  for (const Attribute* stranger : attributes.rest())
    throw Fault(stranger->line, fmt::format("<{}> has no attribute {}", element.name, in_quotes(stranger->name)));
  return record;
}

template <class Record>
std::string write_keyed(Tag tag, const Record& record, std::string_view order) {
  const Record usual;
  SettingsWriter settings(tag, record, usual, dialect_named("flambeau"));
  settings.add(order);
  return fmt::format("  {}\n", tag.around(""));
}

}  // namespace

bool is_track_element(std::string_view name) { return name == track_element || name == mixer_element; }

void read_track_elements(const Element& element, Flame& flame) {
  for (const Element& child : element.children) {
    if (!is_track_element(child.name)) continue;
    Attributes attributes(child);
    if (child.name == track_element) {
      const Track& track = flame.tracks.emplace_back(read_keyed<Track>(child, attributes));
      at_line(child.line, [&] {
        validate_track_counts(flame.tracks.size(), 0);
        validate_keys(track.envelope.keys, limits::track_keys);
        if (follows_turns(track)) check_target(flame, track);
      });
      continue;
    }
    const Attribute* channels = attributes.take({"channels"});
    if (channels == nullptr) throw Fault(child.line, fmt::format("<{}> needs channels, such as \"rr\"", child.name));
    const std::size_t index = choice_of(*channels, mixer_channels);
    std::vector<Envelope>& curves = flame.mixer.curves;
    curves.resize(std::max(curves.size(), index + 1));
    curves[index] = read_keyed<Envelope>(child, attributes);
    at_line(child.line, [&] { validate_keys(curves[index].keys, limits::curve_points); });
  }
}

std::string write_track_elements(const Flame& flame) {
  std::string lines;
  const std::vector<Envelope>& curves = flame.mixer.curves;
  for (std::size_t i = 0; i < curves.size(); ++i) {
    if (curves[i] == Envelope() && i + 1 < curves.size()) continue;
    Tag tag(mixer_element);
    tag.add("channels", mixer_channels.at(i));
    lines += write_keyed(tag, curves[i], "kind keys");
  }
  for (const Track& track : flame.tracks)
    lines += write_keyed(Tag(track_element), track,
                         "path! action clock kind keys eases source amount frequency offset band attack release");
  return lines;
}

}  // namespace flambeau::format
