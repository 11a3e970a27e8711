#include "flame/track.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numbers>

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

double eased_value(const Track& track, double time) {
  const std::vector<double>& keys = track.envelope.keys;
  std::size_t next = 0;
  while (next < keys.size() && keys[next] <= time) next += 2;
  if (next == 0 || next == keys.size()) return keys[next == 0 ? 1 : next - 1];
  const std::vector<Ease> eases = eases_in(track.eases);
  const Ease ease = eases.empty() ? Ease() : eases[std::min(next / 2, eases.size()) - 1];
  const double share = ease((time - keys[next - 2]) / (keys[next] - keys[next - 2]));
  const double from = keys[next - 1], to = keys[next + 1];
  return is_geometric(track) && from > 0 && to > 0 ? from * std::pow(to / from, share) : std::lerp(from, to, share);
}

}  // namespace

Instant at_frame(double frame, double fps) { return {.frame = frame, .seconds = (frame - 1) / fps}; }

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
  while (take(text, "") && !text.empty()) {
    const std::string_view rest = text;
    Ease& ease = eases.emplace_back();
    if (take(text, "hold")) {
      ease.holds = true;
    } else if (take(text, "eased")) {
      ease = {.y1 = 0, .y2 = 1};
    } else if (!take(text, "linear") && !(take(text, "bezier") && take_handles(text, ease))) {
      throw Error(
          fmt::format("\"{:.40}\" is not hold, linear, eased, or bezier(x1,y1,x2,y2) with each x from 0 to 1", rest));
    }
  }
  return eases;
}

double wave_height(Track::Source wave, double cycles) {
  const auto fraction = [](double x) { return x - std::floor(x); };
  const double angle = 2 * std::numbers::pi * fraction(cycles);
  switch (wave) {
    case Track::Source::triangle: return 1 - 4 * std::abs(fraction(cycles + 0.25) - 0.5);
    case Track::Source::hill: return (1 - std::cos(angle)) / 2;
    case Track::Source::saw: return 2 * fraction(cycles + 0.5) - 1;
    default: return std::sin(angle);
  }
}

bool is_geometric(const Track& track) {
  if (track.clock == Track::Clock::frames) return false;
  return track.action == Track::Action::multiply || track.action == Track::Action::scale ||
         (track.action == Track::Action::set && track.path == "scale");
}

double value_at(const Track& track, const Instant& now) {
  using enum Track::Clock;
  const double time = track.offset + (track.clock == frames    ? now.frame
                                      : track.clock == seconds ? now.seconds
                                                               : now.turns);
  if (track.source == Track::Source::keys) {
    if (track.envelope.keys.size() < 2) return 0;
    return track.clock == frames && track.eases.empty() ? value_at_frame(track.envelope, time)
                                                        : eased_value(track, time);
  }
  const double height = track.source != Track::Source::sound ? wave_height(track.source, track.frequency * time)
                        : now.heard                          ? now.heard(track)
                                                             : 0;
  const bool is_factor = track.action == Track::Action::multiply || track.action == Track::Action::scale;
  return (is_factor ? 1 : 0) + track.amount * height;
}

}  // namespace flambeau
