#include "format/entries.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "flambeau/assets.hpp"
#include "flame/visit.hpp"
#include "format/chaotica.hpp"
#include "format/inner_flame.hpp"
#include "format/read_flame.hpp"
#include "format/stray_markup.hpp"
#include "format/text.hpp"
#include "format/variation_names.hpp"
#include "format/xml_writer.hpp"
#include "variations/left_out.hpp"

namespace flambeau::format {
namespace {

constexpr std::size_t most_flames = 100'000;
/// A few bytes can ask for a thousand xforms or a long palette, so the size of the file is no bound.
constexpr std::size_t most_memory = std::size_t{2} << 30U;

std::size_t memory_of(const Flame& flame) {
  std::size_t bytes = flame.original.text.size() + flame.original.pack.size() + sizeof(Track) * flame.tracks.size();
  for (const Layer& layer : flame.layers) {
    bytes += layer.palette.colors.size() * sizeof(Color);
    for (const auto* list : {&layer.xforms, &layer.finals, &layer.backdrops}) {
      for (const Xform& xform : *list) {
        bytes += sizeof(Xform) + 4 * sizeof(Variation) * (xform.variations.size() + xform.dormant.size());
      }
    }
  }
  for_each_variation(flame, [&](const Variation& variation) {
    bytes += variation.formula.size();
    for (const auto& resource : variation.resources) bytes += resource.second.size();
  });
  for (const auto& image : flame.images) bytes += image.second.size();
  return bytes;
}

void refuse_unknown(const Reading& reading) {
  if (reading.unknown.empty() || reading.options.ignore_unknown) return;
  const UnknownVariation& first = reading.unknown.front();
  throw Fault(first.line, fmt::format("unknown variation {}{}", in_quotes(first.name),
                                      variations::about_unknown(first.name, nearest_variation(first.name))));
}

Entry read_entry(Element& element, std::optional<Fault> fault, const std::string& source, Reading reading) {
  Flame flame{.name = std::string(element.value("name")), .width = 0, .height = 0};
  try {
    at_line(element.line, [&] {
      if (element.name.empty()) return;
      if (is_chaotica(element)) {
        read_flame(flame_from_chaotica(element, reading.unsupported), flame, reading);
      } else {
        lift_from_stray_markup(element);
        read_flame(element, flame, reading);
      }
      refuse_unknown(reading);
      if (reading.options.adjust) reading.options.adjust(flame);
      flame.validate();
      check_inner_flames(flame, reading);
      if (reading.options.assets)
        std::ranges::move(load_images(flame, *reading.options.assets), std::back_inserter(reading.image_files));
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
    entry.image_files = std::move(reading.image_files);
  }
  return entry;
}

/// The comments between two flames, and the whole elements that say something, such as JWildfire's <variationSet>.
std::string asides_in(std::string_view gap, bool follows_broken) {
  constexpr int most_tries = 16;
  std::string asides;
  std::size_t from = 0, at = 0;
  for (int tries = 0; !follows_broken && tries < most_tries && (at = gap.find('<', at)) != std::string_view::npos;
       ++at) {
    if (gap.substr(at).starts_with("<!--")) at = std::min(gap.find("-->", at), gap.size());
    const std::string name = lower_case(gap.substr(at, gap.find_first_of(" \t\n/>", at) - at));
    if (name.size() < 2 || name[0] != '<' || name[1] < 'a' || name[1] > 'z') continue;
    ++tries;
    const std::size_t start = at;
    scan_xml(gap.substr(start), std::array{std::string_view(name).substr(1)},
             [&](const Element& aside, const std::optional<Fault>& fault) {
               if (aside.begin != 0 || fault || aside.attributes.empty()) return;
               asides += comments_in(gap.substr(from, start - from)) + to_lines(aside, false);
               from = start + aside.end;
               at = from - 1;
             });
  }
  return asides + comments_in(gap.substr(from));
}

/// The attributes of a <flames> that opens in `text`, each after a space.
std::string pack_in(std::string_view text) {
  std::string attributes;
  scan_xml(text, std::to_array<std::string_view>({"flames"}), [&](const Element& pack, const std::optional<Fault>&) {
    const std::string tag = to_text({.name = "_", .attributes = pack.attributes});
    attributes = tag.substr(2, tag.size() - 4);
  });
  return attributes;
}

}  // namespace

Entries read_entries(std::string_view text, const std::string& source, const ReadOptions& options, int level) {
  const Dialect* chosen = options.dialect.empty() ? nullptr : &dialect_named(options.dialect);
  NumberedPalettes numbered_palettes;
  Entries entries;
  std::size_t memory = 0, read_to = 0;
  std::string pack, comments;
  const auto add = [&](Element& element, const std::optional<Fault>& fault) {
    if (entries.all.size() == most_flames) throw Error(fmt::format("there are more than {} flames", most_flames));
    const Extent extent = entries.extents.emplace_back(Extent{element.begin, element.end});
    const std::string_view gap = text.substr(read_to, extent.begin - read_to);
    if (entries.all.empty()) pack = pack_in(gap);
    comments += asides_in(gap, !entries.all.empty() && !entries.all.back().flame);
    read_to = extent.end;

    const Dialect& writer = chosen != nullptr ? *chosen : detect_dialect(element);
    const Dialect& dialect = level == 0 || writer.exact ? writer : dialect_named("jwildfire");
    const bool is_world = is_chaotica(element);
    Entry& entry =
        entries.all.emplace_back(read_entry(element, fault, source, {dialect, options, numbered_palettes, level}));
    if (!entry.flame) return;
    const std::string_view own = is_world ? "" : text.substr(extent.begin, extent.end - extent.begin);
    entry.flame->original = {entry.dialect, std::string(own), pack, std::exchange(comments, {})};
    memory += memory_of(*entry.flame);
    if (memory > most_memory)
      throw Error(fmt::format("its flames need more than {} MiB of memory", most_memory >> 20U));
  };
  scan_xml(text, flame_roots, add, std::to_array<std::string_view>({"xform", "finalxform", "iterator"}));
  if (entries.all.empty()) throw Error("there is no <flame> in it");
  for (auto last = entries.all.rbegin(); last != entries.all.rend(); ++last) {
    if (std::optional<Flame>& flame = last->flame) {
      flame->original.after = comments + asides_in(text.substr(read_to), !entries.all.back().flame);
      break;
    }
  }
  return entries;
}

}  // namespace flambeau::format
