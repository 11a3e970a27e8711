// Layers that a file has switched off.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iterator>

#include "flambeau/edit.hpp"
#include "flambeau/error.hpp"
#include "flambeau/file.hpp"
#include "flame/renumber.hpp"
#include "format/entries.hpp"
#include "format/text.hpp"
#include "format/track_elements.hpp"
#include "format/xml_writer.hpp"

namespace flambeau {
namespace {

using format::Element;

Element outermost(std::string_view xml, std::span<const std::string_view> names) {
  Element found;
  format::scan_xml(xml, names, [&](Element& element, const auto&) { found = std::move(element); });
  return found;
}

struct ParkedLayer {
  std::ptrdiff_t place;  ///< Among the flame's extra elements.
  Element element;
};

/// One without xforms is left out, since it has nothing to show.
std::vector<ParkedLayer> parked_in(const Flame& flame) {
  std::vector<ParkedLayer> all;
  for (std::ptrdiff_t place = 0; const std::string& xml : flame.extras.elements) {
    Element element = xml.starts_with("<layer") ? outermost(xml, std::array{std::string_view("layer")}) : Element();
    if (std::ranges::count(element.children, "xform", &Element::name) > 0) all.push_back({place, std::move(element)});
    ++place;
  }
  return all;
}

/// The flame's own text with only this layer, so that the layer is read as its neighbours were.
Flame read_alone(const Flame& flame, Element layer) {
  std::erase_if(layer.attributes, [](const auto& each) { return format::lower_case(each.name) == "visible"; });
  Element around = outermost(flame.original.text, format::flame_roots);
  if (around.name.empty()) around.name = around.spelling = "flame";
  std::erase_if(around.children, [](const Element& child) {
    return child.name == "layer" || format::is_part_of_flame(child.name) || format::is_track_element(child.name);
  });
  around.children.push_back(std::move(layer));
  Entry entry = parse(format::to_lines(around, true), "the hidden layer").front();
  if (!entry.flame) throw Error(entry.error);
  return std::move(*entry.flame);
}

}  // namespace

std::vector<std::string> parked_layers(const Flame& flame) {
  std::vector<std::string> names;
  for (const ParkedLayer& layer : parked_in(flame)) {
    const std::string_view name = layer.element.value("name");
    names.emplace_back(name.empty() ? layer.element.value("layer_name") : name);
  }
  return names;
}

std::size_t unpark_layer(Flame& flame, std::size_t parked) {
  const std::vector<ParkedLayer> all = parked_in(flame);
  if (parked >= all.size())
    throw Error(fmt::format("there is no parked layer {}: the flame has {}, counted from 0", parked, all.size()));
  Flame alone = read_alone(flame, all[parked].element);
  const std::size_t added = add_layer(flame, alone.layers.front());
  readdress_tracks(alone.tracks, [&](const Address& at) {
    return std::vector<Address>(at.owner >= Address::Owner::layer ? 1 : 0, {at.owner, added, at.index, at.rest});
  });
  std::ranges::move(alone.tracks, std::back_inserter(flame.tracks));
  flame.extras.elements.erase(flame.extras.elements.begin() + all[parked].place);
  return added;
}

}  // namespace flambeau
