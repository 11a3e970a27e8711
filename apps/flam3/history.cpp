#include "history.hpp"

#include <fmt/format.h>

#include <array>
#include <ctime>

#include "environment.hpp"
#include "flambeau/printable.hpp"

#include "flambeau/system.hpp"

namespace flambeau::cli::flam3 {
namespace {

std::string date_now() {
  const std::tm local = os::local_time();
  std::array<char, 64> buffer{};
  return {buffer.data(), std::strftime(buffer.data(), buffer.size(), "%a %b %e %H:%M:%S %z %Y", &local)};
}

pugi::xml_document history_of(const Flame& flame) {
  for (const std::string& element : flame.extras.elements) {
    if (element.starts_with("<edit")) return parse_xml(element, "a flame's history");
  }
  return parse_xml("<edit/>", "");
}

std::string parents_in(pugi::xml_node edit) {
  const std::string_view action = edit.attribute("action").value();
  const bool is_birth = action.starts_with("cross") || action.starts_with("mutate");
  std::string lines;
  for (const pugi::xml_node parent : edit.children("edit")) {
    const pugi::xml_attribute generation = parent.attribute("gen"), id = parent.attribute("id");
    if (!is_birth) {
      lines += parents_in(parent);
    } else if (generation || id) {
      lines += (generation ? fmt::format("GEN={} ", printable(generation.value())) : "") +
               (id ? fmt::format("ID={}", printable(id.value())) : "") + '\n';
    }
  }
  return lines;
}

}  // namespace

Historian::Historian() : comment_(parse_xml("<comment>" + text("comment").value_or("") + "</comment>", "comment")) {
  pugi::xml_node edit = signature_.append_child("edit");
  Markup::set_attribute(edit, "date", date_now());
  for (const char* name : {"nick", "url", "id", "gen"}) {
    if (const std::optional<std::string> value = text(name)) Markup::set_attribute(edit, name, *value);
  }
  if (const int generation = whole("sheep_gen", 0), id = whole("sheep_id", 0); generation > 0 && id > 0) {
    pugi::xml_node sheep = edit.append_child("sheep");
    sheep.append_attribute("generation") = generation;
    sheep.append_attribute("id") = id;
  }
}

void Historian::record(Markup& flame, const std::string& action, const std::vector<Parent>& parents) const {
  flame.forget_history();
  pugi::xml_node edit = flame.element().append_copy(signature_.document_element());
  Markup::set_attribute(edit, "action", action);
  for (const Parent& parent : parents) {
    const pugi::xml_node earlier = edit.append_copy(history_of(parent.flame()).document_element());
    Markup::set_attribute(earlier, "filename", parent.file->source.name());
    Markup::set_attribute(earlier, "index", std::to_string(parent.index));
  }
  for (const pugi::xml_node remark : comment_.document_element().children()) edit.append_copy(remark);
}

std::string describe_parents(const Flame& flame) { return parents_in(history_of(flame).document_element()); }

}  // namespace flambeau::cli::flam3
