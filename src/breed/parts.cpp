#include "breed/parts.hpp"

#include <numbers>

#include "flame/symmetry.hpp"

namespace flambeau::breed {

Affine composed(const Affine& outer, const Affine& inner) {
  const auto [a, b, c, d, e, f] = outer;
  return {a * inner.a + c * inner.b, b * inner.a + d * inner.b,     a * inner.c + c * inner.d,
          b * inner.c + d * inner.d, a * inner.e + c * inner.f + e, b * inner.e + d * inner.f + f};
}

Affine posed(const Pose& pose) {
  const double angle = 2 * std::numbers::pi * pose.turns;
  const double cosine = pose.scale * std::cos(angle), sine = pose.scale * std::sin(angle);
  return {cosine, sine, -sine, cosine, pose.x, pose.y};
}

void move(Affine& affine, const Pose& pose) {
  const double x = affine.e + pose.x, y = affine.f + pose.y;
  affine = composed(posed(pose), affine);
  affine.e = x;
  affine.f = y;
}

Affine any_affine(double smallest, double largest, double reach, Dice& dice) {
  return posed({dice.scale(smallest, largest), dice.unit(), dice.around(reach), dice.around(reach)});
}

Xform figure(double weight, double radius, Dice& dice) {
  Xform xform{.weight = weight};
  const auto blur = [](double amount) {
    return Variation{.name = "gaussian_blur", .weight = amount, .stage = Stage::pre};
  };
  switch (dice.below(6)) {
    case 0: xform.variations = {{"blur", radius}}; break;
    case 1: xform.variations = {blur(3), {"eyefish", radius / 1.7}}; break;
    case 2:  // A ring.
      xform.variations = {blur(1), {"julian", radius, {{"power", dice.whole(8, 24)}, {"dist", -1}}}};
      break;
    default:  // A sphere with a bright rim.
      xform.variations = {blur(dice.between(2, 4)), {"bubble", radius}};
  }
  return xform;
}

Xform any_xform(const Pool& pool, Dice& dice) {
  Xform xform{.weight = dice.scale(0.4, 1.5), .affine = any_affine(0.5, 1.3, 0.9, dice)};
  xform.variations = {pool.draw(dice.between(0.5, 1.1), dice)};
  if (dice.chance(0.35)) {
    Variation second = pool.draw({"linear", "spherical"}, dice.between(0.1, 0.5), dice);
    if (second.name != xform.variations.front().name) xform.variations.push_back(std::move(second));
  }
  xform.color = dice.unit();
  return xform;
}

Xform lens(const Pool& pool, Dice& dice) {
  return {
      .affine = any_affine(0.6, 1.3, 0.6, dice),
      .variations = {pool.draw(
          {"spherical", "spherical", "julian", "julian", "juliascope", "eyefish", "curl", "bipolar", "cpow"}, 1, dice)},
      .color_speed = 0,
      .animate = false};
}

double total_weight(const Layer& layer) {
  double total = 0;
  for (const Xform& xform : layer.xforms) total += xform.weight;
  return total;
}

int symmetry_xforms(int kind) { return kind > 0 ? kind - 1 : -kind; }

int any_symmetry(int room, Dice& dice) {
  std::vector<int> kinds{-1, -1, 2, -2, 3, 3, -3, 4, -4, 5, 5, -5, 6, -6, 7, 8};
  std::erase_if(kinds, [&](int kind) { return symmetry_xforms(kind) > room; });
  return dice.pick(kinds);
}

void add_even_symmetry(Layer& layer, int kind) {
  const std::size_t own = layer.xforms.size();
  const double total = total_weight(layer);
  add_symmetry(layer, kind);
  for (std::size_t i = own; i < layer.xforms.size(); ++i) layer.xforms[i].weight = total;
}

}  // namespace flambeau::breed
