#include "flambeau/settings.hpp"

#include <fmt/format.h>

#include <memory>
#include <optional>

#include "command.hpp"
#include "console.hpp"
#include "flambeau/error.hpp"
#include "input.hpp"
#include "json.hpp"
#include "values.hpp"

namespace flambeau::cli {
namespace {

struct ListingSettings {
  Input input;
  std::optional<int> index;
  bool has_file = false, json = false;
};

Flame chosen_flame(const ListingSettings& settings) {
  const std::vector<Entry> entries = settings.input.read();
  const Entry& entry = entries[settings.input.range(settings.index, entries.size()).first];
  if (!entry.flame) throw Error(entry.error);
  return *entry.flame;
}

int run_settings(const ListingSettings& settings) {
  const std::vector<SettingInfo> list = settings.has_file ? list_settings(chosen_flame(settings)) : list_settings();
  if (settings.json) {
    print(settings_json(list, settings.has_file));
    return 0;
  }
  for (const SettingInfo& setting : list) {
    const std::string pair = printable(setting.path + "=" + to_string(setting.value));
    print(settings.has_file ? pair + "\n" : fmt::format("{:36} {}\n", pair, setting.description));
  }
  return 0;
}

}  // namespace

Command settings_command() {
  const auto settings = std::make_shared<ListingSettings>();
  ListingSettings& s = *settings;
  std::vector<Option> options =
      s.input.with_options({{"--index", "N", "The flame to list, counting from 0 (default: the first)",
                             [&s](Text v) { s.index = read_int(v, 0); }},
                            json_flag(s.json)});
  options.front().optional = true;
  options.front().set = [&s, set_file = options.front().set](Text v) {
    s.has_file = true;
    set_file(v);
  };
  return {"settings", "List the paths that --set takes, or those of one flame with their values", options,
          "  flambeau settings\n"
          "  flambeau settings pack.flame --index 2 --json",
          [settings] { return run_settings(*settings); }};
}

}  // namespace flambeau::cli
