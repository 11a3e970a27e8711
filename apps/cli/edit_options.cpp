#include "edit_options.hpp"

#include <algorithm>

#include "flambeau/error.hpp"
#include "flambeau/settings.hpp"
#include "flambeau/tracks.hpp"
#include "values.hpp"

namespace flambeau::cli {

Option SetOption::option() {
  const auto add_setting = [this](Text v) {
    const std::size_t equals = v.find('=');
    if (equals == std::string::npos) reject(v, "NAME=VALUE, such as gamma=3");
    check_setting(v.substr(0, equals), v.substr(equals + 1));
    settings_.emplace_back(v.substr(0, equals), v.substr(equals + 1));
  };
  return {"--set", "NAME=VALUE", "Change a setting of the flame, such as gamma=3 or background=#ffffff", add_setting,
          true};
}

void SetOption::adjust(Flame& flame) const {
  for (const auto& [name, value] : settings_) set(flame, name, value);
}

bool SetOption::sets(std::string_view name) const {
  return std::any_of(settings_.begin(), settings_.end(), [&](const auto& setting) { return setting.first == name; });
}

Option curve_option(std::vector<Track>& tracks) {
  const auto add = [&tracks](Text v) {
    const Track track = parse_track(v);
    for (const Track& other : tracks) {
      if (track.action == Track::Action::set && other.action == track.action && other.path == track.path)
        throw Error("it sets " + track.path + " twice; join the keys in one curve");
    }
    tracks.push_back(track);
  };
  return {.names = "--curve",
          .value = "PATH=CURVE",
          .help =
              "Let a setting follow keys of seconds:value, such as zoom=0:0,eased,8:6, or a wave, such as "
              "rotate=sin(30,0.5); may be repeated",
          .set = add,
          .many = true,
          .one_by_one = true};
}

}  // namespace flambeau::cli
