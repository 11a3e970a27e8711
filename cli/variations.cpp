#include "flambeau/variations.hpp"

#include <fmt/core.h>

#include <memory>

#include "command.hpp"
#include "console.hpp"
#include "json.hpp"

namespace flambeau::cli {
namespace {

int run_variations(bool json) {
  const std::vector<VariationInfo> list = list_variations();
  if (json) {
    print(variations_json(list));
    return 0;
  }
  for (const VariationInfo& variation : list) {
    std::string defaults;
    for (const ParameterInfo& parameter : variation.parameters) {
      defaults += fmt::format("{}{}={:g}", defaults.empty() ? " [" : " ", parameter.name, parameter.default_value);
    }
    print(fmt::format("{:20} {}{}{}\n", variation.name, variation.description, defaults, defaults.empty() ? "" : "]"));
  }
  return 0;
}

}  // namespace

Command variations_command() {
  const auto json = std::make_shared<bool>(false);
  return {"variations",
          "List the variations, with their parameters",
          {json_flag(*json)},
          "  flambeau variations\n"
          "  flambeau variations --json",
          [json] { return run_variations(*json); }};
}

}  // namespace flambeau::cli
