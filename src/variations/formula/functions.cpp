#include "variations/formula/functions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>
#include <vector>

#include "expr/math.hpp"
#include "flambeau/error.hpp"
#include "variations/spelling.hpp"

namespace flambeau::formula {
namespace {

using expr::Bool;
using expr::Real;

template <class Wanted>
Wanted as(expr::Value value) {
  if constexpr (std::same_as<Wanted, Real>) {
    return as_number(value);
  } else {
    return value.type == expr::Type::boolean ? Bool(value) : Real(value) != 0;
  }
}

template <class Result, class... Arguments>
struct Signature {
  static Function of(std::string_view name, Result (*function)(Arguments...), Binding binding = Binding::atom) {
    const auto apply = [function](std::span<const expr::Value> values) {
      return [&]<std::size_t... I>(std::index_sequence<I...>) { return function(as<Arguments>(values[I])...).value; }
      (std::index_sequence_for<Arguments...>());
    };
    return {name, sizeof...(Arguments), apply, binding};
  }
};

/// A few multiplications are faster and more exact than a logarithm and an exponential.
Real raise(Real base, Real exponent) {
  const double times = exponent.value.kind == expr::Value::Kind::literal ? fixed(exponent) : 0;
  if (!(times >= 1 && times <= 8) || times != std::trunc(times)) return expr::pow(base, exponent);
  Real product = base;
  for (int i = 1; i < times; ++i) product *= base;
  return product;
}

Real modulo(Real a, Real period) { return a - period * expr::floor(a / period); }
Real binary_log(Real a) { return expr::log(a) * std::numbers::log2e; }

Real random_normal() {
  const Real radius = expr::sqrt(-2 * expr::log(1 - expr::random_unit()));
  return radius * expr::cos(expr::tau * expr::random_unit());
}

const std::vector<Function>& all_functions() {
  using None = Signature<Real>;
  using One = Signature<Real, Real>;
  using Two = Signature<Real, Real, Real>;
  using Three = Signature<Real, Real, Real, Real>;
  using Comparison = Signature<Bool, Real, Real>;
  using Logic = Signature<Bool, Bool, Bool>;
  static const std::vector<Function> all{
      Logic::of("||", expr::operator||, Binding::either),
      Logic::of("&&", expr::operator&&, Binding::both),
      Comparison::of("<", (expr::operator<), Binding::comparison),
      Comparison::of("<=", expr::operator<=, Binding::comparison),
      Comparison::of(">", (expr::operator>), Binding::comparison),
      Comparison::of(">=", expr::operator>=, Binding::comparison),
      Comparison::of("==", expr::operator==, Binding::comparison),
      Comparison::of("!=", expr::operator!=, Binding::comparison),
      Two::of("+", expr::operator+, Binding::sum),
      Two::of("-", expr::operator-, Binding::sum),
      Two::of("*", expr::operator*, Binding::product),
      Two::of("/", expr::operator/, Binding::product),
      Two::of("%", modulo, Binding::product),
      One::of("-", expr::operator-, Binding::prefix),
      Signature<Bool, Bool>::of("!", expr::operator!, Binding::prefix),
      Two::of("^", raise, Binding::power),
      One::of("abs", expr::abs),
      One::of("sign", expr::sign),
      One::of("floor", expr::floor),
      One::of("ceil", expr::ceil),
      One::of("round", expr::round),
      One::of("trunc", expr::trunc),
      One::of("fract", expr::fract),
      One::of("sqrt", expr::sqrt),
      One::of("exp", expr::exp),
      One::of("log", expr::log),
      One::of("log2", binary_log),
      One::of("log10", expr::log10),
      One::of("sin", expr::sin),
      One::of("cos", expr::cos),
      One::of("tan", expr::tan),
      One::of("asin", expr::asin),
      One::of("acos", expr::acos),
      One::of("atan", expr::atan),
      One::of("sinh", expr::sinh),
      One::of("cosh", expr::cosh),
      One::of("tanh", expr::tanh),
      Two::of("atan2", expr::atan2),
      Two::of("hypot", expr::hypot),
      Two::of("pow", raise),
      Two::of("fmod", expr::fmod),
      Two::of("min", expr::min),
      Two::of("max", expr::max),
      Three::of("clamp", expr::clamp),
      Three::of("lerp", expr::lerp),
      Signature<Real, Bool, Real, Real>::of("select", expr::select),
      None::of("random", expr::random_unit),
      None::of("random_normal", random_normal),
  };
  return all;
}

}  // namespace

bool Function::is_total() const {
  constexpr auto partial = std::to_array<std::string_view>(
      {"/", "%", "^", "pow", "fmod", "sqrt", "exp", "log", "log2", "log10", "tan", "asin", "acos", "sinh", "cosh"});
  return std::ranges::count(partial, name) == 0;
}

Real as_number(expr::Value value) {
  return value.type == expr::Type::boolean ? expr::select(Bool(value), 1, 0) : Real(value);
}

const Function* find_function(std::string_view name, std::size_t arity) {
  for (const Function& function : all_functions()) {
    if (function.arity == arity && function.name == name) return &function;
  }
  return nullptr;
}

const Function& function_named(std::string_view name, std::size_t arity) {
  if (const Function* function = find_function(name, arity)) return *function;
  const auto distance = [&](const Function& function) {
    const bool is_other_operator = function.binding != Binding::atom && function.name != name;
    return is_other_operator ? name.npos : variations::edit_distance(name, function.name);
  };
  const Function& nearest = *std::ranges::min_element(all_functions(), {}, distance);
  if (nearest.name != name) {
    throw Error(fmt::format("unknown function \"{}\"; the nearest known one is \"{}\"", name, nearest.name));
  }
  throw Error(fmt::format("{} takes {} argument{}, not {}", name, nearest.arity, nearest.arity == 1 ? "" : "s", arity));
}

}  // namespace flambeau::formula
