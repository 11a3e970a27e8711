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

xml::Node history_of(const Flame& flame) {
  for (const std::string& element : flame.extras.elements) {
    if (!element.starts_with("<edit")) continue;
    if (std::vector<xml::Node> edits = xml::read(element, "edit", "a flame's history"); !edits.empty())
      return std::move(edits.front());
  }
  return {"edit"};
}

std::string parents_in(const xml::Node& edit) {
  const std::string action = edit.value("action");
  const bool is_birth = action.starts_with("cross") || action.starts_with("mutate");
  std::string lines;
  for (const xml::Node& parent : edit.children) {
    if (parent.name != "edit") continue;
    const std::string *generation = parent.find("gen"), *id = parent.find("id");
    if (!is_birth) {
      lines += parents_in(parent);
    } else if (generation || id) {
      lines += (generation ? fmt::format("GEN={} ", printable(*generation)) : "") +
               (id ? fmt::format("ID={}", printable(*id)) : "") + '\n';
    }
  }
  return lines;
}

}  // namespace

Historian::Historian() {
  const std::string comment = "<edit><comment>" + text("comment").value_or("") + "</comment></edit>";
  remarks_ = xml::read(comment, "edit", "comment").front().children.front().children;
  signature_.set("date", date_now());
  for (const char* name : {"nick", "url", "id", "gen"}) {
    if (const std::optional<std::string> value = text(name)) signature_.set(name, *value);
  }
  if (const int generation = whole("sheep_gen", 0), id = whole("sheep_id", 0); generation > 0 && id > 0) {
    signature_.children.push_back(
        {.name = "sheep", .attributes = {{"generation", std::to_string(generation)}, {"id", std::to_string(id)}}});
  }
}

void Historian::record(Markup& flame, const std::string& action, const std::vector<Parent>& parents) const {
  flame.forget_history();
  xml::Node& edit = flame.element().children.emplace_back(signature_);
  edit.set("action", action);
  for (const Parent& parent : parents) {
    xml::Node& earlier = edit.children.emplace_back(history_of(parent.flame()));
    earlier.set("filename", parent.file->source.name());
    earlier.set("index", std::to_string(parent.index));
  }
  edit.children.insert(edit.children.end(), remarks_.begin(), remarks_.end());
}

std::string describe_parents(const Flame& flame) { return parents_in(history_of(flame)); }

}  // namespace flambeau::cli::flam3
