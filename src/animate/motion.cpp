#include "animate/motion.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "animate/affine.hpp"
#include "flame/schema.hpp"
#include "flame/track.hpp"

namespace flambeau::animate {
namespace {

double height_of(Oscillation::Wave wave, double cycles) {
  return wave_height(static_cast<Track::Source>(static_cast<int>(wave) + 1), cycles);
}

void add(const Oscillation& motion, double height, Xform& xform) {
  xform.weight += height * motion.weight;
  xform.color += height * motion.color;
  xform.color_speed += height * motion.color_speed;
  xform.direct_color += height * motion.direct_color;
  xform.opacity += height * motion.opacity;
  for (const auto member : coefficients) {
    xform.affine.*member += height * motion.affine.*member;
    xform.post.*member += height * motion.post.*member;
  }
  for (std::size_t i = 0; i < motion.variations.size(); ++i) {
    Variation& variation = xform.variations[i];
    variation.weight += height * motion.variations[i].weight;
    for (const auto& [name, amount] : motion.variations[i].parameters) variation.parameters[name] += height * amount;
  }
}

}  // namespace

void apply_sways(const std::vector<Sway>& sways, double cycles, double share, Flame& flame) {
  std::map<std::string_view, double> changes;
  for (const Sway& sway : sways) {
    const double height = height_of(sway.wave, sway.frequency * (cycles + sway.offset));
    for (const auto& [path, amount] : sway.amounts) changes[path] += share * height * amount;
  }
  for (const auto& [path, change] : changes) {
    const field::About& about = schema::setting_named<Flame>(path.substr(0, path.find('.')))->about;
    const field::Limits limits = about.blend == field::Blend::share ? field::from(0, 1) : about.limits;
    constexpr double least_positive = 0.01;
    double& value = *schema::number_at(flame, path);
    if (change != 0)
      value = std::clamp(value + change, limits.excludes_least ? least_positive : limits.least, limits.most);
  }
}

void apply_motions(Xform& xform, double phase) {
  const double color = xform.color;
  for (const Oscillation& motion : std::exchange(xform.motions, {})) {
    add(motion, height_of(motion.wave, motion.frequency * (phase + motion.offset)), xform);
  }
  xform.weight = std::max(xform.weight, 0.0);
  xform.color = std::clamp(xform.color, std::min(color, 0.0), std::max(color, 1.0));
}

}  // namespace flambeau::animate
