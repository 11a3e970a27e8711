#include "sound_options.hpp"

#include <algorithm>

#include "input.hpp"
#include "values.hpp"

namespace flambeau::cli {

std::vector<Option> SoundOptions::with_options(std::vector<Option> others) {
  others.insert(
      others.end(),
      {{"--audio", "FILE", "Sound for the video, which also sets its length", [this](Text v) { path_ = read_name(v); }},
       {.names = "--react",
        .value = "PATH=BAND*GAIN",
        .help = "Add the level of bass, mid, treble, level, beat or LOW-HIGH hertz to a setting, with any "
                "of ,attack=S ,release=S ,multiply ,turn ,scale; may be repeated",
        .set = [this](Text v) { reactions_.push_back(parse_reaction(v)); },
        .many = true,
        .one_by_one = true}});
  return others;
}

std::string SoundOptions::conflict() const {
  return path_.empty() && !reactions_.empty() ? "--react needs --audio" : "";
}

std::optional<Sound> SoundOptions::load() const { return path_.empty() ? std::nullopt : std::optional(Sound(path_)); }

bool SoundOptions::is_missed_by(const Flame& flame) const {
  return path_.empty() && std::ranges::count(flame.tracks, Track::Source::sound, &Track::source) > 0;
}

void SoundOptions::protect_from(const std::filesystem::path& output) const { protect(path_, "sound's", output); }

}  // namespace flambeau::cli
