#pragma once

// The names that programs have given to variations and their parameters.

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "format/dialect.hpp"
#include "variations/catalog.hpp"

namespace flambeau::format {

struct NamedVariation {
  const variations::Definition* definition = nullptr;
  Stage stage = Stage::regular;
};

/// What a file means by `lower_name`, which may be an old name and may begin with `pre_` or `post_`.
std::optional<NamedVariation> find_variation(std::string_view lower_name, const Dialect& dialect);
/// The known name that is most like `name`, with the same prefix.
std::string nearest_variation(std::string_view name);

/// The attributes that may hold a parameter of a variation that the file calls `lower_name`; the likeliest first.
std::vector<std::string> parameter_spellings(std::string_view lower_name, const NamedVariation& variation,
                                             std::string_view parameter);

/// The value of a parameter that the file leaves out, if that is not the catalog's default.
std::optional<double> implied_parameter(const Dialect& dialect, const variations::Definition& definition,
                                        const variations::Parameter& parameter);

/// flam3's variations, in the order that numbers them.
std::span<const std::string_view> numbered_variations();
std::string_view stage_prefix(Stage stage);

}  // namespace flambeau::format
