#include <algorithm>
#include <array>

#include "flambeau/output.hpp"
#include "flambeau/revise.hpp"
#include "format/disk.hpp"
#include "format/text.hpp"
#include "os/destination.hpp"
#include "render/replace.hpp"

namespace flambeau {
namespace {

/// What the file holds, if any of the flames was read from it; otherwise nothing.
std::string original_of(std::span<const Flame> flames, const std::filesystem::path& path) {
  if (os::find_destination(path).is_stream || !exists(path) || file_size(path) > format::largest_file) return "";
  const std::string content = format::read_bytes(path), text = format::decode_text(content);
  const auto is_in_it = [&](const Flame& flame) {
    return !flame.original.text.empty() && text.find(flame.original.text) != std::string::npos;
  };
  return std::ranges::any_of(flames, is_in_it) ? content : "";
}

}  // namespace

SavedFlames save(std::span<const Flame> flames, const std::filesystem::path& path, const FlameSaveOptions& options) {
  const std::string original = options.dialect.empty() ? original_of(flames, path) : "";
  SavedFlames saved{path, std::vector<std::vector<std::string>>(flames.size())};
  std::string content;
  std::size_t count = flames.size();
  if (original.empty()) {
    Document document = to_xml(flames, options.dialect);
    content = std::move(document.xml);
    saved.lost = std::move(document.lost);
  } else {
    Revision revision = revise(original, flames);
    if (!revision.stays_native && !options.force && !was_saved_beside(path)) saved.path = name_beside(path);
    content = std::move(revision.content);
    count = parse(content, path.string()).size();
  }
  if (!options.force) {
    original.empty() ? check_replaceable(path, FileKind::flames, count) : render::check_revisable(saved.path, count);
  }
  write_file(saved.path, std::array{std::string_view(content)});
  return saved;
}

}  // namespace flambeau
