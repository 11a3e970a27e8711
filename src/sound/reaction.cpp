#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <utility>

#include "flambeau/error.hpp"
#include "flambeau/sound.hpp"
#include "flame/band.hpp"
#include "format/text.hpp"
#include "format/typed_track.hpp"

namespace flambeau {
namespace {

/// What comes before the first `mark`, and what comes after it if there is one.
std::pair<std::string_view, std::optional<std::string_view>> split_at(std::string_view text, char mark) {
  const std::size_t at = text.find(mark);
  if (at == std::string_view::npos) return {format::trim(text), std::nullopt};
  return {format::trim(text.substr(0, at)), format::trim(text.substr(at + 1))};
}

void read_level(Track& track, std::string_view text) {
  auto [band, gain] = split_at(text, '*');
  if (gain && format::to_number(band) && !format::to_number(*gain)) std::swap(band, *gain);
  track.band = format::lower_case(band);
  std::erase(track.band, ' ');
  band_named(track.band);
  if (!gain) return;
  track.amount = format::to_number(*gain).value_or(NAN);
  if (!std::isfinite(track.amount)) throw Error(fmt::format("the gain \"{:.40}\" is not a number", *gain));
}

void read_option(Track& track, std::string_view text) {
  constexpr auto actions = std::to_array<std::string_view>({"set", "add", "multiply", "turn", "scale"});
  constexpr double longest = 60;
  const auto [name, value] = split_at(text, '=');
  if (const auto* action = std::ranges::find(actions, name); action != actions.end() && !value) {
    track.action = static_cast<Track::Action>(action - actions.begin());
  } else if (name == "attack" || name == "release") {
    const double seconds = format::to_number(value.value_or("")).value_or(-1);
    if (!(seconds >= 0 && seconds <= longest))
      throw Error(fmt::format("{0} takes from 0 to {1} seconds, as in {0}=0.2", name, longest));
    (name == "attack" ? track.attack : track.release) = seconds;
  } else {
    throw Error(
        fmt::format("\"{:.40}\" is not attack=SECONDS, release=SECONDS, add, multiply, set, turn or scale", text));
  }
}

}  // namespace

Track parse_reaction(std::string_view text) {
  auto [path, rest] = split_at(text, '=');
  if (path.empty() || !rest)
    throw Error(fmt::format("\"{:.100}\" is not PATH=BAND*GAIN, such as xforms.0.weight=bass*0.5", text));
  Track track;
  track.action = take_affine_action(path).value_or(Track::Action::add);
  track.path = path;
  track.clock = Track::Clock::seconds;
  track.source = Track::Source::sound;
  try {
    auto part = split_at(*rest, ',');
    read_level(track, part.first);
    while (part.second) {
      part = split_at(*part.second, ',');
      read_option(track, part.first);
    }
  } catch (const Error& error) {
    throw Error(fmt::format("in \"{:.100}\", {}", text, error.what()));
  }
  return track;
}

}  // namespace flambeau
