#include "studio/flame_json.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <variant>

#include "flambeau/edit.hpp"
#include "flambeau/error.hpp"
#include "flambeau/fields.hpp"
#include "flambeau/settings.hpp"

namespace flambeau::studio {
namespace {

/// An enumeration travels as a number. Three of them are not settings, and so have no words.
template <class Enum>
int last_of(const field::About& about) {
  if (!about.words.empty()) return static_cast<int>(std::ranges::count(about.words, ' '));
  if constexpr (std::is_same_v<Enum, Curve::Kind>) return static_cast<int>(Curve::Kind::bezier);
  return std::is_same_v<Enum, Stage> ? static_cast<int>(Stage::post) : static_cast<int>(Flavor::jwildfire);
}

using field::Record;
template <class T>
concept List = requires(T list) {
  list[0].operator==(list[0]);
}
&&std::ranges::random_access_range<T>;

template <class T>
Json written(const T& value) {
  Json json;
  if constexpr (Record<T>) {
    field::for_each<T>(
        [&](const field::About& about, auto member) { json[std::string(about.member)] = written(member(value)); });
  } else if constexpr (List<T>) {
    json = Json::array();
    for (const auto& item : value) json.push_back(written(item));
  } else {
    json = value;
  }
  return json;
}

std::int64_t whole(const Json& json, const std::string& name, double low, double high) {
  const double value = json.is_number() ? json.get<double>() : std::nan("");
  if (value >= low && value <= high && value == std::floor(value)) return static_cast<std::int64_t>(value);
  throw Error(fmt::format("{} must be a whole number from {} to {}", name, low, high));
}

template <class T>
void read_into(T& value, const Json& json, const std::string& name, const field::About& declared = {}) {
  if constexpr (Record<T>) {
    if (!json.is_object()) throw Error(name + " must be an object");
    field::for_each<T>([&](const field::About& about, auto member) {
      const std::string key(about.member);
      if (const auto found = json.find(key); found != json.end()) read_into(member(value), *found, key, about);
    });
  } else if constexpr (List<T>) {
    if constexpr (requires { value.clear(); }) value.resize(json.size());
    if (!json.is_array() || json.size() != value.size()) throw Error(name + " must be a list of the right length");
    for (std::size_t i = 0; i < value.size(); ++i) read_into(value[i], json[i], name);
  } else if constexpr (std::is_enum_v<T>) {
    value = static_cast<T>(whole(json, name, 0, last_of<T>(declared)));
  } else if constexpr (std::is_integral_v<T> && !std::is_same_v<T, bool>) {
    value = static_cast<T>(whole(json, name, std::numeric_limits<int>::min(), std::numeric_limits<int>::max()));
  } else {
    if constexpr (std::is_same_v<T, double>) {
      // JSON has no infinity.
      value = std::numeric_limits<double>::infinity();
      if (json.is_null()) return;
    }
    try {
      value = json.get<T>();
    } catch (const Json::exception&) {
      throw Error(name + " has a value of the wrong type");
    }
  }
}

bool follows_tracks(const SettingInfo& setting) {
  // These are read once, before an animation has any frame.
  if (setting.members.front() == "pace" || setting.members.front() == "time") return false;
  Flame trial = blank_flame();
  trial.tracks = {{.path = setting.path + (setting.type == "color" ? ".r" : "")}};
  try {
    posed(std::move(trial));
    return true;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace

Flame blank_flame() { return {.layers = {{.xforms = {{.variations = {Variation{}}}}}}}; }

Json json_of(const Track& track) { return written(track); }
Json json_of(const Flame& flame) { return written(flame); }
Json json_of(const std::vector<Color>& colors) { return written(colors); }

Json json_of_settings() {
  Json all = Json::array();
  for (const SettingInfo& setting : list_settings()) {
    const field::Control& control = setting.about.control;
    if (setting.members.empty()) continue;
    all.push_back({{"path", setting.path},
                   {"type", setting.type},
                   {"description", setting.description},
                   {"usual", std::visit([](const auto& value) { return Json(value); }, setting.default_value)},
                   {"choices", setting.choices},
                   {"members", setting.members},
                   {"section", control.section},
                   {"label", control.label},
                   {"low", control.low},
                   {"high", control.high},
                   {"least", setting.about.limits.least},
                   {"most", setting.about.limits.most},
                   {"scale", control.scale},
                   {"moves", follows_tracks(setting)}});
  }
  return all;
}

Flame flame_of(const Json& json) {
  Flame flame;
  read_into(flame, json, "the flame");
  // The page removes a variation without looking for its tracks.
  drop_stray_tracks(flame);
  return flame;
}

Variation variation_of(const Json& json) {
  Variation variation;
  read_into(variation, json, "the variation");
  return variation;
}

int whole_of(const Json& object, const char* name, int low, int high) {
  const auto found = object.find(name);
  return static_cast<int>(whole(found == object.end() ? Json() : *found, name, low, high));
}

}  // namespace flambeau::studio
