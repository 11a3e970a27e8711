#include <fmt/format.h>

#include "flambeau/edit.hpp"
#include "flambeau/file.hpp"
#include "flame/images.hpp"
#include "format/adapt.hpp"
#include "format/inner_flame.hpp"
#include "format/rewrite.hpp"
#include "format/text.hpp"
#include "format/write_flame.hpp"

namespace flambeau {
namespace {

using namespace format;

const Dialect& writable_dialect(const std::string& name) {
  std::string names;
  for (const Dialect& dialect : all_dialects()) {
    if (!dialect.is_written) continue;
    if (dialect.name == lower_case(name)) return dialect;
    names += fmt::format("{}{}", names.empty() ? "" : ", ", dialect.name);
  }
  throw Error(fmt::format("the dialect {} cannot be written; these can: {}", in_quotes(name), names));
}

/// JWildfire's files hold much that a Flame has no place for, so one that goes back there is only edited.
std::string translated(const Flame& flame, const Dialect& target, std::set<std::string>& lost) {
  const bool goes_back = target.jwildfire && flame.original.dialect == target.name;
  if (std::optional<std::string> xml = goes_back ? rewrite_original(flame) : std::nullopt) return *xml;
  Flame adapted = adapt(flame, target, lost);
  if (!target.exact) unlink_inner_images(adapted);
  if (std::optional<std::string> xml = goes_back ? rewrite_original(adapted) : std::nullopt) return *xml;
  return write_flame(adapted, target);
}

}  // namespace

Document to_xml(std::span<const Flame> flames, const std::string& dialect) {
  const Dialect* target = dialect.empty() ? nullptr : &writable_dialect(dialect);
  Document document;
  for (Flame flame : flames) {
    flame.validate();
    drop_stray_tracks(flame);
    std::set<std::string> lost;
    std::optional<std::string> xml = target == nullptr ? rewrite_original(flame) : translated(flame, *target, lost);
    document.xml += flame.original.before + (xml ? *xml : write_losslessly(flame)) + flame.original.after;
    if (target != nullptr && target->jwildfire && flame.original.dialect != target->name) {
      for (const std::string& name : used_images(flame))
        lost.insert("the image " + in_quotes(name) + ", but for its name");
    }
    document.lost.emplace_back(lost.begin(), lost.end());
  }
  // In a pack that has a name, JWildfire finds only the flames with layers if there are any.
  const bool is_bare = flames.empty() || (target != nullptr && document.xml.find("<jwf-flame") != std::string::npos);
  document.xml = fmt::format("<flames{}>\n{}</flames>\n", is_bare ? "" : flames.front().original.pack, document.xml);
  return document;
}

}  // namespace flambeau
