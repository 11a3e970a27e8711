#include "timeline_options.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "console.hpp"
#include "edit_options.hpp"
#include "flambeau/error.hpp"
#include "flambeau/tracks.hpp"

namespace flambeau::cli {
namespace {

/// Such as "25", or "30000/1001".
double read_rate(std::string_view text) {
  const std::size_t slash = text.find('/');
  if (slash == std::string_view::npos) return read_positive(text);
  return static_cast<double>(read_int(text.substr(0, slash), 1)) / read_int(text.substr(slash + 1), 1);
}

bool needs_no_loop(const Track& track) { return track.clock != Track::Clock::turns; }

}  // namespace

std::vector<Option> TimelineOptions::with_options(std::vector<Option> others) {
  constexpr int most_loops = 1000;
  const std::vector<Option> own{
      curve_option(curves_),
      {"--loop", "", "One flame turns, and ends where it began", [this](Text) { loop_ = true; }},
      {"--sequence", "", "Each flame loops, and then changes into the next", [this](Text) { sequence_ = true; }},
      {"--closed", "", "The sequence ends by changing into its first flame",
       [this](Text) { transitions_.closed = true; }},
      {"--loops", "N", "Loops of each flame in a sequence (default: 1)",
       [this](Text v) { loops_ = read_int(v, 0, most_loops); }},
      {"--stagger", "SHARE", "From 0 to 1: how far xforms take turns at changing (default: 0)",
       [this](Text v) { transitions_.stagger = read_share(v); }},
      {"--frames", "N", "The whole length (default: by the keys' times, or the flames' pace)",
       [this](Text v) { length_.frames = read_int(v, 1, Timeline::most_frames); }},
      {"--seconds", "S", "The whole length, at --fps", [this](Text v) { length_.seconds = read_positive(v); }},
      {"--fps", "RATE", "Frames a second, such as 25 or 30000/1001 (default: 30, or that of JWildfire's curves)",
       [this](Text v) { fps_ = read_rate(v); }}};
  for (Option& option : sound_.with_options(own)) {
    option.set = [this, name = option.names, set = option.set](Text v) {
      given_ = name;
      set(v);
    };
    others.push_back(std::move(option));
  }
  return others;
}

std::string TimelineOptions::conflict(std::optional<int> index) const {
  if (loop_ && sequence_) return "--loop and --sequence exclude each other";
  if (length_.frames > 0 && length_.seconds > 0) return "--frames and --seconds exclude each other";
  if (index && sequence_) return "--index and --sequence exclude each other";
  if (!sequence_ && (loops_ || transitions_.closed)) return "--loops and --closed need --sequence";
  if (loop_ && transitions_.stagger > 0) return "--stagger is for changes between flames, and --loop has none";
  if (!loop_ && !sequence_ && !std::ranges::all_of(curves_, needs_no_loop))
    return "a --curve with /turn needs --loop or --sequence";
  return sound_.conflict();
}

std::vector<Flame> TimelineOptions::read_keys(const Source& source, bool warns) const {
  std::vector<Track> tracks = curves_;
  tracks.insert(tracks.end(), sound_.reactions().begin(), sound_.reactions().end());
  std::vector<Entry> entries = source.input.read([&](Flame& flame) {
    source.picture.adjust(flame);
    // Curves are in the file's terms too, so a scale is for the file's size.
    if (tracks.empty()) source.flame.adjust(flame);
  });
  const auto [begin, end] = source.input.range(source.index, entries.size());
  const std::span chosen = std::span(entries).subspan(begin, end - begin);
  std::vector<Flame> keys;
  for (Entry& entry : chosen) {
    if (!entry.flame) throw Error(entry.error);
    keys.push_back(std::move(*entry.flame));
  }
  for (const Track& track : tracks) add_track(keys, track);
  for (std::size_t i = 0; i < keys.size(); ++i) {
    Flame& key = keys[i];
    if (!tracks.empty()) source.flame.adjust(key);
    const std::string position = fmt::format("{}:{}", source.input.name(), chosen[i].line);
    if (!loop_ && (key.width != keys[0].width || key.height != keys[0].height)) {
      throw Error(fmt::format("{}: this flame is {}x{} and the first {}x{}; give all one size with --size", position,
                              key.width, key.height, keys[0].width, keys[0].height));
    }
    for (const std::string& feature : chosen[i].unsupported) {
      if (warns) report(fmt::format("{}: warning: rendering without {}", position, feature));
    }
  }
  return keys;
}

Animation TimelineOptions::animation_of(const std::string& name, std::vector<Flame> keys) const {
  if (loop_ && keys.size() > 1) {
    throw Error(fmt::format("--loop takes one flame, and {} has {}; choose one with --index, or use --sequence", name,
                            keys.size()));
  }
  if (loop_) return Animation::loop(keys[0]);
  if (sequence_) {
    SequenceOptions options = transitions_;
    options.loops = loops_.value_or(options.loops);
    if (keys.size() == 1 && options.loops == 0 && !options.closed) {
      throw Error(name + " has only one flame, so with --loops 0 nothing would move");
    }
    return Animation::sequence(std::move(keys), options);
  }
  if (keys.size() == 1 && std::ranges::none_of(keys[0].tracks, needs_no_loop))
    throw Error(name + " has only one keyframe; use --loop to make it turn, or give it a --curve");
  for (std::size_t i = 1; i < keys.size(); ++i) {
    if (keys[i].time > keys[i - 1].time) continue;
    throw Error(
        fmt::format("{}: the times of keyframes must rise, but flame {} is at {} and flame {} at {}; --sequence "
                    "takes flames without times",
                    name, i - 1, keys[i - 1].time, i, keys[i].time));
  }
  return Animation::keyframes(std::move(keys), transitions_.stagger);
}

Timeline TimelineOptions::plan(const Source& source, bool warns, bool needs_length) const {
  std::vector<Flame> keys = read_keys(source, warns);
  const std::string name = source.input.name();
  if (warns && loop_ && keys.size() == 1 && !moves_in_a_loop(keys[0])) {
    report(name + ": warning: no xform has animate=\"1\" or a <motion>, so the loop stands still");
  }
  if (warns && std::ranges::any_of(keys, [&](const Flame& key) { return sound_.is_missed_by(key); })) {
    report(name + ": warning: a track follows sound, and without --audio it hears silence");
  }
  const bool is_alone = keys.size() == 1 && !loop_ && !sequence_;
  Animation animation = animation_of(name, std::move(keys));
  if (needs_length && is_alone && !has_length() && animation.track_seconds() == 0)
    throw Error(name + ": no curve has a key after the start, so give the length with --seconds");
  Length length = length_;
  length.fps = fps_.value_or(animation.fps());
  return Timeline(std::move(animation), length, sound_.load());
}

}  // namespace flambeau::cli
