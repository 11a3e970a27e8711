#pragma once

#include <pugixml.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "flambeau/flame.hpp"

namespace flambeau::cli::flam3 {

/// A flame as the <flame> element that flam3 would print: only what flam3 knows, with its edit history and without
/// its palette, which has several spellings.
class Markup {
 public:
  explicit Markup(Flame flame);

  pugi::xml_node element() const { return document_.document_element().child("flame"); }
  const std::vector<Color>& colors() const { return colors_; }
  /// What the flame had and flam3 cannot express.
  const std::vector<std::string>& lost() const { return lost_; }

  void set(const char* name, const std::string& value) { set_attribute(element(), name, value); }
  std::vector<double> numbers(const char* name) const { return numbers_in(element().attribute(name)); }
  /// Removes the <motion> elements of every xform.
  void hold_still();
  void forget_history();

  static void set_attribute(pugi::xml_node node, const char* name, const std::string& value);
  static std::vector<double> numbers_in(pugi::xml_attribute attribute);

 private:
  pugi::xml_document document_;
  std::vector<Color> colors_;
  std::vector<std::string> lost_;
};

/// Removes the variations that have no weight, unless a motion may give them some.
void drop_weightless(Xform& xform);

/// Throws an Error that begins with `what` unless `xml` is well-formed.
pugi::xml_document parse_xml(std::string_view xml, std::string_view what);

/// The <xform> and <finalxform> elements of a flame.
std::vector<pugi::xml_node> xforms_of(pugi::xml_node flame);

}  // namespace flambeau::cli::flam3
