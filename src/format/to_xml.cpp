#include <fmt/format.h>

#include "flambeau/file.hpp"
#include "format/adapt.hpp"
#include "format/text.hpp"
#include "format/write_flame.hpp"

namespace flambeau {
namespace {

using namespace format;

const Dialect& writable_dialect(const std::string& name) {
  std::string names;
  for (const Dialect& dialect : all_dialects()) {
    if (dialect.version.empty()) continue;
    if (dialect.name == lower_case(name)) return dialect;
    names += fmt::format("{}{}", names.empty() ? "" : ", ", dialect.name);
  }
  throw Error(fmt::format("the dialect {} cannot be written; these can: {}", in_quotes(name), names));
}

/// Another program's form is preferred to our own, so that it can open the file.
std::string write_losslessly(const Flame& flame) {
  for (const Dialect& dialect : all_dialects()) {
    if (dialect.version.empty() || dialect.exact) continue;
    std::set<std::string> lost;
    if (adapt(flame, dialect, lost) != flame || !lost.empty()) continue;
    std::string xml = write_flame(flame, dialect);
    if (parse(xml, "", {.ignore_unknown = true}).front().flame == flame) return xml;
  }
  return write_flame(flame, dialect_named("flambeau"));
}

}  // namespace

Document to_xml(std::span<const Flame> flames, const std::string& dialect) {
  const Dialect* target = dialect.empty() ? nullptr : &writable_dialect(dialect);
  Document document{"<flames>\n"};
  for (const Flame& flame : flames) {
    flame.validate();
    std::set<std::string> lost;
    document.xml += target == nullptr ? write_losslessly(flame) : write_flame(adapt(flame, *target, lost), *target);
    document.lost.emplace_back(lost.begin(), lost.end());
  }
  document.xml += "</flames>\n";
  return document;
}

}  // namespace flambeau
