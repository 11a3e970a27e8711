#include "format/read_jwildfire_tracks.hpp"

#include <algorithm>

#include "flame/envelope.hpp"
#include "flame/limits.hpp"
#include "flame/stages.hpp"
#include "format/jwildfire_curve_names.hpp"
#include "format/jwildfire_envelopes.hpp"
#include "format/jwildfire_names.hpp"
#include "format/parameter_values.hpp"
#include "format/text.hpp"
#include "variations/formula/definition.hpp"
#include "variations/validate.hpp"

namespace flambeau::format::jwildfire {
namespace {

bool is_enabled(const Attributes& attributes, const std::string& lower_stem) {
  const Attribute* enabled = attributes.peek(lower_stem + "_enabled");
  return enabled != nullptr && lower_case(trim(enabled->value)) == "true";
}

}  // namespace

bool has_weight_curve(const Attributes& attributes, const std::string& lower_name) {
  return is_enabled(attributes, lower_name + "_amountcurve");
}

std::span<Track> TrackReader::read_curve(Attributes& attributes, std::string lower_stem, const Address& address,
                                         Track::Action action) {
  if (!is_enabled(attributes, lower_stem)) return {};
  const std::size_t first = tracks_.size();
  for (const Attribute* link = attributes.peek(lower_stem + "_enabled"); link != nullptr; action = Track::Action::add) {
    tracks_.push_back({path_of(address), action, read_envelope(attributes, lower_stem, limits::track_keys)});
    keys_ += tracks_.back().envelope.keys.size() / 2;
    at_line(link->line, [&] { validate_track_counts(tracks_.size(), keys_); });
    link = attributes.take({lower_stem + "_parent_curve"});
    if (link != nullptr) lower_stem = lower_case(trim(link->value));
  }
  return std::span(tracks_).subspan(first);
}

void TrackReader::repeat(std::span<const Track> curve, const Address& address) {
  std::vector<Track> again(curve.begin(), curve.end());
  for (Track& track : again) track.path = path_of(address);
  if (!again.empty()) again.front().action = Track::Action::multiply;
  tracks_.insert(tracks_.end(), again.begin(), again.end());
}

void TrackReader::finish(Attributes& attributes, Flame& flame) {
  const double zoom = flame.backdrop.zoom;
  const bool has_backdrops = !flame.layers.empty() && !flame.layers.front().backdrops.empty();
  for (const CurveName& name : curve_names(Address::Owner::flame)) {
    const std::span curve = read_curve(attributes, lower_case(name.stem), {.rest = name.path}, name.action);
    // Our scale is the product of two of its settings, and each of their curves is a factor on that.
    const double unit = name.stem == "camZoomCurve" ? zoom : name.path == "scale" ? flame.camera.scale / zoom : 1;
    convert(curve, name.factor / unit, name.offset);
    if (name.stem == "camZoomCurve" && has_backdrops) repeat(curve, {.rest = "backdrop_zoom"});
  }
  for (std::size_t i = 0; i < flame.lamps.size(); ++i) {
    for (const CurveName& name : curve_names(Address::Owner::lamps))
      read_curve(attributes, name.stem + std::to_string(i), {Address::Owner::lamps, 0, i, name.path}, name.action);
  }
  read_mixer_curves(attributes, flame);
  flame.tracks = std::move(tracks_);
}

void TrackReader::read_layer(Attributes& attributes, std::size_t index) {
  for (const CurveName& name : curve_names(Address::Owner::layer)) {
    const std::span curve =
        read_curve(attributes, lower_case(name.stem), {Address::Owner::layer, index, 0, name.path}, name.action);
    convert(curve, name.factor, name.offset);
    if (name.path != "density" || curve.empty()) continue;
    // Ours is the square of it, and it does nothing above 1.
    change_values(curve.front().envelope, [](double y) { return std::min(y, 1.0); });
    repeat(curve, address_of(curve.front().path));
  }
}

void TrackReader::read_xform(Attributes& attributes, const Address& place, const Xform& xform) {
  place_ = place;
  for (const CurveName& name : curve_names(place.owner)) {
    place_.rest = name.path;
    const std::span curve = read_curve(attributes, lower_case(name.stem), place_, name.action);
    convert(curve, name.factor, name.offset);
    if (name.path == "opacity" && !heeds_opacity_curve(place.owner, xform))
      tracks_.resize(tracks_.size() - curve.size());
  }
}

void TrackReader::read_variations(Attributes& attributes, const std::string& lower_name,
                                  std::span<const Variation> running, std::size_t first) {
  for (std::size_t i = first; i < running.size(); ++i) read_variation(attributes, lower_name, running.first(i + 1));
}

void TrackReader::read_variation(Attributes& attributes, const std::string& lower_name,
                                 std::span<const Variation> running) {
  const Variation& variation = running.back();
  std::string path = staged_name(variation);
  if (const auto uses = std::ranges::count(running, path, staged_name); uses > 1)
    path += "#" + std::to_string(uses - 1);
  place_.rest = path;
  read_curve(attributes, lower_name + "_amountcurve", place_, Track::Action::set);
  const auto definition = formula::definition_of(variation);
  for (const variations::Parameter& parameter : definition->parameters) {
    const std::string stem = lower_name + "_" + lower_case(name_of(variation, parameter.name).value_or(parameter.name));
    place_.rest = path + "." + parameter.name;
    for (Track& track : read_curve(attributes, stem, place_, Track::Action::set)) {
      change_values(track.envelope, [&](double y) {
        return value_from_file(formula::builtin_name(variation), parameter.name, y, dialect_named("jwildfire"));
      });
    }
  }
}

}  // namespace flambeau::format::jwildfire
