#include "format/read_variations.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "format/text.hpp"
#include "format/variation_names.hpp"

namespace flambeau::format {
namespace {

/// Old files give weights by flam3's numbers: `var1` names one, and `var` lists all.
std::vector<Attribute> weights_by_number(Attributes& attributes) {
  const auto names = numbered_variations();
  std::vector<Attribute> weights;
  const Attribute* given = attributes.take({"var", "var1"});
  if (given == nullptr) return weights;
  if (lower_case(given->name) == "var1") {
    const int number = whole_number(*given, number_of(*given));
    if (number < 0 || number >= std::ssize(names)) {
      throw Fault(given->line, fmt::format("var1 is {}; it must be from 0 to {}", number, names.size() - 1));
    }
    return {{std::string(names[number]), "1", given->line}};
  }
  for (const double weight : numbers_of(*given, 1, names.size())) {
    weights.push_back({std::string(names[weights.size()]), fmt::format("{}", weight), given->line});
  }
  return weights;
}

/// Two plug-ins are called mobius; the parameters tell which is meant.
std::optional<NamedVariation> identify(const std::string& name, const Attributes& attributes, const Dialect& dialect) {
  const bool strip =
      name == "mobius" && (attributes.peek("mobius_radius") != nullptr || attributes.peek("mobius_width") != nullptr);
  return find_variation(strip ? "mobius_strip" : name, dialect);
}

Variation with_parameters(const std::string& name, const NamedVariation& named, double weight, Attributes& attributes,
                          const Dialect& dialect) {
  Variation variation{named.definition->name, weight, {}, named.stage, dialect.flavor};
  for (const variations::Parameter& parameter : named.definition->parameters) {
    std::optional<double> value;
    for (const std::string& spelling : parameter_spellings(name, named, parameter.name)) {
      // A bare `power` or `x` is a variation of its own, and `weight` or `color` the xform's.
      if (attributes.peek(spelling) == nullptr || attributes.is_reserved(spelling)) continue;
      value = attributes.number({spelling}, 0);
      break;
    }
    if (!value) value = implied_parameter(dialect, *named.definition, parameter);
    if (value) variation.parameters[parameter.name] = *value;
  }
  return variation;
}

/// Whether Apophysis takes it for a sign that the xform was made in 3D.
bool keeps_depth(const std::string& name, const Attributes& attributes) {
  static const std::vector<std::string_view> names = split_words(
      "blur3d bubble bwraps bwraps2 bwraps7 crop cylinder falloff2 flatten hemisphere julia3d julia3dz linear3d "
      "post_crop post_falloff2 post_rotate_x post_rotate_y pre_crop pre_falloff2 pre_rotate_x pre_rotate_y "
      "pre_ztranslate zblur zcone ztranslate");
  if (name != "curl3d") return std::ranges::find(names, name) != names.end();
  const Attribute* depth = attributes.peek("curl3d_cz");
  return depth != nullptr && number_of(*depth) != 0;
}

/// Whether `name` is a parameter of a variation that this xform does not use. Some programs write them all.
bool is_idle_parameter(const std::string& name, const Dialect& dialect) {
  for (std::size_t end = name.find('_'); end != std::string::npos; end = name.find('_', end + 1)) {
    const std::string_view owner = std::string_view(name).substr(0, end);
    const std::optional<NamedVariation> named = find_variation(owner, dialect);
    if (!named) continue;
    for (const variations::Parameter& parameter : named->definition->parameters) {
      if (lower_case(parameter.name) == name.substr(end + 1)) return true;
    }
  }
  return false;
}

/// The attribute whose name, with an underscore, begins `name`; the longest if there are several.
const Attribute* owner_of(std::string_view name, const Attributes& attributes) {
  for (std::size_t end = name.rfind('_'); end != std::string_view::npos; end = name.rfind('_')) {
    name = name.substr(0, end);
    if (const Attribute* owner = attributes.peek(name)) return owner;
  }
  return nullptr;
}

void note_strangers(const Attributes& attributes, Reading& reading) {
  constexpr std::size_t longest_name = 200;
  for (const Attribute* attribute : attributes.rest()) {
    const std::optional<double> value = to_number(trim(attribute->value));
    if (!value || *value == 0) continue;
    const std::string name = lower_case(attribute->name.substr(0, longest_name));
    if (is_idle_parameter(name, reading.dialect)) continue;
    const Attribute* owner = owner_of(name, attributes);
    const bool owner_known = owner != nullptr && find_variation(lower_case(owner->name), reading.dialect);
    if (owner == nullptr || (owner_known && attributes.has_prefix(name + "_"))) {
      reading.unknown.push_back({attribute->name, attribute->line});
      reading.variations.insert(attribute->name);
    } else if (owner_known && to_number(trim(owner->value)) != 0) {
      reading.unsupported.insert(attribute->name);
    }
  }
}

}  // namespace

std::vector<Variation> read_variations(Attributes& attributes, Reading& reading) {
  struct Found {
    std::string name;
    NamedVariation named;
    double weight;
  };
  const std::vector<Attribute> numbered = weights_by_number(attributes);
  std::vector<const Attribute*> candidates = attributes.rest();
  for (const Attribute& attribute : numbered) {
    if (attributes.peek(attribute.name) == nullptr) candidates.push_back(&attribute);
  }
  std::vector<Found> found;
  for (const Attribute* attribute : candidates) {
    const std::string name = lower_case(attribute->name);
    const std::optional<NamedVariation> named = identify(name, attributes, reading.dialect);
    if (!named) continue;
    attributes.take({name});
    const double weight = number_of(*attribute);
    if (weight == 0) continue;
    found.push_back({name, *named, weight});
    reading.variations.insert(attribute->name);
  }
  attributes.reserve_taken();

  std::vector<Variation> result;
  bool flatten = reading.flatten;
  for (const Found& one : found) {
    result.push_back(with_parameters(one.name, one.named, one.weight, attributes, reading.dialect));
    flatten = flatten && !keeps_depth(one.name, attributes);
  }
  note_strangers(attributes, reading);
  if (flatten) result.push_back({.name = "flatten", .flavor = reading.dialect.flavor});
  // flatten discards the depth gathered so far, so it ends its stage.
  std::ranges::stable_sort(result, {}, [](const Variation& v) { return std::pair(v.stage, v.name == "flatten"); });
  return result;
}

}  // namespace flambeau::format
