#include "flambeau/file.hpp"

#include <fmt/core.h>

#include <array>

#include "format/disk.hpp"
#include "format/read_flame.hpp"
#include "format/text.hpp"
#include "format/variation_names.hpp"

namespace flambeau {
namespace {

using namespace format;

Entry read_entry(const Element& element, const std::optional<Fault>& broken, const std::string& source,
                 NumberedPalettes& numbered_palettes) {
  Reading reading{detect_dialect(element), numbered_palettes};
  Entry entry{.dialect = std::string(reading.dialect.name), .line = element.line};
  Flame flame;
  std::optional<Fault> fault;
  try {
    at_line(element.line, [&] {
      read_flame(element, flame, reading);
      if (!reading.unknown.empty()) {
        const UnknownVariation& first = reading.unknown.front();
        throw Fault(first.line, fmt::format("unknown variation {}; the nearest known one is \"{}\"",
                                            in_quotes(first.name), nearest_variation(first.name)));
      }
      flame.validate();
    });
  } catch (const Fault& found) {
    fault = found;
  }
  if (broken) fault = broken;
  for (const UnknownVariation& unknown : reading.unknown) reading.unsupported.insert(unknown.name);
  entry.name = flame.name;
  entry.width = flame.width;
  entry.height = flame.height;
  entry.variations.assign(reading.variations.begin(), reading.variations.end());
  entry.unsupported.assign(reading.unsupported.begin(), reading.unsupported.end());
  if (fault) {
    entry.error = fmt::format("{}:{}: {}", source, fault->line(), fault->what());
  } else {
    entry.flame = std::move(flame);
  }
  return entry;
}

}  // namespace

std::vector<Entry> parse(std::string_view content, const std::string& source) {
  constexpr std::array<std::string_view, 1> roots{"flame"};
  NumberedPalettes numbered_palettes;
  std::vector<Entry> entries;
  scan_xml(decode_text(content), roots, [&](const Element& element, const std::optional<Fault>& broken) {
    entries.push_back(read_entry(element, broken, source, numbered_palettes));
  });
  if (entries.empty()) {
    throw Error(fmt::format("{}: {}", source, content.empty() ? "the file is empty" : "there is no <flame> in it"));
  }
  return entries;
}

std::vector<Entry> load(const std::filesystem::path& path) { return parse(read_bytes(path), path.string()); }

}  // namespace flambeau
