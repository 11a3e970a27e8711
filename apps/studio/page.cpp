#include "studio/page.hpp"

#include <map>

namespace flambeau::studio {

std::optional<std::string_view> page_file(std::string_view name) {
  static const std::map<std::string_view, std::string_view> files{
#include "page.inc"
  };
  const auto found = files.find(name);
  return found == files.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace flambeau::studio
