// Palettes. palette.d.ts describes what travels.

#include <algorithm>
#include <cmath>

#include "flambeau/breed.hpp"
#include "flambeau/palette.hpp"
#include "studio/my_palettes.hpp"
#include "studio/workshop.hpp"

namespace flambeau::studio {
namespace {

/// Six digits a colour: thousands of palettes would be slow to send and to store as numbers.
std::string hex_of_colors(const std::vector<Color>& colors) {
  std::string hex(6 * colors.size(), '0');
  char* digit = hex.data();
  for (const Color& color : colors) {
    for (const double channel : {color.r, color.g, color.b}) {
      const long level = std::lround(255 * channel);
      *digit++ = "0123456789abcdef"[level >> 4 & 15];
      *digit++ = "0123456789abcdef"[level & 15];
    }
  }
  return hex;
}

Reply palette_list(const std::vector<NamedPalette>& palettes) {
  Json all = Json::array();
  for (const NamedPalette& each : palettes) all.push_back({{"name", each.name}, {"hex", hex_of_colors(each.colors)}});
  return as_json(all);
}

/// The newest come first.
Reply my_palette_list() {
  Json all = Json::array();
  for (const auto& [id, each] : my_palettes())
    all.push_back({{"id", id}, {"name", each.name}, {"hex", hex_of_colors(each.colors)}});
  std::reverse(all.begin(), all.end());
  return as_json(all);
}

Color color_of_json(const Json& json) { return {json.at("r"), json.at("g"), json.at("b"), json.at("a")}; }

Palette palette_of_json(const Json& json) {
  Palette palette{.mode = static_cast<Palette::Mode>(whole_of(json, "mode", 0, 1)),
                  .span = static_cast<Palette::Span>(whole_of(json, "span", 0, 2))};
  for (const Json& color : json.at("colors")) palette.colors.push_back(color_of_json(color));
  return palette;
}

std::vector<PaletteStop> stops_of_json(const Json& json) {
  std::vector<PaletteStop> stops;
  for (const Json& stop : json) {
    const auto place = [&](const char* name) {
      return stop.contains(name) ? std::optional(stop[name].get<double>()) : std::nullopt;
    };
    stops.push_back({stop.at("place"), color_of_json(stop.at("color")), place("origin"), place("next_origin")});
  }
  return stops;
}

Json json_of_stops(const std::vector<PaletteStop>& stops) {
  Json all = Json::array();
  for (const PaletteStop& stop : stops) {
    Json& json = all.emplace_back(Json{{"place", stop.place}, {"color", json_of(std::vector{stop.color})[0]}});
    if (stop.origin) json["origin"] = *stop.origin;
    if (stop.next_origin) json["next_origin"] = *stop.next_origin;
  }
  return all;
}

PaletteAdjustments adjustments_of_json(const Json& json) {
  return {.reverse = json.at("reverse"),
          .frequency = whole_of(json, "frequency", 0, most_int),
          .shift = json.at("shift"),
          .blur = json.at("blur"),
          .hue = json.at("hue"),
          .saturation = json.at("saturation"),
          .brightness = json.at("brightness"),
          .contrast = json.at("contrast")};
}

/// The stops, which are fitted if none are given; the colours that they paint; and those after any adjustments.
Reply make_palette(const Json& asked) {
  const Palette base = palette_of_json(asked.at("palette"));
  const bool has_stops = asked.contains("stops");
  const std::vector<PaletteStop> stops = has_stops ? stops_of_json(asked["stops"]) : fit_stops(base);
  const Palette painted = with_stops(base, stops);
  Json made{{"stops", json_of_stops(stops)}, {"painted", hex_of_colors(painted.colors)}};
  if (asked.contains("adjustments"))
    made["colors"] = json_of(adjusted(has_stops ? painted : base, adjustments_of_json(asked["adjustments"])).colors);
  return as_json(made);
}

}  // namespace

void add_palette_routes(Routes& routes, Workshop& shop) {
  for (const std::string& name : palette_names())
    shop.start["palettes"].push_back({{"name", name}, {"colors", json_of(named_palette(name))}});
  routes.add("flam3_palettes", [](const Json&) { return palette_list(flam3_palettes()); });
  routes.add("my_palettes", [](const Json&) { return my_palette_list(); });
  routes.add("keep_palette", [](const Json& asked) {
    keep_palette(palette_of_json(asked.at("palette")), asked.at("name"));
    return as_json({});
  });
  routes.add("remove_palette", [](const Json& asked) {
    remove_palette(asked.at("id"));
    return as_json({});
  });
  routes.add("make_palette", make_palette);
  routes.add("palette_file", [](const Json& asked) {
    const std::string type = asked.at("type"), name = asked.at("name");
    return Reply{encode_palette(palette_of_json(asked.at("palette")), type, name), "application/octet-stream"};
  });
  routes.add_upload("palettes",
                    [](const Request& request) { return palette_list(parse_palettes(request.body, request.name)); });
  routes.add_upload("picture_palette", [](const Request& request) {
    return as_json(json_of(palette_from_picture(request.body, request.name)));
  });
}

}  // namespace flambeau::studio
