#include "flambeau/file.hpp"

#include <fmt/format.h>

#include <array>

#include "flame/visit.hpp"
#include "format/chaotica.hpp"
#include "format/disk.hpp"
#include "format/embedded.hpp"
#include "format/read_flame.hpp"
#include "format/stray_markup.hpp"
#include "format/text.hpp"
#include "format/variation_names.hpp"

namespace flambeau {
namespace {

using namespace format;

constexpr std::size_t most_flames = 100'000;
/// A few bytes can ask for a thousand xforms or a long palette, so the size of the file is no bound.
constexpr std::size_t most_memory = std::size_t{2} << 30U;

std::size_t memory_of(const Flame& flame) {
  std::size_t bytes = 0;
  for (const Layer& layer : flame.layers) {
    bytes += layer.palette.colors.size() * sizeof(Color);
    for (const auto* list : {&layer.xforms, &layer.finals}) {
      for (const Xform& xform : *list) {
        bytes += sizeof(Xform) + 4 * sizeof(Variation) * xform.variations.size();
        bytes += sizeof(Oscillation) * xform.motions.size();
      }
    }
  }
  for_each_variation(flame, [&](const Variation& variation) { bytes += variation.formula.size(); });
  return bytes;
}

void refuse_unknown(const Reading& reading) {
  if (reading.unknown.empty() || reading.options.ignore_unknown) return;
  const UnknownVariation& first = reading.unknown.front();
  throw Fault(first.line, fmt::format("unknown variation {}; the nearest known one is \"{}\"", in_quotes(first.name),
                                      nearest_variation(first.name)));
}

Entry read_entry(Element& element, std::optional<Fault> fault, const std::string& source, Reading reading) {
  Flame flame{.name = std::string(element.value("name")), .width = 0, .height = 0};
  try {
    at_line(element.line, [&] {
      if (element.name.empty()) return;
      if (element.name == "ifs") {
        read_flame(flame_from_chaotica(element, reading.unsupported), flame, reading);
      } else {
        lift_from_stray_markup(element);
        read_flame(element, flame, reading);
      }
      refuse_unknown(reading);
      if (reading.options.adjust) reading.options.adjust(flame);
      flame.validate();
    });
  } catch (const Fault& found) {
    if (!fault) fault = found;
  }
  for (const UnknownVariation& unknown : reading.unknown) reading.unsupported.insert(unknown.name);
  Entry entry{flame.name,
              std::string(reading.dialect.name),
              element.line,
              flame.width,
              flame.height,
              {reading.variations.begin(), reading.variations.end()},
              {reading.unsupported.begin(), reading.unsupported.end()}};
  if (fault) {
    entry.error = fmt::format("{}:{}: {}", source, fault->line(), fault->what());
  } else {
    entry.flame = std::move(flame);
  }
  return entry;
}

std::vector<Entry> read_entries(std::string_view content, const std::string& source, const Dialect* chosen,
                                const ReadOptions& options) {
  if (content.empty()) throw Error("the file is empty");
  if (content.size() > largest_file) throw Error(fmt::format("it is larger than {} MiB", largest_file >> 20U));
  const std::optional<std::string> embedded = embedded_flame(content);

  constexpr auto roots = std::to_array<std::string_view>({"flame", "jwf-flame", "ifs"});
  constexpr auto members = std::to_array<std::string_view>({"xform", "finalxform", "iterator"});
  NumberedPalettes numbered_palettes;
  std::vector<Entry> entries;
  std::size_t memory = 0;
  scan_xml(
      decode_text(embedded ? *embedded : content), roots,
      [&](Element& element, const std::optional<Fault>& fault) {
        if (entries.size() == most_flames) throw Error(fmt::format("there are more than {} flames", most_flames));
        const Dialect& dialect = chosen != nullptr ? *chosen : detect_dialect(element);
        const Entry& entry =
            entries.emplace_back(read_entry(element, fault, source, {dialect, options, numbered_palettes}));
        if (entry.flame) memory += memory_of(*entry.flame);
        if (memory > most_memory)
          throw Error(fmt::format("its flames need more than {} MiB of memory", most_memory >> 20U));
      },
      members);
  if (entries.empty()) throw Error("there is no <flame> in it");
  return entries;
}

}  // namespace

std::vector<Entry> parse(std::string_view content, const std::string& source, const ReadOptions& options) {
  const Dialect* chosen = options.dialect.empty() ? nullptr : &dialect_named(options.dialect);
  check_formulas(options);
  try {
    return read_entries(content, source, chosen, options);
  } catch (const Error& error) {
    throw Error(fmt::format("{}: {}", source, error.what()));
  }
}

std::vector<Entry> load(const std::filesystem::path& path, const ReadOptions& options) {
  return parse(read_bytes(path), path.string(), options);
}

}  // namespace flambeau
