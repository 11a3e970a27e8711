// What the page makes its controls from.

#include "flambeau/formula.hpp"
#include "studio/workshop.hpp"

namespace flambeau::studio {
namespace {

Json json_of_info(const VariationInfo& info) {
  Json parameters = Json::array();
  for (const ParameterInfo& p : info.parameters) {
    parameters.push_back({{"name", p.name},
                          {"usual", p.default_value},
                          {"minimum", p.minimum},
                          {"maximum", p.maximum},
                          {"integer", p.integer}});
  }
  Json resources = Json::array();
  for (const auto& [name, text] : info.resources) resources.push_back({{"name", name}, {"usual", text}});
  return {{"name", info.name},
          {"description", info.description},
          {"family", info.family},
          {"parameters", parameters},
          {"resources", resources}};
}

}  // namespace

void add_schema_routes(Routes& routes, Workshop& shop) {
  for (const VariationInfo& info : list_variations()) shop.start["variations"].push_back(json_of_info(info));
  shop.start["schema"] = json_of_settings();
  shop.start["blank"] = shop.images.json_of(blank_flame());
  shop.start["blank_track"] = json_of(Track());
  routes.add("describe", [](const Json& asked) { return as_json(json_of_info(describe(variation_of(asked)))); });
}

}  // namespace flambeau::studio
