// Turns what a C++ function did with its numbers into the text of a formula.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "flambeau/formula.hpp"
#include "variations/formula/limits.hpp"
#include "variations/formula/parser.hpp"
#include "variations/formula/tokens.hpp"

namespace flambeau::formula {

struct Number::Node {
  /// With no function it is a leaf, spelt `text`.
  const Function* function = nullptr;
  std::vector<Number> operands{};
  std::string text{};
  bool is_input = false;
  int height = 0;  ///< Bounded, since nodes are visited and destroyed by recursion.

  static Number wrap(Node node) { return Number(std::make_shared<const Node>(std::move(node))); }
  static const Node& of(const Number& number) { return *number.node_; }
};

namespace {

/// With the fewest digits that read back as the same number.
std::string spell(double value) {
  if (std::isnan(value)) return "(0 / 0)";
  if (std::isinf(value)) return value < 0 ? "(-1 / 0)" : "(1 / 0)";
  return fmt::format("{}", value);
}

std::string declaration(const ParameterInfo& parameter) {
  if (!is_word(parameter.name)) throw Error(fmt::format("a parameter cannot be called \"{}\"", parameter.name));
  const ParameterInfo usual;
  const bool is_limited = parameter.minimum != usual.minimum || parameter.maximum != usual.maximum;
  return fmt::format("param {}{} = {}{}\n", parameter.integer ? "integer " : "", parameter.name,
                     spell(parameter.default_value),
                     is_limited ? fmt::format(" in [{}, {}]", parameter.minimum, parameter.maximum) : "");
}

class Writer {
 public:
  explicit Writer(const std::set<std::string>& parameters) : parameters_(parameters) {}

  std::string write(const Output& output) {
    std::vector<std::pair<std::string_view, std::size_t>> results{{"return ", add(output.x)}, {", ", add(output.y)}};
    if (output.z) results.emplace_back(", ", add(*output.z));
    if (output.color) results.emplace_back(", color = ", add(*output.color));
    for (const auto& result : results) ++terms_[result.second].uses;

    constexpr std::size_t longest_unnamed = 60;
    std::string text;
    for (Term& term : terms_) {
      if (term.function == nullptr) continue;
      term.text = compose(term);
      if (term.uses == 1 && term.text.size() <= longest_unnamed) continue;
      const std::string name = fresh_name();
      text += fmt::format("{} = {}\n", name, std::exchange(term.text, name));
      term.binding = Binding::atom;
    }
    for (const auto& [lead, term] : results) text += fmt::format("{}{}", lead, terms_[term].text);
    return text + "\n";
  }

 private:
  /// Stands for all the nodes that compute the same thing.
  struct Term {
    const Function* function;
    std::vector<std::size_t> operands;
    std::string text;
    Binding binding;
    int uses = 0;
  };

  std::size_t add(const Number& number) {
    const Number::Node& node = Number::Node::of(number);
    if (const auto seen = term_of_.find(&node); seen != term_of_.end()) return seen->second;
    if (node.is_input && parameters_.contains(node.text)) {
      throw Error(fmt::format("the parameter {} hides an input that the function uses", node.text));
    }
    const Binding leaf = node.text.starts_with('-') ? Binding::prefix : Binding::atom;
    Term term{node.function, {}, node.text, node.function == nullptr ? leaf : node.function->binding};
    std::string key(node.function == nullptr ? node.text : node.function->name);
    for (const Number& operand : node.operands) key += fmt::format(" {}", term.operands.emplace_back(add(operand)));
    if (node.function != nullptr && node.function->is_random()) key += fmt::format(" draw {}", terms_.size());
    const auto [entry, is_new] = by_key_.try_emplace(key, terms_.size());
    if (is_new) {
      for (const std::size_t operand : term.operands) ++terms_[operand].uses;
      terms_.push_back(std::move(term));
    }
    return term_of_[&node] = entry->second;
  }

  std::string compose(const Term& term) const {
    const auto operand = [&](std::size_t index, Binding loosest) {
      const Term& source = terms_[term.operands[index]];
      return source.binding >= loosest ? source.text : "(" + source.text + ")";
    };
    const std::string_view name = term.function->name;
    if (term.binding == Binding::atom) {
      std::string list;
      for (std::size_t i = 0; i < term.operands.size(); ++i) list += (i == 0 ? "" : ", ") + operand(i, Binding::either);
      return fmt::format("{}({})", name, list);
    }
    const Binding tighter = tighter_than(term.binding);
    if (term.binding == Binding::prefix) return fmt::format("{}{}", name, operand(0, tighter));
    const bool joins_leftwards = term.binding != Binding::power && term.binding != Binding::comparison;
    return fmt::format("{} {} {}", operand(0, joins_leftwards ? term.binding : tighter), name, operand(1, tighter));
  }

  std::string fresh_name() {
    while (true) {
      std::string name = fmt::format("t{}", ++names_);
      if (!parameters_.contains(name)) return name;
    }
  }

  const std::set<std::string>& parameters_;
  std::vector<Term> terms_;
  std::map<const Number::Node*, std::size_t> term_of_;
  std::map<std::string, std::size_t> by_key_;
  int names_ = 0;
};

}  // namespace

Number::Number(double value) : Number(Node::wrap({.text = spell(value)})) {}

Number call(std::string_view name, const std::vector<Number>& arguments) {
  Number::Node node{&function_named(name, arguments.size()), arguments};
  for (const Number& argument : arguments) node.height = std::max(node.height, Number::Node::of(argument).height + 1);
  if (node.height > most_operations)
    throw Error(fmt::format("the formula has more than {} operations", most_operations));
  return Number::Node::wrap(std::move(node));
}

Number Parameters::at(const std::string& name) const {
  if (std::ranges::count(declared_, name, &ParameterInfo::name) == 0) {
    throw Error(fmt::format("the function uses the parameter \"{}\", which is not declared", name));
  }
  return Number::Node::wrap({.text = name});
}

std::string record(const std::function<Output(const Input&)>& function, const std::vector<ParameterInfo>& parameters) {
  if (!function) throw Error("there is no function to record");
  const auto named = [](const char* name) { return Number::Node::wrap({.text = name, .is_input = true}); };
  const Input input{named("x"),     named("y"),      named("z"),     named("r"),
                    named("theta"), named("weight"), named("color"), Parameters(parameters)};
  std::string text;
  std::set<std::string> names;
  for (const ParameterInfo& parameter : parameters) {
    text += declaration(parameter);
    names.insert(parameter.name);
  }
  text += Writer(names).write(function(input));
  try {
    parse_script(text);
  } catch (const Mistake& mistake) {
    throw Mistake("recording", mistake);
  }
  return text;
}

}  // namespace flambeau::formula
