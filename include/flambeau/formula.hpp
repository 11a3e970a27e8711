#pragma once

// Variations of your own. Each is the text of a formula, kept in `Variation::formula`; docs/formulas.md gives the
// language. A C++ function becomes one by being recorded.

#include <concepts>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "flambeau/flame.hpp"
#include "flambeau/variations.hpp"

namespace flambeau {

/// The description and parameters of any variation. Throws an Error if its name is unknown or not allowed, or if its
/// formula is wrong; that reads "name:line:column: cause".
VariationInfo describe(const Variation& variation);

/// The formula in a file, checked, and named after the file without its extension.
Variation load_variation(const std::filesystem::path& path);

namespace formula {

/// A number that remembers how it was computed. A comparison gives 1 or 0, and anything but 0 counts as true.
class Number {
 public:
  struct Node;  ///< Opaque.

  Number(double value = 0);
  // Moving copies, so that no number is ever empty.
  Number(const Number&) = default;
  Number& operator=(const Number&) = default;

 private:
  explicit Number(std::shared_ptr<const Node> node) : node_(std::move(node)) {}

  std::shared_ptr<const Node> node_;
};

/// Applies any function ("atan2", "select", "random") or operator ("+", "<=", "&&", "!", "%"; "-" with one argument
/// or two) of the language. Throws an Error if there is none that takes so many arguments.
Number call(std::string_view name, const std::vector<Number>& arguments);

template <std::convertible_to<Number>... Arguments>
Number call(std::string_view name, const Arguments&... arguments) {
  return call(name, std::vector<Number>{Number(arguments)...});
}

inline Number operator+(const Number& a, const Number& b) { return call("+", a, b); }
inline Number operator-(const Number& a, const Number& b) { return call("-", a, b); }
inline Number operator*(const Number& a, const Number& b) { return call("*", a, b); }
inline Number operator/(const Number& a, const Number& b) { return call("/", a, b); }
inline Number operator-(const Number& a) { return call("-", a); }
inline Number& operator+=(Number& a, const Number& b) { return a = a + b; }
inline Number& operator-=(Number& a, const Number& b) { return a = a - b; }
inline Number& operator*=(Number& a, const Number& b) { return a = a * b; }
inline Number& operator/=(Number& a, const Number& b) { return a = a / b; }
inline Number operator<(const Number& a, const Number& b) { return call("<", a, b); }
inline Number operator<=(const Number& a, const Number& b) { return call("<=", a, b); }
inline Number operator>(const Number& a, const Number& b) { return call(">", a, b); }
inline Number operator>=(const Number& a, const Number& b) { return call(">=", a, b); }
inline Number operator==(const Number& a, const Number& b) { return call("==", a, b); }
inline Number operator!=(const Number& a, const Number& b) { return call("!=", a, b); }
inline Number operator&&(const Number& a, const Number& b) { return call("&&", a, b); }
inline Number operator||(const Number& a, const Number& b) { return call("||", a, b); }
inline Number operator!(const Number& a) { return call("!", a); }

inline Number abs(const Number& a) { return call("abs", a); }
inline Number floor(const Number& a) { return call("floor", a); }
inline Number ceil(const Number& a) { return call("ceil", a); }
inline Number round(const Number& a) { return call("round", a); }
inline Number trunc(const Number& a) { return call("trunc", a); }
inline Number sqrt(const Number& a) { return call("sqrt", a); }
inline Number exp(const Number& a) { return call("exp", a); }
inline Number log(const Number& a) { return call("log", a); }
inline Number sin(const Number& a) { return call("sin", a); }
inline Number cos(const Number& a) { return call("cos", a); }
inline Number tan(const Number& a) { return call("tan", a); }
inline Number asin(const Number& a) { return call("asin", a); }
inline Number acos(const Number& a) { return call("acos", a); }
inline Number atan(const Number& a) { return call("atan", a); }
inline Number sinh(const Number& a) { return call("sinh", a); }
inline Number cosh(const Number& a) { return call("cosh", a); }
inline Number tanh(const Number& a) { return call("tanh", a); }
inline Number atan2(const Number& y, const Number& x) { return call("atan2", y, x); }
inline Number hypot(const Number& a, const Number& b) { return call("hypot", a, b); }
inline Number pow(const Number& base, const Number& exponent) { return call("pow", base, exponent); }
inline Number fmod(const Number& a, const Number& period) { return call("fmod", a, period); }
inline Number min(const Number& a, const Number& b) { return call("min", a, b); }
inline Number max(const Number& a, const Number& b) { return call("max", a, b); }
/// Stands in for `if`, which cannot test a number that is not known yet.
inline Number select(const Number& condition, const Number& if_true, const Number& if_false) {
  return call("select", condition, if_true, if_false);
}
/// In [0, 1). Each call is a new draw.
inline Number random_unit() { return call("random"); }

class Parameters {
 public:
  explicit Parameters(std::vector<ParameterInfo> declared = {}) : declared_(std::move(declared)) {}
  /// Throws an Error if `record` was not given one of this name.
  Number at(const std::string& name) const;

 private:
  std::vector<ParameterInfo> declared_;
};

struct Input {
  Number x{}, y{}, z{};
  Number r{}, theta{};  ///< The distance from the z axis, and the angle from the x axis.
  Number weight{};
  Number color{};
  Parameters parameters{};
};

/// The point is then multiplied by the variation's weight.
struct Output {
  Number x{}, y{};
  std::optional<Number> z{};      ///< Without it the variation is flat.
  std::optional<Number> color{};  ///< Without it the colour is left alone.
};

/// Runs `function` once and gives what it did as the text of a formula. Throws an Error if that is not valid.
std::string record(const std::function<Output(const Input&)>& function,
                   const std::vector<ParameterInfo>& parameters = {});

}  // namespace formula
}  // namespace flambeau
