#include "flame/track.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numbers>
#include <numeric>

#include "flambeau/error.hpp"
#include "flame/envelope.hpp"

namespace flambeau {
namespace {

double bezier_at(double first, double second, double u) {
  return 3 * u * (1 - u) * ((1 - u) * first + u * second) + u * u * u;
}

/// Takes what follows any spaces off the front of `text`, if it is `word`.
bool take(std::string_view& text, std::string_view word) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
  if (!text.starts_with(word)) return false;
  text.remove_prefix(word.size());
  return true;
}

bool take_handles(std::string_view& text, Ease& ease) {
  constexpr double farthest = 100;
  for (double* number : {&ease.x1, &ease.y1, &ease.x2, &ease.y2}) {
    if (!take(text, number == &ease.x1 ? "(" : ",") || !take(text, "")) return false;
    const auto [next, error] = std::from_chars(text.data(), text.data() + text.size(), *number);
    if (error != std::errc() || !(std::abs(*number) <= farthest)) return false;
    text.remove_prefix(next - text.data());
  }
  return take(text, ")") && std::min(ease.x1, ease.x2) >= 0 && std::max(ease.x1, ease.x2) <= 1;
}

/// Takes the first ease off the front of `text`, if there is one.
bool take_ease(std::string_view& text, Ease& ease) {
  if (!take(text, "") || text.empty()) return false;
  const std::string_view rest = text;
  ease = {};
  if (take(text, "hold")) {
    ease.holds = true;
  } else if (take(text, "eased")) {
    ease = {.y1 = 0, .y2 = 1};
  } else if (!take(text, "linear") && !(take(text, "bezier") && take_handles(text, ease))) {
    throw Error(
        fmt::format("\"{:.40}\" is not hold, linear, eased, or bezier(x1,y1,x2,y2) with each x from 0 to 1", rest));
  }
  return true;
}

/// From the key with this number to the next.
Ease ease_after(const Track& track, std::size_t key) {
  Ease ease;
  std::string_view text = track.eases;
  for (std::size_t taken = 0; taken <= key && take_ease(text, ease);) ++taken;
  return ease;
}

/// How many keys are at `time` or before it.
std::size_t keys_passed(const std::vector<double>& keys, double time) {
  std::size_t low = 0, high = keys.size() / 2;
  while (low < high) {
    const std::size_t middle = std::midpoint(low, high);
    keys[2 * middle] <= time ? low = middle + 1 : high = middle;
  }
  return low;
}

/// Whether its values are factors, and so go from key to key geometrically.
bool is_geometric(const Track& track) {
  if (follows_frames(track)) return false;
  return track.action == Track::Action::multiply || track.action == Track::Action::scale ||
         (track.action == Track::Action::set && track.path == "scale");
}

/// At `time`, or just this side of the first jump on the way there from `shown`.
double eased_value(const Track& track, double time, double shown) {
  const std::vector<double>& keys = track.envelope.keys;
  const auto jumps_to = [&](std::size_t key) {
    return key > 0 && keys[2 * key + 1] != keys[2 * key - 1] &&
           (keys[2 * key] == keys[2 * key - 2] || ease_after(track, key - 1).holds);
  };
  const std::size_t passed = keys_passed(keys, time);
  for (std::size_t key = keys_passed(keys, shown); key != passed; key < passed ? ++key : --key) {
    if (key < passed && jumps_to(key)) return keys[2 * key - 1];
    if (key > passed && jumps_to(key - 1)) return keys[2 * key - 1];
  }
  const std::size_t next = 2 * passed;
  if (next == 0 || next == keys.size()) return keys[next == 0 ? 1 : next - 1];
  const double share = ease_after(track, passed - 1)((time - keys[next - 2]) / (keys[next] - keys[next - 2]));
  const double from = keys[next - 1], to = keys[next + 1];
  return is_geometric(track) && from > 0 && to > 0 ? from * std::pow(to / from, share) : std::lerp(from, to, share);
}

/// Each starts from 0 and has a period of 1. A saw runs on along the ramp that it is on after `shown` cycles.
double wave_height(Track::Source wave, double cycles, double shown) {
  const auto fraction = [](double x) { return x - std::floor(x); };
  const double angle = 2 * std::numbers::pi * fraction(cycles);
  switch (wave) {
    case Track::Source::triangle: return 1 - 4 * std::abs(fraction(cycles + 0.25) - 0.5);
    case Track::Source::hill: return (1 - std::cos(angle)) / 2;
    case Track::Source::saw: return 2 * (cycles - std::floor(shown + 0.5));
    default: return std::sin(angle);
  }
}

constexpr std::string_view function_mark = "function ";

}  // namespace

Instant at_frame(double frame, double fps) { return {.frame = frame, .seconds = (frame - 1) / fps}; }

double frame_at(double seconds, double fps) {
  // Rounding must not put a whole frame just before itself.
  const double frame = 1 + seconds * fps;
  return std::abs(frame - std::round(frame)) < 1e-9 ? std::round(frame) : frame;
}

void name_function(Track& track, std::size_t index) { track.band = fmt::format("{}{}", function_mark, index); }

double Ease::operator()(double time) const {
  if (holds) return 0;
  if (x1 == y1 && x2 == y2) return time;
  double low = 0, high = 1;
  for (int halving = 0; halving < 52; ++halving) {
    const double middle = (low + high) / 2;
    (bezier_at(x1, x2, middle) <= time ? low : high) = middle;
  }
  return bezier_at(y1, y2, low);
}

std::vector<Ease> eases_in(std::string_view text) {
  std::vector<Ease> eases;
  for (Ease ease; take_ease(text, ease);) eases.push_back(ease);
  return eases;
}

double value_at(const Track& track, const Instant& now) {
  for (std::size_t i = 0; track.band.starts_with(function_mark) && i < now.functions.size(); ++i) {
    if (track.band.substr(function_mark.size()) == std::to_string(i)) return now.functions[i](now.seconds);
  }
  const auto time_at = [&](double frame, double seconds) {
    return track.offset + (follows_turns(track) ? now.turns.value_or(0) : follows_frames(track) ? frame : seconds);
  };
  const double time = time_at(now.frame, now.seconds);
  const double shown = now.shown ? time_at(now.shown->first, now.shown->second) : time;
  if (track.source == Track::Source::keys) {
    if (track.envelope.keys.size() < 2) return 0;
    return follows_frames(track) && track.eases.empty() ? value_at_frame(track.envelope, time)
                                                        : eased_value(track, time, shown);
  }
  const double height = track.source != Track::Source::sound
                            ? wave_height(track.source, track.frequency * time, track.frequency * shown)
                        : now.heard ? now.heard(track)
                                    : 0;
  const bool is_factor = track.action == Track::Action::multiply || track.action == Track::Action::scale;
  return (is_factor ? 1 : 0) + track.amount * height;
}

double track_seconds(const Flame& flame) {
  double seconds = 0;
  for (const Track& track : flame.tracks) {
    const std::vector<double>& keys = track.envelope.keys;
    const bool has_keys = track.source == Track::Source::keys && keys.size() >= 2;
    const double last = has_keys ? keys[keys.size() - 2] - track.offset : 0;
    if (follows_frames(track)) {
      seconds = std::max(seconds, (flame.frame_count > 0 ? flame.frame_count : last) / flame.fps);
    } else if (!follows_turns(track)) {
      seconds = std::max(seconds, last);
    }
  }
  return seconds;
}

}  // namespace flambeau
