#pragma once

#include <optional>
#include <string_view>

namespace flambeau::studio {

/// A file of the folder `page`, which is built in.
std::optional<std::string_view> page_file(std::string_view name);

}  // namespace flambeau::studio
