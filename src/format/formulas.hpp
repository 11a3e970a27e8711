#pragma once

// The <formula> elements of a flame, and the attributes by which its xforms use them.

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "flambeau/file.hpp"
#include "format/variation_names.hpp"
#include "format/xml.hpp"

namespace flambeau::format {

class Formulas {
 public:
  Formulas() = default;
  /// Those that a flame's element carries, and those that `options` adds or replaces.
  Formulas(const Element& flame, const ReadOptions& options);
  /// Those that a flame uses. Each one's attribute is its name, unless something else could be mistaken for it.
  explicit Formulas(const Flame& flame);

  /// As `find_variation`, but a formula hides a built-in, and so do its parameters.
  std::optional<NamedVariation> find(std::string_view lower_name, const Dialect& dialect) const;
  bool has_parameter(std::string_view lower_name) const;
  /// The attribute for a variation's weight. If it has a formula, that must be one of these.
  std::string attribute_of(const Variation& variation, const Dialect& dialect) const;
  /// Each on a line.
  std::string elements() const;

 private:
  struct Known {
    std::string attribute, text;
    std::shared_ptr<const variations::Definition> definition;
  };

  void add(const std::string& attribute, const Variation& variation);
  void read(const Element& element);
  const Known* find_same(const Variation& variation) const;

  std::map<std::string, Known, std::less<>> by_lower_attribute_;
};

/// Throws an Error if one is wrong, or two differ under one name.
void check_formulas(const ReadOptions& options);

}  // namespace flambeau::format
