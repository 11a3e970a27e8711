#include "render/replace.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <optional>

#include "flambeau/file.hpp"
#include "format/disk.hpp"
#include "format/entries.hpp"
#include "format/text.hpp"
#include "media/stored_picture.hpp"
#include "os/destination.hpp"
#include "render/record.hpp"

namespace flambeau {
namespace {

struct Contents {
  std::optional<FileKind> kind{};  ///< None if it is not a kind that is written here.
  std::size_t flames = 0;
  media::StoredPicture picture{};
};

[[noreturn]] void refuse_to_replace(const std::filesystem::path& path, const std::string& cause) {
  throw Occupied(fmt::format("will not replace \"{}\": {}", path.string(), cause));
}

/// Whether it has only tags, comments and white space, and is no web page.
bool is_markup(std::string_view text) {
  while (!(text = format::trim(text)).empty()) {
    const std::string_view closing = text.starts_with("<!--") ? "-->" : ">";
    const std::size_t end = text.find(closing);
    if (format::lower_case(text.substr(0, 5)) == "<html") return false;
    if (text.front() != '<' || end == std::string_view::npos) return false;
    text.remove_prefix(end + closing.size());
  }
  return true;
}

/// Broken flames count too. A text that only quotes or mentions flames has their number, but no kind.
Contents flames_in(const std::filesystem::path& path, const std::string& start) {
  if (format::trim(start) == format::trim(to_xml({}).xml)) return {FileKind::flames};
  // An archive or a Chaotica world holds more than its flames.
  if (start.find('\0') != std::string::npos) return {};
  try {
    const std::string text = format::decode_text(format::read_bytes(path));
    const format::Entries entries = format::read_entries(text, path.string(), {});
    if (entries.all.front().dialect == "chaotica") return {};
    bool is_flame_file =
        std::ranges::any_of(entries.all, [](const Entry& entry) { return entry.flame || !entry.variations.empty(); });
    std::size_t read_to = 0;
    for (const format::Extent& extent : entries.extents) {
      // A flame that is never closed takes in whatever follows it.
      const std::string_view before = std::string_view(text).substr(read_to, extent.begin - read_to);
      const std::string_view own = std::string_view(text).substr(extent.begin, extent.end - extent.begin);
      is_flame_file = is_flame_file && is_markup(before) && format::trim(own).ends_with('>');
      read_to = extent.end;
    }
    is_flame_file = is_flame_file && is_markup(std::string_view(text).substr(read_to));
    return {is_flame_file ? std::optional(FileKind::flames) : std::nullopt, entries.all.size()};
  } catch (const Error&) {
    return {};
  }
}

/// Nothing if there is nothing to lose.
std::optional<Contents> contents_of(const std::filesystem::path& path, bool to_the_end = false) {
  if (os::find_destination(path).is_stream || !exists(path) || is_empty(path)) return std::nullopt;
  std::string start(4096, '\0');
  start.resize(std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start)).gcount());
  if (start.empty()) refuse_to_replace(path, "it cannot be read");
  if (std::optional<media::StoredPicture> picture = media::inspect_picture(path, to_the_end)) {
    if (!picture->has_pixels) return std::nullopt;
    return Contents{.kind = FileKind::picture, .picture = std::move(*picture)};
  }
  if (start.starts_with("P6\n")) return Contents{FileKind::picture};
  if (start.starts_with("\211FLB")) return Contents{FileKind::checkpoint};
  if (start.find("ftyp") == 4 || start.starts_with("\x1A\x45\xDF\xA3") || start.starts_with("GIF8")) {
    return Contents{FileKind::video};
  }
  if (start.starts_with("{\n  \"device\"") && start.find("\"samples_plotted\"") != std::string::npos) {
    return Contents{FileKind::statistics};
  }
  return flames_in(path, format::decode_text(start));
}

/// Throws Occupied if they are of another kind.
std::optional<Contents> contents_of(const std::filesystem::path& path, FileKind kind, bool to_the_end = false) {
  constexpr std::array names{"a picture", "a video", "flames", "a checkpoint", "statistics"};
  std::optional<Contents> contents = contents_of(path, to_the_end);
  if (!contents || contents->kind == kind) return contents;
  const char* const held = contents->kind ? names.at(static_cast<int>(*contents->kind)) : "something else";
  refuse_to_replace(path, fmt::format("it holds {}, not {}", held, names.at(static_cast<int>(kind))));
}

render::Record record_of(const std::filesystem::path& path, const Contents& contents) {
  std::optional<render::Record> record = render::Record::in(contents.picture.text);
  if (!record) refuse_to_replace(path, "it is a picture that does not say which job made it");
  return std::move(*record);
}

void check_count(const std::filesystem::path& path, std::size_t old, std::size_t flames) {
  if (old <= flames) return;
  refuse_to_replace(path,
                    fmt::format("it holds {} flame{}, and would be left with {}", old, old == 1 ? "" : "s", flames));
}

}  // namespace

void check_replaceable(const std::filesystem::path& path, FileKind kind, std::size_t flames) {
  if (const std::optional<Contents> old = contents_of(path, kind)) check_count(path, old->flames, flames);
}

void render::check_revisable(const std::filesystem::path& path, std::size_t flames) {
  const std::optional<Contents> old = contents_of(path);
  old && old->flames > 0 ? check_count(path, old->flames, flames) : check_replaceable(path, FileKind::flames, flames);
}

void check_replaceable(const std::filesystem::path& path, const PictureJob& job) {
  const std::optional<Contents> old = contents_of(path, FileKind::picture);
  if (!old) return;
  if (const std::string loss = record_of(path, *old).loss_to(job); !loss.empty()) refuse_to_replace(path, loss);
}

void check_replaceable(const std::filesystem::path& path, const std::string& key, bool may_be_bare) {
  const std::optional<Contents> old = contents_of(path, FileKind::picture);
  if (old && !old->picture.text.contains(key) && !(may_be_bare && old->picture.text.empty()))
    refuse_to_replace(path, "it is a picture that this command did not make");
}

bool same_file(const std::filesystem::path& a, const std::filesystem::path& b) {
  return !a.empty() && !b.empty() && os::same_place(a, b);
}

bool is_finished(const std::filesystem::path& path, const PictureJob& job) {
  const std::optional<Contents> old = contents_of(path, FileKind::picture, true);
  if (!old) return false;
  const std::string difference = record_of(path, *old).difference_from(render::Record(job));
  if (!difference.empty()) throw Occupied(fmt::format("\"{}\" is of another job: {}", path.string(), difference));
  return old->picture.is_whole;
}

}  // namespace flambeau
