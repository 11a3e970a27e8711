#pragma once

// The values of one flame, by their paths.

#include <array>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "flambeau/settings.hpp"

namespace flambeau::format {

struct PathValue {
  SettingInfo info;
  /// Throws an Error, and changes nothing, unless the text is a value that it may have. Valid while the flame is.
  std::function<void(std::string_view)> set;
  std::vector<std::string> aliases{};  ///< Other paths to it.
  bool is_listed = true;
};

/// A layer's lists of xforms, by their names in paths.
inline auto xform_lists(Layer& layer) {
  return std::array{std::pair("xforms", &layer.xforms), std::pair("finals", &layer.finals),
                    std::pair("backdrops", &layer.backdrops)};
}

/// The first layer's xforms, finals, backdrops and palette have no `layers.0`. Given a path `within`, parts of the
/// flame that it does not lead into are left out.
std::vector<PathValue> values_of(Flame& flame, std::string_view within = "");

/// Describes the value at a path. As `set` does, this adds the lamp, the material or the variation that it needs, and
/// a variation then has no weight.
SettingInfo reach(Flame& flame, std::string_view path);

}  // namespace flambeau::format
