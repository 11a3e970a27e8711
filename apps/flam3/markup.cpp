#include "markup.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "environment.hpp"
#include "flambeau/error.hpp"
#include "flambeau/file.hpp"

namespace flambeau::cli::flam3 {
namespace {

constexpr std::size_t palette_size = 256;

/// flam3 forgets the attributes that it does not know, and scripts count on a child not having its parent's `id`.
void drop_strangers(Flame& flame) {
  std::string passes = "1";
  for (const auto& [name, value] : flame.extras.attributes) {
    if (name == "passes" || name == "batches") passes = value;
  }
  flame.original = {};
  flame.extras.attributes = {{"passes", passes}};
  std::erase_if(flame.extras.elements, [](const std::string& element) { return !element.starts_with("<edit"); });
  for (Layer& layer : flame.layers) {
    for (auto* list : {&layer.xforms, &layer.finals}) {
      for (Xform& xform : *list) {
        xform.name.clear();
        xform.extras = {};
        xform.dormant = {};
        for (Oscillation& motion : xform.motions) motion.extras = {};
        drop_weightless(xform);
      }
    }
  }
}

}  // namespace

void drop_weightless(Xform& xform) {
  if (!xform.motions.empty()) return;
  std::erase_if(xform.variations, [](const Variation& v) { return v.weight == 0; });
  // Otherwise pre variations would pass the point on, which they never do in flam3.
  if (!xform.variations.empty() && std::ranges::count(xform.variations, Stage::regular, &Variation::stage) == 0) {
    xform.variations.push_back({.weight = 0, .flavor = Flavor::flam3});
  }
}

Markup::Markup(Flame flame) {
  drop_strangers(flame);
  std::vector<Color>& own = flame.layers.front().palette.colors;
  // A black palette is quick to write, and is thrown away.
  if (own.size() == palette_size) colors_ = std::exchange(own, std::vector<Color>(palette_size));
  Document written = to_xml({&flame, 1}, "flam3");
  if (colors_.empty()) {
    const Entry entry = parse(written.xml, "a resampled palette").front();
    if (!entry.flame) throw Error(entry.error);
    colors_ = entry.flame->layers.front().palette.colors;
  }
  lost_ = std::move(written.lost.front());
  document_ = parse_xml(written.xml, "a flame's history");

  pugi::xml_node root = element();
  while (root.remove_child("color") || root.remove_child("palette")) continue;
  set("version", fmt::format("FLAM3-{}", version));
  for (pugi::xml_node xform : xforms_of(root)) {
    if (xform.name() == std::string_view("finalxform")) xform.remove_attribute("animate");
    const std::string opacity = xform.attribute("opacity").value();
    xform.remove_attribute("opacity");
    set_attribute(xform, "opacity", opacity);
  }
}

void Markup::hold_still() {
  for (pugi::xml_node xform : xforms_of(element())) xform.remove_children();
}

void Markup::forget_history() {
  while (element().remove_child("edit")) continue;
}

void Markup::set_attribute(pugi::xml_node node, const char* name, const std::string& value) {
  pugi::xml_attribute attribute = node.attribute(name);
  (attribute ? attribute : node.append_attribute(name)).set_value(value.c_str());
}

std::vector<double> Markup::numbers_in(pugi::xml_attribute attribute) {
  std::vector<double> numbers;
  char* rest = nullptr;
  for (const char* next = attribute.value();; next = rest) {
    const double value = std::strtod(next, &rest);
    if (rest == next) return numbers;
    numbers.push_back(value);
  }
}

pugi::xml_document parse_xml(std::string_view xml, std::string_view what) {
  pugi::xml_document document;
  const pugi::xml_parse_result result =
      document.load_buffer(xml.data(), xml.size(), pugi::parse_default | pugi::parse_trim_pcdata);
  if (!result) throw Error(fmt::format("{} is not well-formed XML: {}", what, result.description()));
  return document;
}

std::vector<pugi::xml_node> xforms_of(pugi::xml_node flame) {
  std::vector<pugi::xml_node> xforms;
  for (const pugi::xml_node child : flame.children()) {
    if (std::string_view(child.name()).ends_with("xform")) xforms.push_back(child);
  }
  return xforms;
}

}  // namespace flambeau::cli::flam3
