#pragma once

// Values as people type them. Where a reader of files would round or clamp, they are refused.

#include <string_view>
#include <vector>

#include "flame/schema.hpp"

namespace flambeau::format {

/// What is to go to a place like this one; for a choice, its index. An Error calls it `name`.
std::vector<double> typed_numbers(std::string_view name, std::string_view text, const schema::Description& setting,
                                  schema::Place place);
Curve typed_curve(std::string_view name, std::string_view text, Curve::Kind kind);
/// So many, with commas or spaces between them.
std::vector<double> typed_list(std::string_view name, std::string_view text, std::size_t count,
                               std::string_view demand);

}  // namespace flambeau::format
