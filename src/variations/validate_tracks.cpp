#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "flambeau/edit.hpp"
#include "flambeau/error.hpp"
#include "flame/address.hpp"
#include "flame/band.hpp"
#include "flame/envelope.hpp"
#include "flame/limits.hpp"
#include "variations/posing.hpp"
#include "variations/validate.hpp"

namespace flambeau {

void validate_keys(const std::vector<double>& keys, std::size_t most) {
  if (keys.size() % 2 != 0) throw Error(fmt::format("keys has {} numbers; it must have pairs, x and y", keys.size()));
  if (keys.size() / 2 > most) throw Error(fmt::format("there are more than {} keys", most));
  for (std::size_t i = 0; i < keys.size(); ++i) {
    if (!(std::abs(keys[i]) <= limits::key))
      throw Error(fmt::format("a key has {}; it must be from {} to {}", keys[i], -limits::key, limits::key));
    if (i % 2 == 0 && i > 0 && keys[i] < keys[i - 2])
      throw Error(fmt::format("the keys must be in order of x, but {} comes after {}", keys[i], keys[i - 2]));
  }
}

void validate_track_counts(std::size_t tracks, std::size_t keys) {
  if (tracks > limits::tracks) throw Error(fmt::format("there are more than {} tracks", limits::tracks));
  if (keys > limits::track_keys) throw Error(fmt::format("the tracks have more than {} keys", limits::track_keys));
}

void validate_tracks(const Flame& flame) {
  const auto in = [](std::string_view what, auto which, const auto& check) {
    try {
      check();
    } catch (const Error& error) {
      throw Error(fmt::format("{} {}: {}", what, which, error.what()));
    }
  };
  const std::vector<Envelope>& curves = flame.mixer.curves;
  if (curves.size() > limits::mixer_curves)
    throw Error(fmt::format("the mixer has more than {} curves", limits::mixer_curves));
  for (std::size_t i = 0; i < curves.size(); ++i)
    in("mixer curve", mixer_channels[i], [&] { validate_keys(curves[i].keys, limits::curve_points); });

  std::size_t keys = 0;
  for (const Track& track : flame.tracks) keys += track.envelope.keys.size() / 2;
  validate_track_counts(flame.tracks.size(), keys);
  for (std::size_t i = 0; i < flame.tracks.size(); ++i) {
    const Track& track = flame.tracks[i];
    in("track", i, [&] {
      if (track.source == Track::Source::keys && track.envelope.keys.empty()) throw Error("it has no keys");
      validate_keys(track.envelope.keys, limits::track_keys);
      eases_in(track.eases);
      if (track.source == Track::Source::sound) band_named(track.band);
      // A loop's motion goes with the xform or variation that an edit has removed.
      if (follows_turns(track) && is_stray(flame, track)) return;
      if (i == 0 || !is_addend(track, flame.tracks[i - 1])) check_target(flame, track);
    });
  }
  if (!std::ranges::all_of(flame.tracks, follows_turns)) in("at frame", flame.frame, [&] { posed(flame).validate(); });
}

}  // namespace flambeau
