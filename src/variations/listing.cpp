#include <algorithm>

#include "flambeau/variations.hpp"
#include "variations/catalog.hpp"

namespace flambeau {

std::vector<VariationInfo> list_variations() {
  using Kind = variations::Parameter::Kind;
  std::vector<VariationInfo> list;
  for (const variations::Definition& definition : variations::Catalog::builtin().all()) {
    VariationInfo info{.name = definition.name, .description = definition.description, .family = definition.family};
    for (const variations::Parameter& parameter : definition.parameters) {
      const bool integer = parameter.kind == Kind::integer || parameter.kind == Kind::nonzero_integer;
      info.parameters.push_back({parameter.name, parameter.default_value, parameter.low, parameter.high, integer});
    }
    list.push_back(std::move(info));
  }
  std::sort(list.begin(), list.end(), [](const VariationInfo& a, const VariationInfo& b) {
    return variations::lower_case(a.name) < variations::lower_case(b.name);
  });
  return list;
}

}  // namespace flambeau
