#include "format/adapt_tracks.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <optional>
#include <utility>

#include "flambeau/edit.hpp"
#include "flambeau/settings.hpp"
#include "flame/envelope.hpp"
#include "flame/limits.hpp"
#include "flame/track.hpp"
#include "format/adapt_jwildfire.hpp"
#include "format/motions.hpp"
#include "format/write_jwildfire_tracks.hpp"

namespace flambeau::format {
namespace {

using Action = Track::Action;
using Lost = std::set<std::string>;

std::vector<Track> take_tracks(Flame& flame, const auto& is_taken) {
  std::vector<Track> taken;
  for (Track& track : std::exchange(flame.tracks, {})) (is_taken(track) ? taken : flame.tracks).push_back(track);
  return taken;
}

std::string name_for_loss(const Flame& flame, const Track& track) {
  if (follows_frames(track)) return "tracks (the flame is taken at its frame)";
  if (!is_motion(flame, track)) return "the curve of " + track.path;
  return address_of(track.path).is_in_xform() ? "motions" : "flame motions";
}

/// Poses the flame by `tracks` alone, which are not among its own.
void freeze(Flame& flame, std::vector<Track> tracks, Lost& lost) {
  if (tracks.empty()) return;
  for (const Track& track : tracks) lost.insert(name_for_loss(flame, track));
  std::swap(flame.tracks, tracks);
  flame = posed(std::move(flame));
  flame.tracks = std::move(tracks);
}

/// The same wave, as the flame's loop plays it at its own pace.
Track in_turns(Track track, const Pace& pace) {
  if (track.clock != Track::Clock::seconds || pace.turn_seconds == 0) return track;
  track.clock = Track::Clock::turns;
  track.frequency *= pace.turn_seconds;
  track.offset /= pace.turn_seconds;
  return track;
}

void fit_to_flam3(Track& motion, Lost& lost) {
  if (motion.source == Track::Source::saw) {
    lost.insert("the saw motion");
    motion.source = Track::Source::triangle;
  }
  if (std::exchange(motion.offset, 0) != 0) lost.insert("motion_offset");
  const double whole = std::round(motion.frequency);
  if (std::exchange(motion.frequency, whole) != whole) lost.insert("a motion's fractional frequency");
}

Flame for_jwildfire(Flame flame) {
  Lost lost;
  jwildfire::adapt(flame, lost);
  return flame;
}

/// None for what is not a plain number of this flame.
std::optional<SettingInfo> number_at(const Flame& flame, const std::string& path) {
  try {
    SettingInfo setting = describe(flame, path);
    return std::holds_alternative<double>(setting.value) ? std::optional(std::move(setting)) : std::nullopt;
  } catch (const Error&) {
    return std::nullopt;
  }
}

/// Keys at the first frames, but for those that lie in line with their neighbours.
Envelope sampled(const Track& track, int frames, double fps, const auto& convert) {
  Envelope envelope{Envelope::Kind::linear};
  std::vector<double>& keys = envelope.keys;
  for (int frame = 1; frame <= frames + 1; ++frame) {
    const double x = frame, y = convert(value_at(track, at_frame(x, fps)));
    if (const std::size_t n = keys.size(); n >= 4) {
      const double in_line = std::lerp(keys[n - 3], y, (keys[n - 2] - keys[n - 4]) / (x - keys[n - 4]));
      if (std::abs(in_line - keys[n - 1]) <= 1e-12 * std::abs(in_line)) keys.resize(n - 2);
    }
    keys.insert(keys.end(), {x, y});
  }
  return envelope;
}

/// Some settings are in other units once the flame is adapted. Gives false unless that is a shift and a factor.
bool adapt_values(Track& curve, Flame flame) {
  double low = curve.envelope.keys[1], high = low;
  for (std::size_t y = 1; y < curve.envelope.keys.size(); y += 2) {
    low = std::min(low, curve.envelope.keys[y]);
    high = std::max(high, curve.envelope.keys[y]);
  }
  const auto adapted = [&](double value) {
    flame.tracks = {{curve.path, Action::set, {.keys = {0, value}}}};
    const std::optional<SettingInfo> setting = number_at(for_jwildfire(posed(flame)), curve.path);
    return setting ? std::get<double>(setting->value) : std::nan("");
  };
  const double from = adapted(low), to = adapted(high), middle = adapted(std::midpoint(low, high));
  if (from == low && to == high) return true;
  if (!(std::abs(middle - std::midpoint(from, to)) < 1e-6 * std::abs(to - from))) return false;
  change_values(curve.envelope, [&](double y) { return std::lerp(from, to, (y - low) / (high - low)); });
  return true;
}

/// What the track does in each frame, as JWildfire would say it: it sets a number, but multiplies the scale.
std::optional<Track> as_curve(const Flame& flame, const Track& track, int frames) {
  if (track.action >= Action::turn)
    return Track{track.path, track.action, sampled(track, frames, flame.fps, std::identity())};
  const std::optional<SettingInfo> setting = number_at(flame, track.path);
  if (!setting) return std::nullopt;
  const double own = std::get<double>(setting->value);
  const bool is_zoom = track.path == "zoom", is_scale = track.path == "scale";
  Track curve{is_zoom ? "scale" : track.path, is_zoom || is_scale ? Action::multiply : Action::set};
  curve.envelope = sampled(track, frames, flame.fps, [&](double value) {
    const double moved = track.action == Action::set ? value : track.action == Action::add ? own + value : own * value;
    const double number = std::clamp(moved, setting->about.limits.least, setting->about.limits.most);
    return is_zoom ? std::exp2(number - own) : is_scale ? number / own : number;
  });
  return curve.action == Action::multiply || adapt_values(curve, flame) ? std::optional(curve) : std::nullopt;
}

/// Gives the adapted flame the curve, if JWildfire has one for it beside those that it has.
bool add_curve(Flame& adapted, const std::optional<Track>& curve) {
  if (!curve) return false;
  const std::size_t before = adapted.tracks.size();
  adapted.tracks.push_back(*curve);
  drop_stray_tracks(adapted);
  std::size_t keys = 0;
  for (const Track& track : adapted.tracks) keys += track.envelope.keys.size() / 2;
  if (keys > limits::track_keys || !jwildfire::has_curves_for(adapted)) adapted.tracks.resize(before);
  return adapted.tracks.size() > before;
}

}  // namespace

void keep_motions(Flame& flame, const Dialect& dialect, Lost& lost) {
  const auto is_lost = [&](const Track& track) {
    return !is_motion(flame, in_turns(track, flame.pace)) ||
           !(dialect.has_pace() || address_of(track.path).is_in_xform());
  };
  freeze(flame, take_tracks(flame, is_lost), lost);
  for (Track& track : flame.tracks) {
    track = in_turns(track, flame.pace);
    if (dialect.flavor == Flavor::flam3) fit_to_flam3(track, lost);
  }
  if (dialect.flavor == Flavor::flam3)
    std::erase_if(flame.tracks, [](const Track& track) { return address_of(track.path).rest == "direct_color"; });
  // Only what is lost by now counted frames.
  flame.fps = dialect.defaults.fps;
  flame.frame_count = dialect.defaults.frame_count;
}

void lose_stray_tracks(Flame& flame, Lost& lost) {
  const std::vector<Track> all = flame.tracks;
  drop_stray_tracks(flame);
  auto kept = flame.tracks.begin();
  for (const Track& track : all) {
    if (kept != flame.tracks.end() && *kept == track) {
      ++kept;
    } else {
      lost.insert("the curve of " + track.path);
    }
  }
}

void adapt_with_curves(Flame& flame, Lost& lost) {
  const Flame& usual = dialect_named("jwildfire").defaults;
  freeze(flame, take_tracks(flame, [](const Track& t) { return follows_turns(t) || t.source == Track::Source::sound; }),
         lost);
  if (flame.tracks.empty() && flame.frame_count == 0) flame.fps = usual.fps;
  const double whole_fps = std::max(std::round(flame.fps), 1.0);
  if (std::exchange(flame.fps, whole_fps) != whole_fps) lost.insert("a fractional fps");
  const double frames = std::round(track_seconds(flame) * flame.fps);
  if (frames > 0) flame.frame_count = static_cast<int>(std::min(frames, 1e9));
  if (flame.frame_count == 0) flame.frame_count = usual.frame_count;

  const std::vector<Track> others = take_tracks(flame, std::not_fn(jwildfire::has_form_of_curve));
  if (!flame.tracks.empty() && !jwildfire::keeps_tracks(flame)) freeze(flame, std::exchange(flame.tracks, {}), lost);
  std::vector<Track> curves, left;
  Flame trial = others.empty() ? Flame() : for_jwildfire(flame);
  for (const Track& track : others) {
    const bool fits = std::cmp_less(flame.frame_count, limits::track_keys) &&
                      add_curve(trial, as_curve(flame, track, flame.frame_count));
    fits ? curves.push_back(trial.tracks.back()) : left.push_back(track);
  }
  freeze(flame, std::move(left), lost);
  jwildfire::adapt(flame, lost);
  flame.tracks.insert(flame.tracks.end(), curves.begin(), curves.end());
  lose_stray_tracks(flame, lost);
}

}  // namespace flambeau::format
