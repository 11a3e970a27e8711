#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "flambeau/settings.hpp"
#include "format/text.hpp"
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

struct Table {
  std::string_view title;
  /// The groups, lists or single members whose settings it has.
  std::string_view parts;
  std::string rows{};
};

/// Its list, such as `xforms`, and then its group. Those of a flame itself have only the second.
std::array<std::string, 2> parts_of(const SettingInfo& setting) {
  const std::size_t dot = setting.path.find('.');
  return {dot == std::string::npos ? "" : setting.path.substr(0, dot),
          setting.members.empty() ? setting.path : std::string(setting.members.front())};
}

std::string row_of(const SettingInfo& setting) {
  const std::string usual = to_string(setting.default_value);
  const std::string_view attribute = setting.about.attribute.substr(0, setting.about.attribute.find(' '));
  const bool is_renamed = !setting.about.path.empty() && attribute != setting.about.path;
  return fmt::format("| `{}`{} | {} | {} | {}{} |\n", setting.path,
                     setting.about.affects == Affects::developing ? " †" : "", allowed_for(setting),
                     usual.empty() ? "empty" : usual, setting.description,
                     is_renamed ? fmt::format(" In files, `{}`.", attribute) : "");
}

}  // namespace

std::string settings_tables() {
  std::vector<Table> tables{{"Frame and sampling", ""},
                            {"Camera", "camera center"},
                            {"Fog, focus and bokeh", "fog focus bokeh"},
                            {"Mirror and stereo", "mirror stereo"},
                            {"Tone", "tone tone_rule mixer curve curve_red curve_green curve_blue"},
                            {"Backdrop", "backdrop"},
                            {"Filters", "filter estimator antialias post_blur"},
                            {"Solids", "solid occlusion shadows glints depth_map"},
                            {"Lamps and materials", "lamps materials"},
                            {"Animation", "time shutter interpolation pace frame fps frame_count trail tracks"},
                            {"Layers", "layers"},
                            {"Xforms", "xforms"},
                            {"Tints", "tint"},
                            {"Weighting fields", "field"}};
  for (const SettingInfo& setting : list_settings()) {
    // One lamp stands for all.
    if (setting.path.starts_with("lamps.1.")) continue;
    const auto [list, group] = parts_of(setting);
    Table* own = tables.data();
    for (const std::string& part : {list, list.empty() || setting.members.size() > 1 ? group : list}) {
      for (Table& table : tables) own = std::ranges::count(format::split_words(table.parts), part) > 0 ? &table : own;
    }
    own->rows += row_of(setting);
  }
  std::string text;
  for (const Table& table : tables) {
    text +=
        fmt::format("\n## {}\n\n| path | value | default | meaning |\n|---|---|---|---|\n{}", table.title, table.rows);
  }
  return text;
}

}  // namespace flambeau::generate
