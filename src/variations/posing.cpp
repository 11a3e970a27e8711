#include "variations/posing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>
#include <map>
#include <numbers>
#include <set>
#include <type_traits>
#include <utility>
#include <variant>

#include "flambeau/edit.hpp"
#include "flambeau/error.hpp"
#include "flame/address.hpp"
#include "flame/color.hpp"
#include "flame/limits.hpp"
#include "flame/schema.hpp"
#include "flame/stages.hpp"
#include "variations/formula/definition.hpp"

namespace flambeau {
namespace {

using Action = Track::Action;

struct TrackedNumber {
  schema::Place place;
  field::Limits limits{};
  bool is_share = false;
};

/// The row may be too short yet.
struct TrackedXaos {
  std::vector<double>* row;
  std::size_t entry;
};

/// It may have no entry yet.
struct TrackedParameter {
  Variation* variation;
  variations::Parameter parameter;
};

using Tracked = std::variant<std::monostate, TrackedNumber, TrackedXaos, TrackedParameter, Affine*, Palette*>;

/// These shape the picture or the moments, and so must be the same for all of them.
bool is_untracked(std::string_view path) {
  constexpr auto paths = std::to_array<std::string_view>(
      {"width", "height", "supersample", "quality", "time", "frame", "fps", "frame_count"});
  const schema::Setting<Flame>* const setting = schema::setting_named<Flame>(path);
  return std::ranges::count(paths, path) > 0 ||
         (setting != nullptr && (setting->members.front() == "trail" || setting->members.front() == "pace"));
}

std::pair<std::string_view, std::string_view> split_at_dot(std::string_view path) {
  const std::size_t dot = path.find('.');
  return dot >= path.size() - 1 ? std::pair(path, std::string_view())
                                : std::pair(path.substr(0, dot), path.substr(dot + 1));
}

template <class Record>
Tracked tracked_setting(Record& record, std::string_view path) {
  const auto [name, part] = split_at_dot(path);
  const auto settings = schema::settings_of<Record>();
  const auto setting = std::ranges::find(settings, name, &schema::Description::path);
  if (setting == settings.end()) return {};
  const schema::Place place = setting->in(record);
  const bool is_share = setting->about.blend == field::Blend::share;
  if (!part.empty()) {
    double* const number = schema::part_of(place, part);
    return number == nullptr ? Tracked() : TrackedNumber{number, setting->about.limits, is_share};
  }
  if (auto* const* affine = std::get_if<Affine*>(&place)) return *affine;
  const bool is_number = std::holds_alternative<double*>(place) || std::holds_alternative<int*>(place) ||
                         std::holds_alternative<std::int64_t*>(place);
  return is_number ? TrackedNumber{place, setting->about.limits, is_share} : Tracked();
}

Tracked tracked_in(Xform& xform, std::string_view path, std::size_t followers = limits::xforms) {
  if (Tracked setting = tracked_setting(xform, path); setting.index() != 0) return setting;
  const auto [name, part] = split_at_dot(path);
  if (const std::optional entry = entry_in("xaos", path))
    return *entry < followers && part == head_of(part) ? TrackedXaos{&xform.xaos, *entry} : Tracked();
  const std::vector<std::string> paths = variation_paths(xform);
  const auto index = static_cast<std::size_t>(std::ranges::find(paths, name) - paths.begin());
  if (index == paths.size()) return {};
  const std::size_t running = xform.variations.size();
  Variation& variation = index < running ? xform.variations[index] : xform.dormant[index - running];
  if (part.empty()) return TrackedNumber{&variation.weight};
  const auto definition = formula::definition_of(variation);
  const auto parameter = std::ranges::find(definition->parameters, part, &variations::Parameter::name);
  return parameter == definition->parameters.end() ? Tracked() : TrackedParameter{&variation, *parameter};
}

Tracked tracked_in(Layer& layer, std::string_view path) {
  if (path == "palette") return &layer.palette;
  const std::optional entry = entry_in("palette", path);
  if (!entry) return tracked_setting(layer, path);
  std::vector<Color>& colors = layer.palette.colors;
  const std::string_view channel = split_at_dot(split_at_dot(path).second).second;
  double* const number = *entry < colors.size() ? schema::part_of(&colors[*entry], channel) : nullptr;
  return number == nullptr ? Tracked() : TrackedNumber{number, field::from(0, 1)};
}

Tracked tracked_in(Flame& flame, std::string_view path) {
  const Address address = address_of(path);
  const auto in_list = [&](auto& list) {
    return address.index < list.size() ? tracked_setting(list[address.index], address.rest) : Tracked();
  };
  if (address.owner == Address::Owner::flame) return tracked_setting(flame, address.rest);
  if (address.owner == Address::Owner::lamps) return in_list(flame.lamps);
  if (address.owner == Address::Owner::materials) return in_list(flame.materials);
  if (address.layer >= flame.layers.size()) return {};
  Layer& layer = flame.layers[address.layer];
  if (!address.is_in_xform()) return tracked_in(layer, address.rest);
  Xform* const xform = xform_at(flame, address);
  const std::size_t followers = address.owner == Address::Owner::xforms ? layer.xforms.size() : 0;
  return xform == nullptr ? Tracked() : tracked_in(*xform, address.rest, followers);
}

Tracked target_of(auto& owner, const Track& track) {
  const auto refuse = [&](std::string_view why) { return Error(fmt::format("\"{:.100}\" {}", track.path, why)); };
  if (std::is_same_v<decltype(owner), Flame&> && is_untracked(track.path)) throw refuse("cannot follow a track");
  Tracked target = tracked_in(owner, track.path);
  if (target.index() == 0) throw refuse("is not the path of a number, an affine or a palette of this flame");
  const bool is_affine = std::holds_alternative<Affine*>(target), is_palette = std::holds_alternative<Palette*>(target);
  if (is_palette && track.action != Action::turn) throw refuse("takes the action turn");
  if (is_affine && track.action < Action::turn) throw refuse("takes the action turn or scale");
  if (!is_affine && !is_palette && track.action >= Action::turn) throw refuse("takes the action set, add or multiply");
  return target;
}

double within(const field::Limits& limits, double number) {
  constexpr double least_positive = 1e-6;
  if (limits.excludes_least && number <= limits.least) return limits.least + least_positive;
  return std::clamp(number, limits.least, limits.most);
}

/// As in JWildfire: by whole entries, and it is back at the start one entry early.
void step_round(std::vector<Color>& colors, double entries) {
  const std::ptrdiff_t size = std::ssize(colors);
  const auto shift = static_cast<std::ptrdiff_t>(std::fmod(std::floor(entries + 0.5), static_cast<double>(size - 1)));
  std::rotate(colors.begin(), colors.begin() + (size - shift) % size, colors.end());
}

void glide_round(std::vector<Color>& colors, double entries) {
  const std::vector<Color> before = colors;
  const std::size_t size = colors.size();
  const auto whole = static_cast<std::size_t>(std::fmod(std::floor(entries), size) + static_cast<double>(size));
  for (std::size_t i = 0; i < size; ++i)
    colors[(i + whole) % size] = mix(before[i], before[(i + size - 1) % size], entries - std::floor(entries));
}

/// What is added to a number is summed before its limits apply, as flam3 sums its motions.
using Sums = std::map<double*, field::Limits>;

/// Moves one target by a track's value.
struct Mover {
  const Track& track;
  double value;
  Sums& sums;

  double moved(double number) const {
    const Action action = track.action;
    const double result = action == Action::set ? value : action == Action::add ? number + value : number * value;
    return std::isfinite(result) ? result : number;
  }

  void operator()(std::monostate) const {}

  void operator()(TrackedNumber number) const {
    constexpr double most_whole = 2e9;
    const double before = schema::numbers_at(number.place).front();
    double* const* real = std::get_if<double*>(&number.place);
    if (real == nullptr) {
      const double whole = std::clamp(std::floor(moved(before) + 0.5), -most_whole, most_whole);
      schema::put_numbers(number.place, std::array{within(number.limits, whole)});
    } else if (track.action == Action::add) {
      sums.try_emplace(*real,
                       number.is_share ? field::from(std::min(before, 0.0), std::max(before, 1.0)) : number.limits);
      **real = moved(before);
    } else {
      const auto sum = sums.extract(*real);
      **real = within(number.limits, moved(sum ? within(sum.mapped(), before) : before));
    }
  }

  void operator()(TrackedXaos xaos) const {
    xaos.row->resize(std::max(xaos.row->size(), xaos.entry + 1), 1);
    double& factor = (*xaos.row)[xaos.entry];
    factor = std::max(moved(factor), 0.0);
  }

  void operator()(const TrackedParameter& tracked) const {
    NamedNumbers& parameters = tracked.variation->parameters;
    double& number = parameters.try_emplace(tracked.parameter.name, tracked.parameter.default_value).first->second;
    number = moved(number);
  }

  void operator()(Affine* affine) const {
    const double angle = value * std::numbers::pi / 180;
    const bool turns = track.action == Action::turn;
    const double c = turns ? std::cos(angle) : value, s = turns ? std::sin(angle) : 0;
    const Affine m = *affine;
    *affine = {c * m.a + s * m.b, c * m.b - s * m.a, c * m.c + s * m.d, c * m.d - s * m.c, m.e, m.f};
  }

  void operator()(Palette* palette) const {
    std::vector<Color>& colors = palette->colors;
    const double entries = value * static_cast<double>(colors.size()) / 360;
    if (colors.size() < 2 || !std::isfinite(entries)) return;
    follows_frames(track) ? step_round(colors, entries) : glide_round(colors, entries);
  }
};

void pull_within(auto& owner, std::span<const Pull> pulls) {
  Sums sums;
  for (const auto& [track, value] : pulls) std::visit(Mover{*track, value, sums}, target_of(owner, *track));
  for (const auto& [number, limits] : sums) *number = within(limits, *number);
}

void wake_tracked(Flame& flame, std::span<const Pull> pulls) {
  std::map<Xform*, std::vector<Track>> tracked;
  for (const Pull& each : pulls) {
    const Address address = address_of(each.track->path);
    if (Xform* const xform = xform_at(flame, address)) tracked[xform].push_back({address.rest});
  }
  for (const auto& [xform, tracks] : tracked) flambeau::wake_tracked(*xform, tracks);
}

}  // namespace

void check_target(const Flame& flame, const Track& track) { target_of(const_cast<Flame&>(flame), track); }

std::vector<Pull> pulls_of(std::span<const Track> tracks, const Instant& now) {
  std::vector<Pull> pulls;
  for (const Track& track : tracks) {
    if (follows_turns(track) && !now.turns) continue;
    if (&track == tracks.data() || !is_addend(track, *(&track - 1))) pulls.push_back({&track, 0});
    pulls.back().value += value_at(track, now);
  }
  return pulls;
}

void pull(Flame& flame, std::span<const Pull> pulls) { pull_within(flame, pulls); }
void pull(Layer& layer, std::span<const Pull> pulls) { pull_within(layer, pulls); }
void pull(Xform& xform, std::span<const Pull> pulls) { pull_within(xform, pulls); }

void wake_tracked(Xform& xform, std::span<const Track> tracks) {
  if (xform.dormant.empty()) return;
  const std::vector<std::string> paths = variation_paths(xform);
  auto path = paths.begin() + std::ssize(xform.variations);
  // Namesakes wake together, since paths count them.
  std::set<std::string> names;
  for (const Variation& variation : xform.dormant) {
    if (std::ranges::count(tracks, *path++, &Track::path) > 0) names.insert(staged_name(variation));
  }
  for (Variation& variation : std::exchange(xform.dormant, {})) {
    const bool wakes = names.contains(staged_name(variation));
    if (wakes && variation.stage == Stage::regular) keep_passing_through(xform);
    (wakes ? xform.variations : xform.dormant).push_back(std::move(variation));
  }
}

void keep_samples(Camera& camera, double at_rest) {
  camera.scale *= std::exp2(std::exchange(camera.zoom, at_rest) - at_rest);
}

void keep_dense(std::vector<Layer>& layers, std::span<const double> at_rest) {
  if (std::ranges::any_of(layers, [](const Layer& layer) { return layer.density != 0; })) return;
  for (std::size_t i = 0; i < layers.size(); ++i) {
    layers[i].density = at_rest[i];
    layers[i].weight = 0;
  }
}

Flame posed_at(Flame flame, double frame) {
  const std::vector<Track> tracks = std::exchange(flame.tracks, {});
  std::ranges::copy_if(tracks, std::back_inserter(flame.tracks), follows_turns);
  const std::vector<Pull> pulls = pulls_of(tracks, at_frame(frame, flame.fps));
  if (pulls.empty()) return flame;
  std::vector<std::vector<double>> weights;
  std::vector<double> densities;
  for (const Layer& layer : flame.layers) {
    densities.push_back(layer.density);
    weights.emplace_back();
    for (const Xform& xform : layer.xforms) weights.back().push_back(xform.weight);
  }
  const double zoom = flame.camera.zoom;
  wake_tracked(flame, pulls);
  pull(flame, pulls);
  keep_samples(flame.camera, zoom);
  keep_dense(flame.layers, densities);
  // The chaos game needs some weight too.
  for (std::size_t l = 0; l < flame.layers.size(); ++l) {
    Layer& layer = flame.layers[l];
    if (std::ranges::any_of(layer.xforms, [](const Xform& xform) { return xform.weight != 0; })) continue;
    layer.weight = 0;
    for (std::size_t i = 0; i < layer.xforms.size(); ++i) layer.xforms[i].weight = weights[l][i];
  }
  return flame;
}

Flame posed(Flame flame) {
  const double frame = std::max(flame.frame, 0.0);
  return posed_at(std::move(flame), frame);
}

bool is_stray(const Flame& flame, const Track& track) {
  return address_of(track.path).owner != Address::Owner::flame &&
         tracked_in(const_cast<Flame&>(flame), track.path).index() == 0;
}

void drop_stray_tracks(Flame& flame) {
  std::erase_if(flame.tracks, [&](const Track& track) { return is_stray(flame, track); });
}

}  // namespace flambeau
