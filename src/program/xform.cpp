#include "program/xform.hpp"

#include "flame/stages.hpp"
#include "variations/formula/definition.hpp"

namespace flambeau::program {
namespace {

using namespace variations;

Call::Coefficients uniforms(const Affine& m) {
  return {uniform(m.a), uniform(m.b), uniform(m.c), uniform(m.d), uniform(m.e), uniform(m.f)};
}

Point transform(const Call::Coefficients& m, const Point& p) {
  const Real x = m.a * p.x + m.e;
  const Real y = m.b * p.x + m.f;
  return {m.c * p.y + x, m.d * p.y + y, p.z};
}

std::vector<Real> parameter_values(const Definition& definition, const Variation& variation) {
  std::vector<Real> values;
  for (const Parameter& parameter : definition.parameters) {
    const auto given = variation.parameters.find(parameter.name);
    if (given == variation.parameters.end()) {
      values.push_back(uniform(parameter.default_value));
    } else {
      values.push_back(
          uniform(formula::takes_any_parameter(variation) ? given->second : parameter.admit(given->second)));
    }
  }
  return values;
}

std::vector<std::span<const std::uint8_t>> resource_values(const Definition& definition, const Variation& variation) {
  std::vector<std::span<const std::uint8_t>> values;
  for (const Resource& resource : definition.resources) {
    const auto given = variation.resources.find(resource.name);
    values.emplace_back(given == variation.resources.end() || given->second.empty() ? resource.default_value
                                                                                    : given->second);
  }
  return values;
}

}  // namespace

ColoredPoint apply(const Xform& xform, const ColoredPoint& point, Memory& memory, bool with_post) {
  const Call::Coefficients affine = uniforms(xform.affine);
  const Real blended = uniform(1 - xform.color_speed) * point.color + uniform(xform.color_speed * xform.color);
  Real color = blended;
  Point p = transform(affine, point.position);
  Point before_sum;
  Point previous;
  Mark mark = point.mark;

  for (const Stage stage : {Stage::pre, Stage::regular, Stage::post}) {
    const bool summed = stage == Stage::regular && !passes_through(xform.variations);
    Point sum;
    Point& entry = stage == Stage::post ? before_sum : p;
    for (const Variation& variation : xform.variations) {
      if (variation.stage != stage) continue;
      const auto definition = formula::definition_of(variation);
      Point& target = summed ? sum : p;
      const auto resources = resource_values(*definition, variation);
      Call call{p.x,    p.y,
                p.z,    uniform(variation.weight),
                stage,  variation.flavor,
                affine, target,
                color,  memory,
                entry,  previous,
                mark,   resources};
      const Result result = definition->formula(call, parameter_values(*definition, variation));
      mark = call.mark;
      previous = {result.x, result.y, result.z.value_or(0)};
      if (summed || definition->adds_to_point || variation.added) {
        target = {target.x + result.x, target.y + result.y, target.z + result.z.value_or(0)};
      } else {
        target = {result.x, result.y, result.z.value_or(call.z)};
      }
    }
    before_sum = p;
    if (summed) p = sum;
  }
  if (with_post) p = transform(uniforms(xform.post), p);

  if (color.value.kind != blended.value.kind || color.value.id != blended.value.id) {
    color = lerp(blended, color, uniform(xform.direct_color));
    color = select(is_nan(color), 0, color);
  }
  if (xform.rgb_share > 0)
    mark.paint({uniform(xform.rgb.r), uniform(xform.rgb.g), uniform(xform.rgb.b)}, uniform(xform.rgb_share));
  return {p, color, mark};
}

}  // namespace flambeau::program
