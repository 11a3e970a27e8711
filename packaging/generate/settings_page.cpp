#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "flambeau/settings.hpp"
#include "generate.hpp"

namespace flambeau::generate {
namespace {

using field::Affects;

std::string allowed_for(const SettingInfo& setting) {
  if (!setting.choices.empty()) return fmt::format("`{}`", fmt::join(setting.choices, "`, `"));
  const field::Limits& limits = setting.about.limits;
  std::string text = setting.type == "color" ? "colour" : setting.type;
  if (std::isfinite(limits.least))
    text += fmt::format(" {} {:.7g}", limits.excludes_least ? "above" : "from", limits.least);
  if (std::isfinite(limits.most)) text += fmt::format(" to {:.7g}", limits.most);
  return text + (limits.allows_none ? ", or `none`" : "");
}

std::string table(std::string_view title, const std::function<bool(const SettingInfo&)>& belongs) {
  std::string text = fmt::format("\n## {}\n\n| path | value | default | meaning |\n|---|---|---|---|\n", title);
  for (const SettingInfo& setting : list_settings()) {
    if (!belongs(setting)) continue;
    const std::string usual = to_string(setting.default_value);
    const std::string_view attribute = setting.about.attribute.substr(0, setting.about.attribute.find(' '));
    const bool is_renamed = !setting.about.path.empty() && attribute != setting.about.path;
    text +=
        fmt::format("| `{}` | {} | {} | {}{} |\n", setting.path, allowed_for(setting), usual.empty() ? "empty" : usual,
                    setting.description, is_renamed ? fmt::format(" In files, `{}`.", attribute) : "");
  }
  return text;
}

}  // namespace

std::string settings_tables() {
  const auto of_flame = [](std::initializer_list<Affects> kinds) {
    return [wanted = std::vector(kinds)](const SettingInfo& setting) {
      return setting.path.find('.') == std::string::npos && std::ranges::count(wanted, setting.about.affects) > 0;
    };
  };
  const auto under = [](const char* start) {
    return [=](const SettingInfo& setting) { return setting.path.starts_with(start); };
  };
  return table("Frame and sampling", of_flame({Affects::samples, Affects::sample_count, Affects::nothing})) +
         table("Tone and filters", of_flame({Affects::developing})) +
         table("Animation", of_flame({Affects::animation})) + table("Layers", under("layers.")) +
         table("Xforms", under("xforms."));
}

}  // namespace flambeau::generate
