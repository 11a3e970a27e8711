#include "animate/stand_in.hpp"

#include <algorithm>

#include "variations/formula/definition.hpp"

namespace flambeau::animate {
namespace {

/// Variations that can stand for the identity, after this affine.
struct Disguise {
  std::vector<Variation> variations;
  Affine affine{};
};

const std::vector<Disguise>& disguises() {
  static const std::vector<Disguise> all{
      {{{"rectangles", 1, {{"x", 0}, {"y", 0}}},
        {"rings2", 1, {{"val", 0}}},
        {"fan2", 1, {{"x", 0}, {"y", 0}}},
        {"blob", 1, {{"low", 1}, {"high", 1}, {"waves", 1}}},
        {"perspective", 1, {{"angle", 0}}},
        {"curl", 1, {{"c1", 0}, {"c2", 0}}},
        {"super_shape", 1, {{"n1", 2}, {"n2", 2}, {"n3", 2}, {"rnd", 0}, {"holes", 0}}}}},
      // These two exchange x and y.
      {{{"fan"}, {"rings"}}, {0, 1, 1, 0}}};
  return all;
}

const Variation* used_by(std::span<const Xform* const> xforms, std::string_view name) {
  for (const Xform* xform : xforms) {
    for (const Variation& variation : xform->variations) {
      if (formula::builtin_name(variation) == name && variation.stage == Stage::regular && variation.weight > 0)
        return &variation;
    }
  }
  return nullptr;
}

/// These leave holes and dark wedges when they are added to a positive linear.
bool needs_negative_linear(std::span<const Xform* const> neighbours) {
  const auto is_used = [&](const char* name) { return used_by(neighbours, name) != nullptr; };
  return std::ranges::any_of(
      std::array{"spherical", "ngon", "julian", "juliascope", "polar", "wedge_sph", "wedge_julia"}, is_used);
}

/// Equal shares of those that the neighbours use.
std::vector<Variation> shared_with(std::span<const Xform* const> neighbours, const Disguise& disguise) {
  std::vector<Variation> shared;
  for (const Variation& variation : disguise.variations) {
    const Variation* theirs = used_by(neighbours, variation.name);
    if (theirs == nullptr) continue;
    shared.push_back(variation);
    shared.back().flavor = theirs->flavor;
  }
  for (Variation& variation : shared) variation.weight = 1 / static_cast<double>(shared.size());
  return shared;
}

}  // namespace

Xform stand_in(std::span<const Xform* const> neighbours, std::size_t index, bool is_final, Interpolation::Affines way) {
  Xform xform{.weight = is_final ? 1.0 : 0.0,
              .variations = {Variation{}},
              .color = static_cast<double>(index % 2),
              .color_speed = is_final ? 0 : 0.5,
              .animate = !is_final};
  for (const Xform* neighbour : neighbours) {
    if (!neighbour->variations.empty()) xform.variations.front().flavor = neighbour->variations.front().flavor;
  }
  if (way == Interpolation::Affines::old || way == Interpolation::Affines::older) return xform;
  if (way == Interpolation::Affines::log && needs_negative_linear(neighbours)) {
    xform.variations.front().weight = -1;
    xform.affine = {.a = -1, .d = -1};
    return xform;
  }
  for (const Disguise& disguise : disguises()) {
    std::vector<Variation> shared = shared_with(neighbours, disguise);
    if (shared.empty()) continue;
    xform.variations = std::move(shared);
    xform.affine = disguise.affine;
    break;
  }
  return xform;
}

}  // namespace flambeau::animate
