#pragma once

// The operators and functions of the language. One can be added, but none changed: stored flames rely on them.

#include <cstdint>
#include <functional>
#include <span>
#include <string_view>

#include "expr/value.hpp"

namespace flambeau::formula {

/// How tightly an operator binds. Numbers, names and calls are `atom`.
enum class Binding : std::uint8_t { either, both, comparison, sum, product, prefix, power, atom };

constexpr Binding tighter_than(Binding binding) { return static_cast<Binding>(static_cast<int>(binding) + 1); }

struct Function {
  static constexpr std::size_t most_arguments = 3;

  std::string_view name;
  std::size_t arity;
  /// The language has only numbers, but a truth stays a boolean until it is needed as one.
  std::function<expr::Value(std::span<const expr::Value>)> apply;
  Binding binding;

  bool is_random() const { return arity == 0; }
  /// Whether moderate arguments always give a finite result.
  bool is_total() const;
};

expr::Real as_number(expr::Value value);

/// Null if there is none.
const Function* find_function(std::string_view name, std::size_t arity);
/// Throws an Error that gives the nearest name, or the right number of arguments.
const Function& function_named(std::string_view name, std::size_t arity);

}  // namespace flambeau::formula
