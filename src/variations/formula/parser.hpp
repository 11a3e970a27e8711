#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "variations/catalog.hpp"
#include "variations/formula/functions.hpp"

namespace flambeau::formula {

/// A formula's own names hide these, so more can be added.
inline constexpr auto input_names = std::to_array<std::string_view>({"x", "y", "z", "r", "theta", "weight", "color"});

struct Step {
  enum class Kind : std::uint8_t { constant, input, parameter, operation };

  Kind kind = Kind::constant;
  double number = 0;      ///< Of a constant.
  std::size_t index = 0;  ///< Of an input or a parameter.
  const Function* function = nullptr;
  std::array<std::size_t, Function::most_arguments> operands{};  ///< Earlier steps.
};

/// A formula without its names and branches: both sides of an `if` are computed, and a selection follows.
struct Script {
  std::string description{};
  std::vector<variations::Parameter> parameters{};
  std::vector<Step> steps{};
  std::size_t x = 0, y = 0;  ///< The steps that are returned.
  std::optional<std::size_t> z{}, color{};
};

/// Throws a Mistake.
Script parse_script(std::string_view text);

}  // namespace flambeau::formula
