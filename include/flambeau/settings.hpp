#pragma once

// Every value of a flame has a path, such as `brightness`, `xforms.0.weight`, `xforms.2.julian.power` or
// `layers.1.finals.0.color`. docs/settings.md lists them.

#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "flambeau/flame.hpp"

namespace flambeau {

/// A choice is its word, and so is a limit of "none".
using SettingValue = std::variant<double, bool, std::string, std::vector<double>>;

struct SettingInfo {
  std::string path{};
  /// "number", "integer", "boolean", "choice", "text", "color" (red, green, blue and any alpha) or "numbers".
  std::string type{};
  std::string description{};
  SettingValue default_value{};  ///< A new flame's.
  SettingValue value{};
  std::vector<std::string> choices{};
  field::About about{};                ///< Its declaration, with its limits and its control.
  std::vector<std::string> members{};  ///< The way to it from its flame, layer or xform, if it is declared there.
};

/// Those of a flame, its first layer and its first xform, with their defaults.
std::vector<SettingInfo> list_settings();
/// Every value of this flame.
std::vector<SettingInfo> list_settings(const Flame& flame);

/// Throws an Error if the flame has no such path.
SettingInfo describe(const Flame& flame, std::string_view path);
inline SettingValue get(const Flame& flame, std::string_view path) { return describe(flame, path).value; }

/// Changes one value: `set(flame, "gamma", "3")`. A variation that an xform lacks is added by setting its weight. An
/// unknown path or a value that no flame could have is an Error, and changes nothing. Limits on several settings
/// together are left to Flame::validate, so the order of calls does not matter.
void set(Flame& flame, std::string_view path, std::string_view value);

/// Throws the Error that `set` would for any flame, as far as that is known without one.
void check_setting(std::string_view path, std::string_view value);

/// As `set` takes it.
std::string to_string(const SettingValue& value);

}  // namespace flambeau
