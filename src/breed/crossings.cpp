#include <algorithm>
#include <array>

#include "breed/changes.hpp"
#include "breed/parts.hpp"
#include "flambeau/animation.hpp"

namespace flambeau::breed {
namespace {

void perhaps_take_looks(Flame& child, Layer& layer, const Layer& other, Dice& dice) {
  if (dice.chance(0.5)) layer.palette = other.palette;
  if (!dice.chance(0.5)) return;
  while (!layer.finals.empty()) remove_last_final(child, layer);
  layer.finals = other.finals;
}

/// Makes `xform` draw what it did, moved by `pose`.
void relocate(Xform& xform, const Pose& pose) {
  xform.affine =
      composed(xform.affine, composed(posed({1 / pose.scale, -pose.turns}), posed({.x = -pose.x, .y = -pose.y})));
  xform.post = composed(posed(pose), xform.post);
}

/// Every xform of both, with the mate somewhere about the first parent. Orbits mostly stay among one
/// parent's xforms, or the two would blur each other to a haze.
void unite(Flame& child, const Breeding& b) {
  Layer& layer = b.dice.pick(child.layers);
  const Layer& other = b.dice.pick(b.mate->layers);
  const std::size_t own = layer.xforms.size(), all = own + other.xforms.size();
  const double balance = total_weight(layer) / total_weight(other);
  const double leave = b.dice.scale(0.02, 0.4), come_back = b.dice.scale(0.02, 0.4);
  for (Xform& xform : layer.xforms) {
    xform.xaos.resize(own, 1);
    xform.xaos.resize(all, leave);
  }
  const double reach = b.dice.chance(0.4) ? 0 : 1.2;
  const Pose place{b.dice.scale(0.25, 1.5), b.dice.unit(), b.dice.around(reach), b.dice.around(reach)};
  for (Xform xform : other.xforms) {
    relocate(xform, place);
    xform.weight *= balance;
    xform.xaos.resize(other.xforms.size(), 1);
    xform.xaos.insert(xform.xaos.begin(), own, come_back);
    layer.xforms.push_back(std::move(xform));
  }
  perhaps_take_looks(child, layer, other, b.dice);
}

/// A frame of the transition from one to the other.
void blend(Flame& child, const Breeding& b) {
  Layer& layer = b.dice.pick(child.layers);
  std::vector<Flame> keys{{.time = 0, .layers = {layer}}, {.time = 1, .layers = {b.dice.pick(b.mate->layers)}}};
  for (Flame& key : keys) key.layers.front().density = 1;
  Layer between = Animation::keyframes(keys).at(b.dice.between(0.1, 0.9)).layers.front();
  between.weight = layer.weight;
  between.density = layer.density;
  layer = std::move(between);
}

/// Some xforms keep their weight and colour, and take the shape of one of the mate's.
void alternate(Flame& child, const Breeding& b) {
  Layer& layer = b.dice.pick(child.layers);
  const Layer& other = b.dice.pick(b.mate->layers);
  const std::size_t count = layer.xforms.size(), taken = b.dice.below(count);
  const std::size_t kept = (taken + 1 + b.dice.below(std::max<std::size_t>(count - 1, 1))) % count;
  for (std::size_t i = 0; i < count; ++i) {
    if (i != taken && (i == kept || b.dice.chance(0.65))) continue;
    const Xform& given = b.dice.pick(other.xforms);
    layer.xforms[i].affine = given.affine;
    // Two parents have few plain recombinations, so a batch of those would repeat itself.
    const Affine joint = any_affine(0.4, 1.1, 0.3, b.dice);
    layer.xforms[i].post = composed(layer.xforms[i].post, composed(joint, given.post));
    for (const auto member : {&Xform::yz_affine, &Xform::zx_affine, &Xform::yz_post, &Xform::zx_post})
      layer.xforms[i].*member = given.*member;
    layer.xforms[i].field = given.field;
    layer.xforms[i].variations = given.variations;
  }
  perhaps_take_looks(child, layer, other, b.dice);
}

}  // namespace

std::span<const Method> crossings() {
  static constexpr std::array<Method, 3> methods{
      {{"union", 2, unite}, {"interpolate", 1, blend}, {"alternate", 2, alternate}}};
  return methods;
}

}  // namespace flambeau::breed
