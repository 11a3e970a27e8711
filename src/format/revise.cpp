#include "flambeau/revise.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <map>
#include <set>

#include "flambeau/error.hpp"
#include "format/disk.hpp"
#include "format/embedded.hpp"
#include "format/entries.hpp"
#include "format/file_bytes.hpp"
#include "format/image_elements.hpp"
#include "format/rewrite.hpp"
#include "format/text.hpp"

namespace flambeau {
namespace {

constexpr std::string_view beside_mark = "-edited";

using namespace format;

/// A flame of the file that was read, and its bytes.
struct Slot {
  const Entry* entry;
  std::string_view text;
  Extent bytes;
  bool is_claimed = false;
};

constexpr std::size_t nowhere = std::numeric_limits<std::size_t>::max();

/// For each flame, the place that it was read from. Of equal texts each is taken in turn, and then the last again.
std::vector<std::size_t> claim_places(std::span<const Flame> flames, std::vector<Slot>& places) {
  std::map<std::string_view, std::vector<std::size_t>> by_text;
  for (std::size_t i = places.size(); i-- > 0;) by_text[places[i].text].push_back(i);
  std::vector<std::size_t> claims;
  for (const Flame& flame : flames) {
    const auto found = by_text.find(flame.original.text);
    claims.push_back(found == by_text.end() ? nowhere : found->second.back());
    if (found == by_text.end()) continue;
    places[claims.back()].is_claimed = true;
    if (found->second.size() > 1) found->second.pop_back();
  }
  return claims;
}

/// Whether a program other than ours wrote it.
bool is_foreign(std::string_view flame) {
  const std::string_view tag = flame.substr(0, flame.find('>'));
  const std::size_t version = tag.find(" version=\"");
  if (version == std::string_view::npos) return true;
  return tag.substr(version, tag.find('"', version + 10) - version).find("Flambeau") == std::string_view::npos;
}

/// A flame that cannot be read has no place, and stays as it is; unless it was read with options that made it whole.
std::vector<Slot> places_in(std::string_view text, const Entries& entries, const FileBytes& file,
                            std::span<const Flame> flames) {
  std::set<std::string_view> originals;
  for (const Flame& flame : flames) originals.insert(flame.original.text);
  std::vector<Slot> places;
  for (std::size_t i = 0; i < entries.all.size(); ++i) {
    const Extent extent = entries.extents[i];
    const std::string_view own = text.substr(extent.begin, extent.end - extent.begin);
    if (entries.all[i].flame || (!own.empty() && originals.contains(own)))
      places.push_back({&entries.all[i], own, file.locate(extent)});
  }
  return places;
}

class Reviser {
 public:
  Reviser(std::string_view content, const FileBytes& file, std::vector<Slot> places)
      : content_(content), file_(file), places_(std::move(places)) {}

  Revision run(std::span<const Flame> flames, bool needs_root) {
    const std::vector<std::size_t> claims = claim_places(flames, places_);
    for (std::size_t i = 0; i < flames.size(); ++i) {
      const bool is_ahead = claims[i] != nowhere && claims[i] >= next_;
      // One that was saved before is no longer as its original, and has a place that no flame claims.
      const bool fills = !is_ahead && next_ < places_.size() && !places_[next_].is_claimed;
      const Slot* own = claims[i] != nowhere ? &places_[claims[i]] : fills ? &places_[next_] : nullptr;
      if (is_ahead || fills) {
        copy_up_to(is_ahead ? claims[i] : next_);
        pass_place();
      } else if (i == 0) {
        copy_up_to(0);
      }
      if (i == 0 && needs_root) add("<flames>\n");
      if (i > 0 && !is_ahead && !fills) add("\n");
      write(flames[i], own);
      if (i == 0 && !is_ahead && !fills) add("\n");
    }
    if (needs_root) add("\n</flames>");
    copy_up_to(places_.size());
    return std::move(revision_);
  }

 private:
  void add(std::string_view xml) { revision_.content += file_.encode(xml); }
  void pass_place() { copied_ = places_[next_++].bytes.end; }

  /// All but the places before that one, whose flames have been deleted or moved.
  void copy_up_to(std::size_t place) {
    for (;; pass_place()) {
      const std::size_t end = next_ < places_.size() ? places_[next_].bytes.begin : content_.size();
      revision_.content += content_.substr(copied_, end - copied_);
      copied_ = end;
      if (next_ == place) return;
    }
  }

  void write(const Flame& flame, const Slot* place) {
    if (place != nullptr && place->entry->flame &&
        place->entry->flame == without_linked_images(flame, *place->entry->flame)) {
      revision_.content += content_.substr(place->bytes.begin, place->bytes.end - place->bytes.begin);
      return;
    }
    const std::optional<std::string> rewritten = rewrite_original(flame);
    const std::string xml = rewritten ? *rewritten : write_losslessly(flame);
    if (!rewritten) {
      // One that was saved before could be any of the flames that are no longer claimed.
      const std::string dialect = parse(xml, "", {.ignore_unknown = true}).front().dialect;
      for (const Slot& other : places_) {
        const bool may_be_its = place != nullptr && place->is_claimed ? &other == place : !other.is_claimed;
        if (may_be_its && is_foreign(other.text) && other.entry->dialect != dialect) revision_.stays_native = false;
      }
    }
    add(trim(xml));
  }

  std::string_view content_;
  const FileBytes& file_;
  std::vector<Slot> places_;
  std::size_t next_ = 0;    ///< The first place that has not been passed.
  std::size_t copied_ = 0;  ///< Bytes of the content that are done with.
  Revision revision_;
};

}  // namespace

Revision revise(std::string_view content, std::span<const Flame> flames, bool ignore_unknown) {
  if (flames.empty()) throw Error("there is no flame");
  for (const Flame& flame : flames) flame.validate();
  const auto anew = [&] { return Revision{to_xml(flames).xml, false}; };
  if (embedded_flame(content)) return anew();
  const std::string text = decode_text(content);
  const Entries entries = read_entries(text, "", {.ignore_unknown = ignore_unknown});
  const FileBytes file(content, text);
  const std::vector<Slot> places = places_in(text, entries, file, flames);
  if (places.empty() || places.front().entry->dialect == "chaotica") return anew();

  const bool is_bare = text.find("</", entries.extents.back().end) == std::string::npos;
  Revision revision =
      Reviser(content, file, places).run(flames, is_bare && entries.all.size() == 1 && flames.size() > 1);
  // What surrounds a flame may be damaged in a way that would take a new neighbour with it.
  const std::vector<Entry> result = parse(revision.content, "", {.ignore_unknown = true});
  const bool is_whole =
      result.size() == flames.size() + entries.all.size() - places.size() &&
      std::ranges::count_if(result, [](const Entry& entry) { return entry.flame.has_value(); }) >= std::ssize(flames);
  return is_whole ? revision : anew();
}

bool was_saved_beside(const std::filesystem::path& path) {
  return path.stem().string().find(beside_mark) != std::string::npos &&
         read_bytes(path).find("version=\"Flambeau ") != std::string::npos;
}

std::filesystem::path name_beside(const std::filesystem::path& path) {
  for (int number = 1;; ++number) {
    std::filesystem::path name = path;
    name.replace_filename(fmt::format("{}{}{}{}", path.stem().string(), beside_mark,
                                      number == 1 ? "" : fmt::format("-{}", number), path.extension().string()));
    if (!exists(symlink_status(name))) return name;
  }
}

}  // namespace flambeau
