#include "flambeau/settings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <optional>

#include "flambeau/error.hpp"
#include "flame/visit.hpp"
#include "format/flavors.hpp"
#include "format/jwildfire_names.hpp"
#include "format/paths.hpp"
#include "format/read_variations.hpp"
#include "format/text.hpp"
#include "format/variation_names.hpp"
#include "variations/formula/weight.hpp"
#include "variations/jwildfire.hpp"
#include "variations/spelling.hpp"

namespace flambeau {
namespace {

using namespace format;

/// In lower case, and without a `layers.0` that it does not need.
std::string plain_path(std::string_view path) {
  constexpr std::string_view first = "layers.0.";
  std::string lower = lower_case(trim(path));
  if (!lower.starts_with(first)) return lower;
  const std::string rest = lower.substr(first.size());
  const auto starts_so = [&](const char* list) { return rest.starts_with(list); };
  return std::ranges::any_of(std::array{"xforms.", "finals.", "backdrops.", "palette."}, starts_so) ? rest : lower;
}

std::optional<PathValue> value_named(Flame& flame, const std::string& path) {
  std::vector<PathValue> values = values_of(flame, path);
  auto found = std::ranges::find(values, path, [](const PathValue& value) { return lower_case(value.info.path); });
  const auto is_alias = [&](const PathValue& value) { return std::ranges::count(value.aliases, path, lower_case) > 0; };
  if (found == values.end()) found = std::ranges::find_if(values, is_alias);
  return found == values.end() || path.empty() ? std::nullopt : std::optional(std::move(*found));
}

[[noreturn]] void refuse_path(Flame& flame, std::string_view path) {
  const std::string plain = plain_path(path).substr(0, 100);
  const auto distance = [&](const PathValue& value) {
    return variations::edit_distance(plain, lower_case(value.info.path));
  };
  const std::vector<PathValue> values = values_of(flame);
  throw Error(fmt::format("unknown setting {}; the nearest known one is \"{}\"", in_quotes(path),
                          std::ranges::min_element(values, {}, distance)->info.path));
}

/// The xform that `prefix` leads into, or null.
Xform* xform_at(Flame& flame, std::string_view prefix) {
  for (std::size_t l = 0; l < flame.layers.size(); ++l) {
    Layer& layer = flame.layers[l];
    for (const auto& [kind, list] : xform_lists(layer)) {
      for (std::size_t i = 0; i < list->size(); ++i) {
        if (plain_path(fmt::format("layers.{}.{}.{}.", l, kind, i)) == prefix) return &(*list)[i];
      }
    }
  }
  return nullptr;
}

/// If the path is that of a variation's weight in an xform that there is, this adds the variation and says so.
bool add_variation(Flame& flame, std::string path) {
  if (path.ends_with(".weight")) path.erase(path.rfind('.'));
  const std::size_t dot = path.rfind('.') + 1;
  const std::optional<NamedVariation> named = find_variation(path.substr(dot), dialect_named("flambeau"));
  Xform* const xform = xform_at(flame, path.substr(0, dot));
  if (!named || xform == nullptr) return false;
  Variation added{.name = named->definition->name, .stage = named->stage};
  for_each_variation(flame, [&](const Variation& other) { added.flavor = other.flavor; });
  if (added.flavor == Flavor::jwildfire && jwildfire::preserves_z(flame))
    added.parameters[variations::jwildfire::preserve_z] = 1;
  const auto parked = std::ranges::find(xform->dormant, staged_name(added), staged_name);
  if (parked != xform->dormant.end()) added = *parked;

  // A flatten stays last in its stage. But one that the file only implied must not take a 3D variation's depth away.
  std::vector<Variation>& list = xform->variations;
  const auto is_flatten = [](const Variation& v) { return v.name == "flatten"; };
  const std::string& text = flame.original.text;
  const bool has_depth = !text.empty() && text.find("flatten=") == std::string::npos && is_spatial(added);
  if (has_depth && flame.original.dialect != "jwildfire") std::erase_if(list, is_flatten);
  const auto is_later = [&](const Variation& v) {
    return v.stage > added.stage || (v.stage == added.stage && is_flatten(v) && !has_depth);
  };
  list.insert(std::ranges::find_if(list, is_later), added);
  forget_superseded(*xform);
  return true;
}

/// Some variations would act even so, and the picture would not be as without them.
void switch_off_weightless(Flame& flame, const Flame& before, const std::string& path) {
  Flame earlier = before;
  for (std::size_t dot = path.find('.'); dot != std::string::npos; dot = path.find('.', dot + 1)) {
    Xform* const xform = xform_at(flame, path.substr(0, dot + 1));
    if (xform == nullptr) continue;
    const std::vector<Variation>& unchanged = xform_at(earlier, path.substr(0, dot + 1))->variations;
    const auto changed = std::ranges::mismatch(xform->variations, unchanged).in1;
    const bool is_same_place = xform->variations.size() == unchanged.size();
    if (changed == xform->variations.end() || changed->weight != 0 || formula::fades_with_weight(*changed, true))
      return;
    if (is_same_place && unchanged[changed - xform->variations.begin()].weight == 0) return;
    xform->dormant.push_back(*changed);
    xform->variations.erase(changed);
    return;
  }
}

/// If the path leads into the lamp or the material after the last, this adds one and says so.
bool add_lighting(Flame& flame, const std::string& path) {
  const auto grow = [&](std::string_view name, auto& list) {
    const bool is_next = path.starts_with(fmt::format("{}.{}.", name, list.size()));
    if (is_next) list.emplace_back();
    return is_next;
  };
  return grow("lamps", flame.lamps) || grow("materials", flame.materials);
}

Flame smallest_flame() { return {.layers = {{.xforms = {{}}}}}; }

}  // namespace

std::vector<SettingInfo> list_settings() { return list_settings(smallest_flame()); }

std::vector<SettingInfo> list_settings(const Flame& flame) {
  Flame own = flame;
  std::vector<SettingInfo> settings;
  for (PathValue& value : values_of(own)) {
    if (value.is_listed) settings.push_back(std::move(value.info));
  }
  return settings;
}

SettingInfo describe(const Flame& flame, std::string_view path) {
  Flame own = flame;
  if (const std::optional<PathValue> value = value_named(own, plain_path(path))) return value->info;
  refuse_path(own, path);
}

void set(Flame& flame, std::string_view path, std::string_view value) {
  const std::string plain = plain_path(path);
  Flame changed = flame;
  std::optional<PathValue> found = value_named(changed, plain);
  if (!found && (add_variation(changed, plain) || add_lighting(changed, plain))) found = value_named(changed, plain);
  if (!found) refuse_path(flame, path);
  found->set(value);
  switch_off_weightless(changed, flame, plain);
  flame = std::move(changed);
}

SettingInfo format::reach(Flame& flame, std::string_view path) {
  const std::string plain = plain_path(path);
  Flame changed = flame;
  std::optional<PathValue> found = value_named(changed, plain);
  if (!found && flambeau::add_variation(changed, plain)) {
    found = value_named(changed, plain);
    if (found) found->set("0");
  }
  if (!found && flambeau::add_lighting(changed, plain)) found = value_named(changed, plain);
  if (!found) refuse_path(flame, path);
  // Setting a value can make it show, as it does a background behind a gradient.
  if (found->info.path.starts_with("background")) found->set(to_string(found->info.value));
  flame = std::move(changed);
  return found->info;
}

void check_setting(std::string_view path, std::string_view value) {
  const std::string plain = plain_path(path);
  Flame trial = smallest_flame();
  const auto starts_so = [&](const char* list) { return plain.starts_with(list); };
  const bool depends_on_flame = std::ranges::any_of(
      std::array{"layers.", "xforms.", "finals.", "backdrops.", "palette.", "lamps.", "materials.", "tracks."},
      starts_so);
  if (!depends_on_flame || value_named(trial, plain)) set(trial, path, value);
}

std::string to_string(const SettingValue& value) {
  if (const auto* numbers = std::get_if<std::vector<double>>(&value))
    return fmt::format("{}", fmt::join(*numbers, " "));
  if (const auto* text = std::get_if<std::string>(&value)) return *text;
  return std::holds_alternative<bool>(value) ? fmt::format("{}", std::get<bool>(value))
                                             : fmt::format("{}", std::get<double>(value));
}

}  // namespace flambeau
