#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>

#include "flambeau/error.hpp"
#include "flambeau/tracks.hpp"
#include "flame/address.hpp"
#include "flame/limits.hpp"
#include "flame/schema.hpp"
#include "flame/track.hpp"
#include "format/paths.hpp"
#include "format/text.hpp"
#include "format/typed_track.hpp"
#include "variations/posing.hpp"
#include "variations/validate.hpp"

namespace flambeau {
namespace {

using namespace format;
using Action = Track::Action;

/// Those between the commas that no brackets enclose.
std::vector<std::string_view> items_of(std::string_view text) {
  std::vector<std::string_view> items;
  std::size_t start = 0;
  bool is_enclosed = false;
  for (std::size_t i = 0; i <= text.size(); ++i) {
    if (i < text.size() && (text[i] == '(' || text[i] == ')')) is_enclosed = text[i] == '(';
    if (i < text.size() && (is_enclosed || text[i] != ',')) continue;
    items.push_back(trim(text.substr(start, i - start)));
    start = i + 1;
  }
  return items;
}

bool take_suffix(std::string_view& text, std::string_view suffix) {
  if (!text.ends_with(suffix)) return false;
  text = trim(text.substr(0, text.size() - suffix.size()));
  return true;
}

double number_in(std::string_view text) {
  const std::optional<double> number = to_number(trim(text));
  if (!number || !std::isfinite(*number)) throw Error(fmt::format("{} is not a number", in_quotes(trim(text))));
  return *number;
}

/// One with `deg` is an angle, in whatever unit the setting has.
double value_in(std::string_view text, const Track& track) {
  if (!take_suffix(text, "deg")) return number_in(text);
  const schema::Setting<Flame>* const setting = schema::setting_named<Flame>(track.path);
  const bool is_radians = setting != nullptr && setting->about.control.scale == field::Control::Scale::degrees;
  if (!is_radians && track.path != "rotate" && track.action != Action::turn)
    throw Error("deg is only for the camera's angles and for turns");
  return number_in(text) * (is_radians ? std::numbers::pi / 180 : 1);
}

/// Whether it ends in the name of an affine or a palette. A variation may have a parameter called `scale` too.
bool is_turnable(std::string_view path) {
  const std::string_view name = path.substr(path.rfind('.') + 1);
  const schema::Setting<Xform>* const setting = schema::setting_named<Xform>(name);
  return name == "palette" || (setting != nullptr && std::holds_alternative<Affine*>(setting->in(Xform())));
}

Track track_for(std::string_view target) {
  Track track{.clock = Track::Clock::seconds};
  if (take_suffix(target, "+")) track.action = Action::add;
  if (track.action == Action::set && take_suffix(target, "*")) track.action = Action::multiply;
  track.action = take_affine_action(target).value_or(track.action);
  if (track.action < Action::turn && is_turnable(target))
    throw Error(fmt::format("it is not one number; name a part, or {}.turn", target));
  track.path = target;
  return track;
}

/// `NAME(AMOUNT,FREQUENCY,OFFSET)`. Gives false if the text does not begin with the name of a wave.
bool read_wave(std::string_view text, Track& track) {
  const std::vector<std::string_view>& sources = schema::setting_named<Track>("source")->words;
  const std::size_t open = text.find('(');
  const auto name = std::find(sources.begin() + 1, sources.end() - 1, trim(text.substr(0, open)));
  if (name == sources.end() - 1) return false;
  std::vector<std::string_view> numbers;
  if (open != std::string_view::npos && take_suffix(text, ")")) numbers = items_of(text.substr(open + 1));
  if (numbers.empty() || numbers.size() > 3) throw Error(fmt::format("a wave is {}(AMOUNT,FREQUENCY,OFFSET)", *name));
  track.source = static_cast<Track::Source>(name - sources.begin());
  if (track.action == Action::set) track.action = Action::add;
  track.amount = value_in(numbers[0], track);
  if (numbers.size() > 1 && take_suffix(numbers[1], "/turn")) track.clock = Track::Clock::turns;
  if (numbers.size() > 1) track.frequency = number_in(numbers[1]);
  if (numbers.size() > 2) track.offset = number_in(numbers[2]);
  return true;
}

void read_keys(std::string_view text, Track& track) {
  std::vector<double>& keys = track.envelope.keys;
  std::vector<std::string_view> eases;
  std::string_view ease = "linear";
  bool awaits_key = true;
  for (const std::string_view item : items_of(text)) {
    const std::size_t colon = item.find(':');
    awaits_key = colon == std::string_view::npos;
    if (awaits_key && (item.empty() || to_number(item)))
      throw Error(fmt::format("{} is not a key, which is SECONDS:VALUE with a point for decimals", in_quotes(item)));
    if (awaits_key && eases_in(item).size() != 1) throw Error(in_quotes(item) + " must have a comma between its eases");
    if (awaits_key) {
      ease = item;
      continue;
    }
    const double seconds = number_in(item.substr(0, colon));
    if (!keys.empty() && seconds < keys[keys.size() - 2]) {
      throw Error(fmt::format("the keys must be in order of time, but {} comes after the one at {} seconds",
                              in_quotes(item), keys[keys.size() - 2]));
    }
    if (!keys.empty()) eases.push_back(ease);
    keys.insert(keys.end(), {seconds, value_in(item.substr(colon + 1), track)});
  }
  if (awaits_key) throw Error(fmt::format("{} must come before the key that it leads to", in_quotes(ease)));
  validate_keys(keys, limits::track_keys);
  while (eases.size() > 1 && eases.back() == eases[eases.size() - 2]) eases.pop_back();
  track.eases = fmt::to_string(fmt::join(eases, " "));
}

Error about_curve(std::string_view path, const Error& error) {
  return Error(fmt::format("the curve of {}: {}", in_quotes(path), error.what()));
}

/// Gives the track the path's usual spelling, and the flame whatever that leads to.
void aim(Track& track, Flame& flame) {
  const Address address = address_of(lower_case(trim(track.path)));
  if (address.rest == "palette") {
    track.path = path_of(address);
  } else {
    const SettingInfo setting = reach(flame, track.path);
    track.path = setting.path;
    std::vector<double>& keys = track.envelope.keys;
    for (std::size_t y = 1; y < keys.size() && track.action == Action::set; y += 2)
      schema::check({.about = setting.about, .path = "a key"}, &keys[y]);
  }
  check_target(flame, track);
}

}  // namespace

std::optional<Track::Action> take_affine_action(std::string_view& target) {
  for (const auto& [suffix, action] : {std::pair(".turn", Action::turn), {".scale", Action::scale}}) {
    if (std::string_view path = target; take_suffix(path, suffix) && is_turnable(path)) {
      target = path;
      return action;
    }
  }
  return std::nullopt;
}

Track parse_track(std::string_view text) {
  const std::size_t equals = text.find('=');
  if (equals == std::string_view::npos)
    throw Error(fmt::format("{} is not PATH=CURVE, such as zoom=0:0,8:6", in_quotes(text)));
  const std::string_view target = trim(text.substr(0, equals));
  const std::string curve = lower_case(trim(text.substr(equals + 1)));
  try {
    Track track = track_for(lower_case(target));
    if (!read_wave(curve, track)) read_keys(curve, track);
    return track;
  } catch (const Error& error) {
    throw about_curve(target, error);
  }
}

void add_track(Flame& flame, Track track) {
  Flame changed = flame;
  try {
    aim(track, changed);
  } catch (const Error& error) {
    throw about_curve(track.path, error);
  }
  std::vector<Track>& tracks = changed.tracks;
  const auto has_path = [&](const Track& other) { return path_of(address_of(other.path)) == track.path; };
  auto place = track.action == Action::set ? std::ranges::find_if(tracks, has_path) : tracks.end();
  if (place != tracks.end() && place->action == Action::set) {
    const auto ends = [](const Track& before, const Track& next) { return !is_addend(next, before); };
    const auto last = std::adjacent_find(place, tracks.end(), ends);
    place = tracks.erase(place, last == tracks.end() ? last : last + 1);
  }
  tracks.insert(place, std::move(track));
  flame = std::move(changed);
}

void add_track(std::span<Flame> flames, const Track& track) {
  std::vector<Error> refusals;
  for (Flame& flame : flames) {
    try {
      add_track(flame, track);
    } catch (const Error& error) {
      refusals.push_back(error);
    }
  }
  if (!flames.empty() && refusals.size() == flames.size()) throw Error(refusals.front());
}

}  // namespace flambeau
