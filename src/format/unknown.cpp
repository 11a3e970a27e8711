#include "flambeau/unknown.hpp"

#include <algorithm>

#include "flame/stages.hpp"
#include "format/strangers.hpp"
#include "format/text.hpp"

namespace flambeau {

std::vector<std::string> unknown_variations(const Flame& flame, const Xform& xform) {
  using namespace format;
  // The xform's element, as it was when its variations had been taken.
  Element element;
  for (const auto& [name, value] : xform.extras.attributes) element.attributes.push_back({name, value});
  for (const Variation& variation : xform.variations) element.attributes.push_back({staged_name(variation), "1"});
  Attributes attributes(element);
  for (const Variation& variation : xform.variations) attributes.take({lower_case(staged_name(variation))});

  const ReadOptions options;
  NumberedPalettes palettes;
  Reading reading{dialect_named(flame.original.dialect.empty() ? "flambeau" : flame.original.dialect), options,
                  palettes};
  note_strangers(attributes, reading);
  std::vector<std::string> names;
  for (const UnknownVariation& unknown : reading.unknown) {
    // JWildfire's second `name#1#` has become `name-1-`, which XML allows.
    const std::string name =
        unknown.name.substr(0, unknown.name.ends_with('-') ? unknown.name.find('-') : std::string::npos);
    if (std::ranges::count(names, name) == 0) names.push_back(name);
  }
  return names;
}

}  // namespace flambeau
