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

void drop_weightless(Xform& xform) {
  xform.dormant = {};
  std::erase_if(xform.variations, [](const Variation& v) { return v.weight == 0; });
  // Otherwise pre variations would pass the point on, which they never do in flam3.
  if (!xform.variations.empty() && std::ranges::count(xform.variations, Stage::regular, &Variation::stage) == 0) {
    xform.variations.push_back({.weight = 0, .flavor = Flavor::flam3});
  }
}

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
        // A motion may give a variation weight.
        const std::string own =
            fmt::format("{}.{}.", list == &layer.xforms ? "xforms" : "finals", &xform - list->data());
        const auto moves_it = [&](const Track& track) { return track.path.starts_with(own); };
        if (std::ranges::none_of(flame.tracks, moves_it)) drop_weightless(xform);
      }
    }
  }
}

}  // namespace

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
  element_ = std::move(xml::read(written.xml, "flame", "a flame's history").front());

  std::erase_if(element_.children,
                [](const xml::Node& child) { return child.name == "color" || child.name == "palette"; });
  set("version", fmt::format("FLAM3-{}", version));
  for (xml::Node& xform : xforms()) {
    if (xform.name == "finalxform") xform.remove("animate");
    const std::string opacity = xform.value("opacity");
    xform.remove("opacity");
    xform.set("opacity", opacity);
  }
}

std::span<xml::Node> Markup::xforms() {
  const auto is_xform = [](const xml::Node& child) { return child.name.ends_with("xform"); };
  const auto first = std::ranges::find_if(element_.children, is_xform);
  return {first, std::find_if_not(first, element_.children.end(), is_xform)};
}

std::vector<double> Markup::numbers(std::string_view name) const { return numbers_in(element_.value(name)); }

void Markup::hold_still() {
  for (xml::Node& xform : xforms()) xform.children.clear();
}

void Markup::forget_history() {
  std::erase_if(element_.children, [](const xml::Node& child) { return child.name == "edit"; });
}

std::vector<double> numbers_in(const std::string& text) {
  std::vector<double> numbers;
  char* rest = nullptr;
  for (const char* next = text.c_str();; next = rest) {
    const double value = std::strtod(next, &rest);
    if (rest == next) return numbers;
    numbers.push_back(value);
  }
}

}  // namespace flambeau::cli::flam3
