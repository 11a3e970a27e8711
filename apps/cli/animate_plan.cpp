#include "animate_plan.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "console.hpp"
#include "flambeau/error.hpp"
#include "video_options.hpp"

namespace flambeau::cli {
namespace {

std::vector<Flame> read_keys(const AnimateSettings& settings, bool warns) {
  std::vector<Entry> entries = settings.input.read([&](Flame& flame) {
    settings.picture.adjust(flame);
    settings.flame.adjust(flame);
    settings.sound.adjust(flame);
  });
  const auto [begin, end] = settings.input.range(settings.index, entries.size());
  std::vector<Flame> keys;
  for (Entry& entry : std::span(entries).subspan(begin, end - begin)) {
    if (!entry.flame) throw Error(entry.error);
    const std::string position = fmt::format("{}:{}", settings.input.name(), entry.line);
    const Flame& key = keys.emplace_back(std::move(*entry.flame));
    if (!settings.loop && (key.width != keys[0].width || key.height != keys[0].height)) {
      throw Error(fmt::format("{}: this flame is {}x{} and the first {}x{}; give all one size with --size", position,
                              key.width, key.height, keys[0].width, keys[0].height));
    }
    for (const std::string& feature : entry.unsupported) {
      if (warns) report(fmt::format("{}: warning: rendering without {}", position, feature));
    }
  }
  return keys;
}

Animation animation_of(const AnimateSettings& settings, std::vector<Flame> keys) {
  const std::string name = settings.input.name();
  if (settings.loop && keys.size() > 1) {
    throw Error(fmt::format("--loop takes one flame, and {} has {}; choose one with --index, or use --sequence", name,
                            keys.size()));
  }
  if (settings.loop) return Animation::loop(keys[0]);
  if (settings.sequence) {
    SequenceOptions options = settings.transitions;
    options.loops = settings.loops.value_or(options.loops);
    if (keys.size() == 1 && options.loops == 0 && !options.closed) {
      throw Error(name + " has only one flame, so with --loops 0 nothing would move");
    }
    return Animation::sequence(std::move(keys), options);
  }
  if (keys.size() == 1) throw Error(name + " has only one keyframe; use --loop to make it turn");
  for (std::size_t i = 1; i < keys.size(); ++i) {
    if (keys[i].time > keys[i - 1].time) continue;
    throw Error(
        fmt::format("{}: the times of keyframes must rise, but flame {} is at {} and flame {} at {}; --sequence "
                    "takes flames without times",
                    name, i - 1, keys[i - 1].time, i, keys[i].time));
  }
  return Animation::keyframes(std::move(keys), settings.transitions.stagger);
}

}  // namespace

std::string AnimateSettings::conflict() const {
  if (loop && sequence) return "--loop and --sequence exclude each other";
  if (length.frames > 0 && length.seconds > 0) return "--frames and --seconds exclude each other";
  if (index && !loop) return "--index needs --loop";
  if (!sequence && (loops || transitions.closed)) return "--loops and --closed need --sequence";
  if (loop && transitions.stagger > 0) return "--stagger is for changes between flames, and --loop has none";
  if (movie.end && movie.begin > *movie.end)
    return fmt::format("no frame lies from --begin {} to --end {}", movie.begin, *movie.end);
  if (!is_standard_output(output) && (stream.endless || stream.paced)) return "--endless and --unpaced need -o -";
  return sound.conflict();
}

Timeline plan_animation(const AnimateSettings& settings, bool warns) {
  std::vector<Flame> keys = read_keys(settings, warns);
  if (warns && std::ranges::any_of(keys, [](const Flame& key) { return !key.tracks.empty(); })) {
    report(settings.input.name() +
           ": warning: tracks (JWildfire's motion curves) do not play here; each flame is taken at its frame");
  }
  if (warns && settings.loop && keys.size() == 1 && !moves_in_a_loop(keys[0])) {
    report(settings.input.name() + ": warning: no xform has animate=\"1\" or a <motion>, so the loop stands still");
  }
  if (warns && std::ranges::any_of(keys, [&](const Flame& key) { return settings.sound.is_missed_by(key); })) {
    report(settings.input.name() + ": warning: a track follows sound, and without --audio it hears silence");
  }
  Animation animation = animation_of(settings, std::move(keys));
  return Timeline(std::move(animation), settings.length, settings.sound.load());
}

}  // namespace flambeau::cli
