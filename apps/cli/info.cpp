#include <fmt/format.h>

#include <memory>

#include "command.hpp"
#include "console.hpp"
#include "input.hpp"
#include "json.hpp"

namespace flambeau::cli {
namespace {

struct InfoSettings {
  Input input;
  bool json = false;
};

void print_field(std::string_view label, const std::vector<std::string>& items) {
  if (items.empty()) return;
  std::string list;
  for (const std::string& item : items) list += (list.empty() ? "" : ", ") + item;
  print(fmt::format("    {}: {}\n", label, printable(list)));
}

int run_info(const InfoSettings& settings) {
  const std::vector<Entry> entries = settings.input.read();
  if (settings.json) {
    print(flames_json(entries));
    return 0;
  }
  for (std::size_t index = 0; index < entries.size(); ++index) {
    const Entry& entry = entries[index];
    print(fmt::format("{}: {} ({}, {}x{})\n", index, entry.name.empty() ? "unnamed" : printable(entry.name),
                      entry.dialect, entry.width, entry.height));
    print_field("variations", entry.variations);
    print_field("unsupported", entry.unsupported);
    if (!entry.flame) print_field("error", {entry.error});
  }
  return 0;
}

}  // namespace

Command info_command() {
  const auto settings = std::make_shared<InfoSettings>();
  return {"info", "List the flames of a file", settings->input.with_options({json_flag(settings->json)}),
          "  flambeau info pack.flame\n"
          "  flambeau info pack.flame --json",
          [settings] { return run_info(*settings); }};
}

}  // namespace flambeau::cli
