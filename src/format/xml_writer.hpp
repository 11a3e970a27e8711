#pragma once

#include <set>
#include <span>
#include <string>
#include <string_view>

#include "format/xml.hpp"

namespace flambeau::format {

/// A start tag, built attribute by attribute. A name that is already there is not added again.
class Tag {
 public:
  explicit Tag(std::string_view name) : name_(name), text_("<" + name_) {}

  void add(std::string_view name, std::string_view value);
  /// With the fewest digits that read back as the same numbers.
  void add(std::string_view name, std::span<const double> values);
  void add(std::string_view name, double value) { add(name, std::span(&value, 1)); }

  /// The whole element. `content` is XML.
  std::string around(std::string_view content) const;

 private:
  std::string name_, text_;
  std::set<std::string> lower_names_;
};

/// `text` as the content of an element, with its line ends left as they are.
std::string escaped_lines(std::string_view text);
/// The same with its quotes left too.
std::string escaped_text(std::string_view text);
/// `name` with a hyphen for each character that XML does not allow in a name, as JWildfire's have.
std::string xml_name(std::string_view name);
/// On one line, without its comments.
std::string to_text(const Element& element);
/// With a line for each element and its comments. The attributes' names are left as they are if `any_names`.
std::string to_lines(const Element& element, bool any_names, std::string_view indent = "");

}  // namespace flambeau::format
