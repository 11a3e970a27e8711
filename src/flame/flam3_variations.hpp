#pragma once

// What flam3 has fixed about its own variations. Names are in lower case.

#include <optional>
#include <span>
#include <string_view>

namespace flambeau {

/// In the order that numbers them.
std::span<const std::string_view> numbered_variations();
bool is_numbered(std::string_view name);
/// Whether other programs have added this parameter to one of them.
bool flam3_lacks(std::string_view variation, std::string_view parameter);
/// Nothing if flam3 lacks the variation or gives it no parameters of this kind.
std::optional<double> flam3_default(std::string_view variation, std::string_view parameter);

}  // namespace flambeau
