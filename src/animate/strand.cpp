#include "animate/strand.hpp"

#include <algorithm>

#include "animate/affine.hpp"
#include "animate/blend.hpp"
#include "variations/formula/definition.hpp"
#include "variations/posing.hpp"

namespace flambeau::animate {
namespace {

using Keys = std::array<const Xform*, most_keys>;

void blend_affines(const Strand& strand, const Keys& keys, const Mixture& mixture, bool by_axes,
                   std::optional<Phase> phase, Xform& result) {
  Affines affines;
  for (std::size_t key = 0; key < mixture.count; ++key) {
    const Xform& xform = *keys[key];
    affines[key] = xform.affine;
    if (phase && (by_axes || !strand.poses[key].is_stand_in)) {
      const double turns = phase->turns + (key == 0 ? phase->lead : 0);
      if (xform.animate) affines[key] = turned(affines[key], turns);
      if (xform.circles) affines[key] = circled(affines[key], turns);
    }
  }
  std::optional<Winding> winding;
  if (phase && mixture.count == 2 && keys[0]->animate != keys[1]->animate) {
    winding = winding_between(keys[0]->affine, keys[1]->affine, keys[0]->animate);
  }
  result.affine = by_axes ? blend_axes(affines, mixture, winding) : blend_coefficients(affines, mixture);
  for (const auto member : other_affines) {
    for (std::size_t key = 0; key < mixture.count; ++key) affines[key] = keys[key]->*member;
    result.*member = by_axes ? blend_axes(affines, mixture) : blend_coefficients(affines, mixture);
  }
}

/// A key's fixed colour counts by its share, so one that has none does not darken another's.
void blend_fixed_colors(const Keys& keys, const Mixture& mixture, Xform& result) {
  const double share = mixture.of([&](std::size_t key) { return keys[key]->rgb_share; });
  if (share <= 0 || mixture.is_settled([&](std::size_t key) { return keys[key]->rgb; })) return;
  for (const auto channel : {&Color::r, &Color::g, &Color::b}) {
    const double light = mixture.of([&](std::size_t key) { return keys[key]->rgb_share * (keys[key]->rgb.*channel); });
    result.rgb.*channel = std::clamp(light / share, 0.0, 1.0);
  }
}

/// flam3's own variations are defined for fractions too. A preset stays that of the nearest key.
double stepped(const Variation& variation, const std::string& name, double value) {
  using Kind = variations::Parameter::Kind;
  const auto definition = formula::definition_of(variation);
  if (formula::takes_any_parameter(variation) && !definition->origin) return value;
  for (const variations::Parameter& parameter : definition->parameters) {
    const bool is_whole = parameter.kind == Kind::integer || parameter.kind == Kind::nonzero_integer;
    if (is_whole && parameter.name == name)
      return parameter.is_preset ? variation.parameters.at(name) : parameter.admit(value);
  }
  return value;
}

/// `variation` comes in as the nearest key has it.
void blend_variation(const Keys& keys, std::size_t index, const Mixture& mixture, Variation& variation) {
  variation.weight = mixture.of([&](std::size_t key) { return keys[key]->variations[index].weight; });
  for (auto& parameter : variation.parameters) {
    const double value = mixture.of([&](std::size_t key) {
      const auto& theirs = keys[key]->variations[index].parameters;
      const auto found = theirs.find(parameter.first);
      return found == theirs.end() ? parameter.second : found->second;
    });
    if (value != parameter.second) parameter.second = stepped(variation, parameter.first, value);
  }
}

}  // namespace

Xform blend(const Strand& strand, const Mixture& mixture, const Mixture& even, Interpolation::Affines way,
            std::optional<Phase> phase, const Instants& now) {
  std::array<Xform, most_keys> moved;
  Keys keys{};
  // Between keys, tracks turn the blended affine. Otherwise the short way from key to key would change sides and jump.
  std::vector<Pull> turns;
  const auto waits = [&](const Pull& each) { return mixture.count > 1 && each.track->action == Track::Action::turn; };
  for (std::size_t key = 0; key < mixture.count; ++key) {
    const Pose& pose = strand.poses[key];
    keys[key] = pose.cues.empty() ? &pose.xform : &(moved[key] = pose.xform);
    for (const Cues& cues : pose.cues) {
      std::vector<Pull> pulls = pulls_of(cues.tracks, now[cues.key]);
      for (const Pull& each : pulls) {
        if (waits(each)) turns.push_back({each.track, mixture.shares[key] * each.value});
      }
      std::erase_if(pulls, waits);
      pull(moved[key], pulls);
    }
  }
  Xform result = *keys[mixture.nearest];
  blend_settings([&](std::size_t key) -> const Xform& { return *keys[key]; }, mixture, result);
  if (mixture.count > 1) {
    // A track takes it past 0 or 1 only in a loop.
    const auto at_rest = [&](std::size_t key) { return strand.poses[key].xform.color_speed; };
    result.color_speed = mixture.limit(result.color_speed, at_rest, 0, 1);
  }
  blend_fixed_colors(keys, mixture, result);
  result.animate = mixture.of([&](std::size_t key) -> double { return keys[key]->animate; }) != 0;
  for (std::size_t i = 0; i < result.variations.size(); ++i) blend_variation(keys, i, mixture, result.variations[i]);
  blend_affines(strand, keys, mixture, way == Interpolation::Affines::log, phase, result);
  pull(result, turns);
  for (std::size_t i = 0; i < result.xaos.size(); ++i)
    result.xaos[i] = std::max(even.of([&](std::size_t key) { return keys[key]->xaos[i]; }), 0.0);
  return result;
}

}  // namespace flambeau::animate
