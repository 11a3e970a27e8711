#include "format/extras.hpp"

#include "format/xml_writer.hpp"

namespace flambeau::format {

Extras collect_extras(const Element& element, const Attributes& attributes) {
  Extras extras;
  for (const Attribute* attribute : attributes.rest()) {
    if (is_writable_name(attribute->name)) extras.attributes.emplace_back(attribute->name, attribute->value);
  }
  for (const Element& child : element.children) {
    if (!is_part_of_flame(child.name) && child.name != "layer") extras.elements.push_back(to_text(child));
  }
  return extras;
}

}  // namespace flambeau::format
