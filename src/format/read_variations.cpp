#include "format/read_variations.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <map>

#include "flame/limits.hpp"
#include "flame/stages.hpp"
#include "format/hex.hpp"
#include "format/jwildfire_names.hpp"
#include "format/parameter_values.hpp"
#include "format/text.hpp"
#include "format/variation_names.hpp"
#include "variations/formula/definition.hpp"
#include "variations/formula/weight.hpp"
#include "variations/jwildfire.hpp"
#include "variations/validate.hpp"

namespace flambeau::format {
namespace {

/// A variation's weight in the file.
struct Mention {
  std::string name;  ///< In lower case.
  NamedVariation named;
  double weight = 0;
  bool runs = true;
};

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
  std::erase_if(weights, [](const Attribute& weight) { return number_of(weight) == 0; });
  return weights;
}

/// Two plug-ins are called mobius; the parameters tell which is meant.
std::optional<NamedVariation> identify(const std::string& name, const Attributes& attributes, const Reading& reading) {
  const std::optional<NamedVariation> named = reading.formulas.find(name, reading.dialect);
  const bool strip =
      name == "mobius" && (attributes.peek("mobius_radius") != nullptr || attributes.peek("mobius_width") != nullptr ||
                           attributes.has_prefix("mobius_rect_") || attributes.has_prefix("mobius_rotate_"));
  return strip && named->formula.empty() ? find_variation("mobius_strip", reading.dialect) : named;
}

std::vector<Mention> find_mentions(Attributes& attributes, Reading& reading) {
  const Dialect& dialect = reading.dialect;
  const std::vector<Attribute> numbered = weights_by_number(attributes);
  std::vector<const Attribute*> candidates = attributes.rest();
  for (const Attribute& attribute : numbered) {
    if (attributes.peek(attribute.name) == nullptr) candidates.push_back(&attribute);
  }
  std::vector<Mention> mentions;
  for (const Attribute* attribute : candidates) {
    const std::string name = lower_case(attribute->name);
    const std::optional<NamedVariation> named = identify(name, attributes, reading);
    if (!named) continue;
    attributes.take({name});
    const double weight = number_of(*attribute);
    const bool runs = weight != 0 || (dialect.jwildfire && jwildfire::has_weight_curve(attributes, name)) ||
                      (dialect.exact && attributes.number({name + "_flambeau_dormant"}, 0) == 0) ||
                      (dialect.jwildfire && named->formula.empty() &&
                       jwildfire::acts_without_weight(
                           {.name = named->definition->name, .stage = named->stage, .flavor = Flavor::jwildfire}));
    if (runs) reading.variations.insert(without_instance(attribute->name));
    validate_formula_bytes(reading.formula_bytes += named->formula.size());
    mentions.push_back({name, *named, weight, runs});
    if (mentions.size() > std::size_t{4} * limits::variations) {
      throw Fault(attribute->line, fmt::format("the xform has more than {} variations", limits::variations));
    }
  }
  return mentions;
}

std::optional<double> take_parameter(const Mention& mention, const Variation& variation, const std::string& parameter,
                                     Attributes& attributes, const Dialect& dialect) {
  const auto take = [&](const std::string& spelling) -> std::optional<double> {
    // A bare `power` or `x` is a variation of its own, and `weight` or `color` the xform's.
    if (attributes.peek(spelling) == nullptr || attributes.is_reserved(spelling)) return std::nullopt;
    return attributes.number({spelling}, 0);
  };
  if (dialect.jwildfire && variation.formula.empty()) {
    const std::optional<std::string> theirs = jwildfire::name_of(variation, parameter);
    if (!theirs) return std::nullopt;
    if (const std::optional<double> value = take(mention.name + "_" + lower_case(*theirs))) return value;
  }
  const std::optional<double> usual = take(mention.name + "_" + lower_case(parameter));
  if (usual || dialect.exact || !mention.named.formula.empty()) return usual;
  for (const std::string& spelling : parameter_spellings(mention.name, mention.named, parameter)) {
    if (const std::optional<double> value = take(spelling)) return value;
  }
  return std::nullopt;
}

Bytes bytes_of_hex(const Attribute& attribute) {
  std::optional<Bytes> bytes = from_hex(attribute.value);
  if (!bytes) throw Fault(attribute.line, fmt::format("{} must be pairs of hex digits", attribute.name));
  return *std::move(bytes);
}

/// With only the parameters that the file gives.
Variation read_as_given(const Mention& mention, Attributes& attributes, const Reading& reading) {
  Variation variation{mention.named.definition->name, mention.weight, {}, mention.named.stage, reading.flavor};
  variation.formula = mention.named.formula;
  attributes.read({mention.name + "_flambeau_flavor"}, variation.flavor, words::flavors);
  attributes.read({mention.name + "_flambeau_added"}, variation.added);
  const auto definition = formula::definition_of(variation);
  for (const variations::Parameter& parameter : definition->parameters) {
    const std::optional<double> value = take_parameter(mention, variation, parameter.name, attributes, reading.dialect);
    if (value) variation.parameters[parameter.name] = *value;
  }
  for (const variations::Resource& resource : definition->resources) {
    const std::string name = mention.name + "_" + lower_case(resource.name);
    if (const Attribute* hex = attributes.take({name})) {
      variation.resources[resource.name] = bytes_of_hex(*hex);
    } else if (attributes.is_taken(name) && resource.name.substr(1) == "formula") {
      // In JWildfire an empty xformula, yformula or zformula is 0, not the default.
      variation.resources[resource.name] = {'0'};
    }
  }
  return variation;
}

/// Gives it the parameters that the file leaves out.
void complete(Variation& variation, const Reading& reading) {
  if (reading.dialect.exact || !variation.formula.empty()) return;
  const auto definition = formula::definition_of(variation);
  for (const variations::Parameter& parameter : definition->parameters) {
    if (parameter.name == variations::jwildfire::preserve_z) {
      if (reading.depth == Reading::Depth::kept) variation.parameters[parameter.name] = 1;
    } else if (parameter.name != variations::jwildfire::post_form) {
      variation.parameters.try_emplace(parameter.name, default_parameter(reading.flavor, *definition, parameter));
    }
  }
}

/// What runs for one mention: usually one variation.
std::vector<Variation> read_variation(const Mention& mention, Attributes& attributes, const Reading& reading) {
  const Dialect& dialect = reading.dialect;
  Variation variation = read_as_given(mention, attributes, reading);
  const bool is_builtin = variation.formula.empty();
  if (is_builtin) infer_parameters(attributes, variation);
  for (auto& [name, value] : variation.parameters)
    value = value_from_file(formula::builtin_name(variation), name, value, dialect);
  complete(variation, reading);
  const Attribute* priority = attributes.take({mention.name + "_fx_priority"});
  if (priority != nullptr) return jwildfire::with_priority(whole_number(*priority, number_of(*priority)), variation);
  return dialect.jwildfire ? jwildfire::with_priority(std::nullopt, variation) : std::vector{variation};
}

Mention mention_of(const Variation& variation, const Reading& reading) {
  const std::string name = lower_case(reading.formulas.attribute_of(variation, reading.dialect));
  if (!variation.formula.empty()) return {name, reading.formulas.find(name, reading.dialect).value()};
  return {name, {&variations::Catalog::builtin().at(variation.name), variation.stage}};
}

/// Whether Apophysis takes it for a sign that the xform was made in 3D.
bool keeps_depth(const Variation& variation) {
  static const std::vector<std::string_view> names = split_words(
      "blur3d bubble bwraps crop cylinder falloff2 flatten hemisphere julia3d julia3dz linear3d post_crop "
      "post_falloff2 post_rotate_x post_rotate_y pre_crop pre_falloff2 pre_rotate_x pre_rotate_y pre_ztranslate zblur "
      "zcone ztranslate");
  if (!variation.formula.empty()) return formula::custom_of(variation)->sets_depth;
  const std::string name = lower_case(staged_name(variation));
  if (name == "curl3d") return variation.parameters.contains("cz") && variation.parameters.at("cz") != 0;
  return std::ranges::find(names, name) != names.end();
}

}  // namespace

void read_variations(Attributes& attributes, Reading& reading, Xform& xform) {
  const std::vector<Mention> mentions = find_mentions(attributes, reading);
  attributes.reserve_taken();
  std::vector<Variation>& found = xform.variations;
  for (const Mention& mention : mentions) {
    const std::size_t earlier = found.size();
    std::ranges::move(read_variation(mention, attributes, reading),
                      std::back_inserter(mention.runs ? found : xform.dormant));
    if (reading.dialect.jwildfire) reading.curves.read_variations(attributes, mention.name, found, earlier);
  }
  if (reading.dialect.exact) return;

  if (reading.depth == Reading::Depth::flatten_2d_xforms && std::ranges::none_of(found, keeps_depth)) {
    found.push_back({.name = "flatten", .flavor = reading.flavor});
  }
  if (!reading.dialect.passes_through && passes_through(found))
    complete(found.emplace_back(Variation{.weight = 0, .flavor = reading.flavor}), reading);
  // flatten discards the depth gathered so far, so the programs that imply it put it at the end of its stage.
  const auto place = [&](const Variation& v) {
    return std::pair(v.stage, formula::builtin_name(v) == "flatten" && !reading.dialect.jwildfire);
  };
  // A pair's place among the pre and the post variations counts too.
  if (!reading.dialect.jwildfire || std::ranges::none_of(found, variations::jwildfire::runs_both_halves))
    std::ranges::stable_sort(found, {}, place);
  if (reading.dialect.jwildfire) {
    jwildfire::read_field_names(xform);
  } else {
    forget_superseded(xform);
  }
}

std::vector<Variation> read_amounts(Attributes& attributes, const Xform& moved, Reading& reading) {
  const std::vector<Mention> mentions = find_mentions(attributes, reading);
  attributes.reserve_taken();
  std::vector<Variation> found;
  found.reserve(mentions.size());
  for (const Mention& mention : mentions) found.push_back(read_as_given(mention, attributes, reading));
  for (const auto* list : {&moved.variations, &moved.dormant}) {
    for (const Variation& variation : *list) {
      if (std::ranges::count(found, staged_name(variation), staged_name) > 0) continue;
      Variation amounts = read_as_given(mention_of(variation, reading), attributes, reading);
      if (amounts.parameters.empty()) continue;
      validate_formula_bytes(reading.formula_bytes += amounts.formula.size());
      found.push_back(std::move(amounts));
    }
  }
  return found;
}

void add_moved(Attributes& attributes, const std::vector<Variation>& amounts, Xform& xform, const Reading& reading) {
  std::map<std::string, std::ptrdiff_t> uses;
  for (const Variation& amount : amounts) {
    const std::string name = staged_name(amount);
    const std::ptrdiff_t earlier = uses[name]++, running = std::ranges::count(xform.variations, name, staged_name);
    if (amount.weight == 0 || earlier < running) continue;
    const Mention mention = mention_of(amount, reading);
    // One that would change a still even so stays dormant, unless the xform has parameters for it.
    const bool runs =
        !reading.dialect.exact && amount.stage == Stage::regular &&
        (formula::fades_with_weight(amount, true) || !read_as_given(mention, attributes, reading).parameters.empty());
    if (!runs && earlier < running + std::ranges::count(xform.dormant, name, staged_name)) continue;
    if (runs) keep_passing_through(xform);
    std::ranges::move(read_variation(mention, attributes, reading),
                      std::back_inserter(runs ? xform.variations : xform.dormant));
    if (runs) forget_superseded(xform);
  }
}

void forget_superseded(Xform& xform) {
  std::erase_if(xform.dormant, [&](const Variation& dormant) {
    return std::ranges::count(xform.variations, staged_name(dormant), staged_name) > 0;
  });
}

}  // namespace flambeau::format
