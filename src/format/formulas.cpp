#include "format/formulas.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "flambeau/formula.hpp"
#include "flame/visit.hpp"
#include "format/disk.hpp"
#include "format/text.hpp"
#include "format/xml_writer.hpp"
#include "variations/formula/definition.hpp"
#include "variations/formula/limits.hpp"
#include "variations/formula/parser.hpp"
#include "variations/formula/tokens.hpp"

namespace flambeau::format {
namespace {

/// In lower case, without its stage and instance.
std::string bare(std::string_view attribute) {
  return std::string(split_stage(without_instance(lower_case(attribute))).second);
}

/// Whether one could be read as the other, or as its parameter.
bool clash(const std::string& a, const std::string& b) {
  return a == b || a.starts_with(b + "_") || b.starts_with(a + "_");
}

}  // namespace

Formulas::Formulas(const Element& flame, const ReadOptions& options) {
  for (const Element& child : flame.children) {
    if (child.name == "formula") at_line(child.line, [&] { read(child); });
  }
  for (const Variation& given : options.formulas) {
    const std::string name = lower_case(given.name);
    std::vector<std::string> attributes;
    for (const auto& [lower, known] : by_lower_attribute_) {
      if (lower_case(known.definition->name) == name) attributes.push_back(lower);
    }
    if (attributes.empty()) attributes.push_back(name);
    for (const std::string& attribute : attributes) {
      by_lower_attribute_.erase(attribute);
      add(attribute, given);
    }
  }
}

Formulas::Formulas(const Flame& flame) {
  std::set<std::string> taken;
  for_each_xform(flame, [&](const Xform& xform) {
    for (const auto& attribute : xform.extras.attributes) taken.insert(bare(attribute.first));
  });
  for_each_variation(flame, [&](const Variation& variation) {
    if (variation.formula.empty()) taken.insert(bare(staged_name(variation)));
  });
  int number = 0;
  for_each_variation(flame, [&](const Variation& variation) {
    if (variation.formula.empty() || find_same(variation) != nullptr) return;
    std::string attribute = variation.name;
    const auto is_in_the_way = [&](const std::string& other) { return clash(lower_case(attribute), other); };
    while (std::ranges::any_of(taken, is_in_the_way)) attribute = fmt::format("formula{}", ++number);
    taken.insert(lower_case(attribute));
    add(attribute, variation);
  });
}

void Formulas::add(const std::string& attribute, const Variation& variation) {
  const Known known{attribute, variation.formula, formula::custom_of(variation)};
  if (by_lower_attribute_.try_emplace(lower_case(attribute), known).first->second.text != known.text) {
    throw Error(fmt::format("two different formulas are called {}", in_quotes(attribute)));
  }
}

void Formulas::read(const Element& element) {
  if (!element.children.empty()) throw Error("a formula holds no tags; write < as &lt;");
  const std::string name(element.value("name"));
  const std::string attribute(element.value("attribute").empty() ? name : element.value("attribute"));
  formula::check_name(attribute);
  try {
    add(attribute, {.name = name, .formula = element.text});
  } catch (const formula::Mistake& mistake) {
    throw Fault(element.line + mistake.line() - 1, mistake.what());
  }
  if (by_lower_attribute_.size() > formula::most_formulas) {
    throw Error(fmt::format("there are more than {} formulas", formula::most_formulas));
  }
}

const Formulas::Known* Formulas::find_same(const Variation& variation) const {
  for (const auto& [lower, known] : by_lower_attribute_) {
    if (known.definition->name == variation.name && known.text == variation.formula) return &known;
  }
  return nullptr;
}

std::optional<NamedVariation> Formulas::find(std::string_view lower_name, const Dialect& dialect) const {
  if (by_lower_attribute_.empty()) return find_variation(lower_name, dialect);
  if (const auto entry = by_lower_attribute_.find(bare(lower_name)); entry != by_lower_attribute_.end()) {
    return NamedVariation{entry->second.definition.get(), split_stage(lower_name).first, entry->second.text};
  }
  return has_parameter(lower_name) ? std::nullopt : find_variation(lower_name, dialect);
}

bool Formulas::has_parameter(std::string_view lower_name) const {
  if (by_lower_attribute_.empty()) return false;
  const std::string name = bare(lower_name);
  for (const auto& [lower, known] : by_lower_attribute_) {
    if (!name.starts_with(lower)) continue;
    for (const variations::Parameter& parameter : known.definition->parameters) {
      if (name == lower + "_" + lower_case(parameter.name)) return true;
    }
  }
  return false;
}

std::string Formulas::attribute_of(const Variation& variation, const Dialect& dialect) const {
  if (variation.formula.empty()) return written_name(variation, dialect);
  return staged_name({.name = find_same(variation)->attribute, .stage = variation.stage});
}

std::string Formulas::elements() const {
  std::string lines;
  for (const auto& [lower, known] : by_lower_attribute_) {
    Tag tag("formula");
    tag.add("name", known.definition->name);
    if (known.attribute != known.definition->name) tag.add("attribute", known.attribute);
    lines += fmt::format("  {}\n", tag.around(escaped_lines(known.text)));
  }
  return lines;
}

void check_formulas(const ReadOptions& options) {
  std::map<std::string, std::string_view> texts;
  for (const Variation& given : options.formulas) {
    formula::custom_of(given);
    if (texts.try_emplace(lower_case(given.name), given.formula).first->second != given.formula) {
      throw Error(fmt::format("two different formulas are called {}", in_quotes(given.name)));
    }
  }
}

}  // namespace flambeau::format

flambeau::Variation flambeau::load_variation(const std::filesystem::path& path) {
  Variation variation{.name = path.stem().string(), .formula = format::decode_characters(format::read_bytes(path))};
  try {
    formula::check_name(variation.name);
    formula::parse_script(variation.formula);
  } catch (const formula::Mistake& mistake) {
    throw formula::Mistake(path.string(), mistake);
  } catch (const Error& error) {
    throw Error(fmt::format("{}: {}", path.string(), error.what()));
  }
  return variation;
}
