#include "format/strangers.hpp"

#include "format/text.hpp"
#include "format/unsupported.hpp"
#include "format/variation_names.hpp"

namespace flambeau::format {
namespace {

constexpr std::size_t longest_name = 200;

/// The attribute whose name, with an underscore, begins `name`; the longest if there are several.
const Attribute* owner_of(std::string_view name, const Attributes& attributes) {
  for (std::size_t end = name.rfind('_'); end != std::string_view::npos; end = name.rfind('_')) {
    name = name.substr(0, end);
    if (const Attribute* owner = attributes.peek(name)) return owner;
  }
  return nullptr;
}

/// Parameters that ours lack, with a value at which that makes no difference.
bool is_harmless(std::string_view name, double value) {
  return name == "elliptic_mode" || (name == "lozi_c" && value == 1);
}

}  // namespace

void note_strangers(const Attributes& attributes, Reading& reading) {
  for (const Attribute* attribute : attributes.rest()) {
    const std::optional<double> value = to_number(trim(attribute->value));
    if (!value || *value == 0) continue;
    const std::string name = lower_case(attribute->name.substr(0, longest_name));
    const std::string shown = without_instance(attribute->name.substr(0, longest_name));
    if (is_xform_setting(name) || name.ends_with("_fx_priority") || is_parameter_name(without_instance(name))) continue;
    if (reading.formulas.has_parameter(name)) continue;
    const Attribute* owner = owner_of(name, attributes);
    const bool owner_known = owner != nullptr && reading.formulas.find(lower_case(owner->name), reading.dialect);
    // In `blur="1" blur_zoom="1"` the second is a variation if it has parameters. An animated parameter has a curve.
    const bool has_parameters = attributes.has_prefix(name + "_") && attributes.peek(name + "_point_count") == nullptr;
    if (owner == nullptr || (owner_known && has_parameters)) {
      reading.unknown.push_back({shown, attribute->line});
      reading.variations.insert(shown);
    } else if (owner_known && to_number(trim(owner->value)) != 0 && !is_harmless(lower_case(shown), *value)) {
      reading.unsupported.insert(shown);
    }
  }
}

void take_orphans(Attributes& attributes, const std::vector<Variation>& kept, const Reading& reading) {
  std::set<std::string> kept_names;
  for (const Variation& variation : kept) kept_names.insert(lower_case(staged_name(variation)));
  for (const Attribute* attribute : attributes.rest()) {
    // A parameter that nothing read could be mistaken for one that is written.
    const std::string plain = without_instance(lower_case(attribute->name));
    const bool is_ours = is_parameter_name(plain) || reading.formulas.has_parameter(plain) ||
                         plain.find("_flambeau_") != std::string::npos;
    if (is_ours || (plain.ends_with("_fx_priority") &&
                    owner_of(lower_case(attribute->name.substr(0, longest_name)), attributes) == nullptr)) {
      attributes.take({lower_case(attribute->name)});
      continue;
    }
    for (const Attribute* owner = attribute; owner != nullptr;) {
      const std::string name = lower_case(owner->name.substr(0, longest_name));
      if (const std::optional<NamedVariation> named = reading.formulas.find(name, reading.dialect)) {
        // No other program has a use for what a formula lacks.
        if (!kept_names.contains(name) || !named->formula.empty()) attributes.take({lower_case(attribute->name)});
        break;
      }
      // An unknown variation keeps all that is its own.
      if (reading.variations.contains(without_instance(owner->name))) break;
      owner = owner_of(name, attributes);
    }
  }
}

}  // namespace flambeau::format
