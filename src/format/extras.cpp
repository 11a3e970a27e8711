#include "format/extras.hpp"

#include <set>

#include "format/text.hpp"
#include "format/xml_writer.hpp"

namespace flambeau::format {

Extras collect_extras(const Element& element, const Attributes& attributes) {
  Extras extras;
  std::set<std::string> lower_names;
  for (const Attribute* attribute : attributes.rest()) {
    std::string name = xml_name(attribute->name);
    if (lower_names.insert(lower_case(name)).second) extras.attributes.emplace_back(std::move(name), attribute->value);
  }
  for (const Element& child : element.children) {
    const bool is_motion = child.name == "motion" && element.name.ends_with("xform");
    const bool is_formula = child.name == "formula" && element.name.ends_with("flame");
    if (is_part_of_flame(child.name) || child.name == "layer" || is_motion || is_formula) continue;
    extras.elements.push_back(to_text(child));
  }
  return extras;
}

}  // namespace flambeau::format
