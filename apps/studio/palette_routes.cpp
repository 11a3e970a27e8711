// Palettes.

#include "flambeau/breed.hpp"
#include "flambeau/file.hpp"
#include "studio/workshop.hpp"

namespace flambeau::studio {
namespace {

Json json_of_palettes(const std::vector<NamedPalette>& palettes) {
  Json all = Json::array();
  for (const NamedPalette& palette : palettes)
    all.push_back({{"name", palette.name}, {"colors", json_of(palette.colors)}});
  return all;
}

}  // namespace

void add_palette_routes(Routes& routes, Workshop& shop) {
  std::vector<NamedPalette> palettes;
  for (const std::string& name : palette_names()) palettes.push_back({name, named_palette(name)});
  shop.start["palettes"] = json_of_palettes(palettes);
  routes.add_upload("palettes", [](const Request& request) {
    return as_json(json_of_palettes(parse_palettes(request.body, request.name)));
  });
}

}  // namespace flambeau::studio
