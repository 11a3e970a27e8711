#include "format/extras.hpp"

#include <algorithm>
#include <set>

#include "format/image_elements.hpp"
#include "format/text.hpp"
#include "format/track_elements.hpp"
#include "format/xml_writer.hpp"

namespace flambeau::format {

bool is_parked(const Element& element) {
  if (element.name != "layer" && element.name != "finalxform") return false;
  const bool is_layer = element.name == "layer";
  bool is_on = true;
  Attributes(element).read({is_layer ? "visible" : "enabled"}, is_on);
  return !is_on || (is_layer && std::ranges::count(element.children, "xform", &Element::name) == 0);
}

Extras collect_extras(const Element& element, const Attributes& attributes, const Dialect& dialect) {
  Extras extras;
  std::set<std::string> lower_names;
  for (const Attribute* attribute : attributes.rest()) {
    std::string name = xml_name(attribute->name);
    if (lower_names.insert(lower_case(name)).second) extras.attributes.emplace_back(std::move(name), attribute->value);
  }
  for (const Element& child : element.children) {
    if ((child.name == image_element || is_track_element(child.name)) && element.name.ends_with("flame")) continue;
    const bool is_motion = child.name == "motion" && element.name.ends_with("xform");
    const bool is_formula = child.name == "formula" && element.name.ends_with("flame");
    const bool is_flame_motion = child.name == "flame_motion" && element.name.ends_with("flame") && dialect.has_pace();
    const bool is_lighting =
        (child.name == "lamp" || child.name == "material") && element.name == "flame" && dialect.exact;
    const bool is_read = is_lighting || is_part_of_flame(child.name) || child.name == "layer" || is_motion ||
                         is_formula || is_flame_motion;
    if (!is_read || is_parked(child)) extras.elements.push_back(to_text(child));
  }
  return extras;
}

}  // namespace flambeau::format
