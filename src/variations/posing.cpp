#include "variations/posing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <utility>
#include <variant>

#include "flambeau/edit.hpp"
#include "flambeau/error.hpp"
#include "flame/address.hpp"
#include "flame/envelope.hpp"
#include "flame/schema.hpp"
#include "variations/formula/definition.hpp"

namespace flambeau {
namespace {

using Action = Track::Action;

struct TrackedNumber {
  schema::Place place;
  field::Limits limits{};
};

/// It may have no entry yet.
struct TrackedParameter {
  Variation* variation;
  variations::Parameter parameter;
};

using Tracked = std::variant<std::monostate, TrackedNumber, TrackedParameter, Affine*, Palette*>;

/// These shape the picture or the moments, and so must be the same for all of them.
constexpr auto untracked_paths = std::to_array<std::string_view>(
    {"width", "height", "supersample", "quality", "frame", "fps", "trail_steps", "trail_interval", "trail_decay"});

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
  if (!part.empty()) {
    double* const number = schema::part_of(place, part);
    return number == nullptr ? Tracked() : TrackedNumber{number, setting->about.limits};
  }
  if (auto* const* affine = std::get_if<Affine*>(&place)) return *affine;
  const bool is_number = std::holds_alternative<double*>(place) || std::holds_alternative<int*>(place) ||
                         std::holds_alternative<std::int64_t*>(place);
  return is_number ? TrackedNumber{place, setting->about.limits} : Tracked();
}

Tracked tracked_in_xform(Xform& xform, std::string_view path) {
  if (Tracked setting = tracked_setting(xform, path); setting.index() != 0) return setting;
  const auto [name, part] = split_at_dot(path);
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

Tracked tracked_at(Flame& flame, const Address& address) {
  const auto in_list = [&](auto& list) {
    return address.index < list.size() ? tracked_setting(list[address.index], address.rest) : Tracked();
  };
  if (address.owner == Address::Owner::flame) return tracked_setting(flame, address.rest);
  if (address.owner == Address::Owner::lamps) return in_list(flame.lamps);
  if (address.owner == Address::Owner::materials) return in_list(flame.materials);
  if (address.layer >= flame.layers.size()) return {};
  Layer& layer = flame.layers[address.layer];
  if (!address.is_in_xform()) return address.rest == "palette" ? &layer.palette : tracked_setting(layer, address.rest);
  std::vector<Xform>& xforms = list_in(layer, address.owner);
  return address.index < xforms.size() ? tracked_in_xform(xforms[address.index], address.rest) : Tracked();
}

Tracked target_of(Flame& flame, const Track& track) {
  const auto refuse = [&](std::string_view why) { return Error(fmt::format("\"{:.100}\" {}", track.path, why)); };
  if (std::ranges::count(untracked_paths, track.path) > 0) throw refuse("cannot follow a track");
  Tracked target = tracked_at(flame, address_of(track.path));
  if (target.index() == 0) throw refuse("is not the path of a number, an affine or a palette of this flame");
  const bool is_affine = std::holds_alternative<Affine*>(target), is_palette = std::holds_alternative<Palette*>(target);
  if (is_palette && track.action != Action::turn) throw refuse("takes the action turn");
  if (is_affine && track.action < Action::turn) throw refuse("takes the action turn or scale");
  if (!is_affine && !is_palette && track.action >= Action::turn) throw refuse("takes the action set, add or multiply");
  return target;
}

/// Moves one target by a track's value.
struct Mover {
  Action action;
  double value, share;

  double moved(double number) const {
    const double result = action == Action::set ? value : action == Action::add ? number + value : number * value;
    return std::isfinite(result) ? std::lerp(number, result, share) : number;
  }

  void operator()(std::monostate) const {}

  void operator()(const TrackedNumber& number) const {
    constexpr double least_positive = 1e-6, most_whole = 2e9;
    const field::Limits& limits = number.limits;
    double result = moved(schema::numbers_at(number.place).front());
    if (!std::holds_alternative<double*>(number.place))
      result = std::clamp(std::floor(result + 0.5), -most_whole, most_whole);
    if (limits.excludes_least && result <= limits.least) result = limits.least + least_positive;
    schema::put_numbers(number.place, std::array{std::clamp(result, limits.least, limits.most)});
  }

  void operator()(const TrackedParameter& tracked) const {
    NamedNumbers& parameters = tracked.variation->parameters;
    double& number = parameters.try_emplace(tracked.parameter.name, tracked.parameter.default_value).first->second;
    number = moved(number);
  }

  void operator()(Affine* affine) const {
    const double angle = share * value * std::numbers::pi / 180;
    const double c = action == Action::turn ? std::cos(angle) : std::lerp(1.0, value, share),
                 s = action == Action::turn ? std::sin(angle) : 0;
    const Affine m = *affine;
    *affine = {c * m.a + s * m.b, c * m.b - s * m.a, c * m.c + s * m.d, c * m.d - s * m.c, m.e, m.f};
  }

  /// As in JWildfire, it is back at the start one entry early.
  void operator()(Palette* palette) const {
    const std::ptrdiff_t size = std::ssize(palette->colors);
    if (size < 2) return;
    const auto shift =
        static_cast<std::ptrdiff_t>(std::fmod(std::floor(share * value + 0.5), static_cast<double>(size - 1)));
    std::vector<Color>& colors = palette->colors;
    std::rotate(colors.begin(), colors.begin() + (size - shift) % size, colors.end());
  }
};

/// The chaos game needs some weight and some density, so what has none left keeps its own and goes dark.
void keep_playable(Flame& flame, const std::vector<std::vector<double>>& weights,
                   const std::vector<double>& densities) {
  const bool is_empty = std::ranges::all_of(flame.layers, [](const Layer& layer) { return layer.density == 0; });
  for (std::size_t l = 0; l < flame.layers.size(); ++l) {
    Layer& layer = flame.layers[l];
    const bool is_stuck = std::ranges::all_of(layer.xforms, [](const Xform& xform) { return xform.weight == 0; });
    if (is_empty) layer.density = densities[l];
    if (is_empty || is_stuck) layer.weight = 0;
    for (std::size_t i = 0; is_stuck && i < layer.xforms.size(); ++i) layer.xforms[i].weight = weights[l][i];
  }
}

}  // namespace

void check_target(const Flame& flame, const Track& track) { target_of(const_cast<Flame&>(flame), track); }

std::vector<Pull> pulls_of(std::span<const Track> tracks, const Instant& now) {
  std::vector<Pull> pulls;
  for (const Track& track : tracks) {
    if (pulls.empty() || !is_addend(track, *pulls.back().track)) pulls.push_back({&track, 0});
    pulls.back().value += value_at(track, now);
  }
  return pulls;
}

Flame pulled(Flame flame, std::span<const Pull> pulls) {
  if (pulls.empty()) return flame;
  std::vector<std::vector<double>> weights;
  std::vector<double> densities;
  for (const Layer& layer : flame.layers) {
    densities.push_back(layer.density);
    weights.emplace_back();
    for (const Xform& xform : layer.xforms) weights.back().push_back(xform.weight);
  }
  double zoomed = 0;
  for (const auto& [track, value, share] : pulls) {
    const double zoom = flame.camera.zoom;
    std::visit(Mover{track->action, value, share}, target_of(flame, *track));
    if (track->clock == Track::Clock::seconds) zoomed += flame.camera.zoom - zoom;
  }
  flame.camera.zoom -= zoomed;
  flame.camera.scale *= std::exp2(zoomed);
  keep_playable(flame, weights, densities);
  return flame;
}

Flame posed_at(Flame flame, double frame) {
  const std::vector<Track> tracks = std::exchange(flame.tracks, {});
  const std::vector<Pull> pulls = pulls_of(tracks, at_frame(frame, flame.fps));
  return pulled(std::move(flame), pulls);
}

Flame posed(Flame flame) {
  const double frame = std::max(flame.frame, 0.0);
  return posed_at(std::move(flame), frame);
}

void drop_stray_tracks(Flame& flame) {
  std::erase_if(flame.tracks, [&](const Track& track) {
    const Address address = address_of(track.path);
    return address.owner != Address::Owner::flame && tracked_at(flame, address).index() == 0;
  });
}

}  // namespace flambeau
