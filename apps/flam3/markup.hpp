#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "flambeau/flame.hpp"
#include "flambeau/xml.hpp"

namespace flambeau::cli::flam3 {

/// A flame as the <flame> element that flam3 would print: only what flam3 knows, with its edit history and without
/// its palette, which has several spellings.
class Markup {
 public:
  explicit Markup(Flame flame);

  xml::Node& element() { return element_; }
  /// Its <xform> and <finalxform> elements.
  std::span<xml::Node> xforms();
  const std::vector<Color>& colors() const { return colors_; }
  /// What the flame had and flam3 cannot express.
  const std::vector<std::string>& lost() const { return lost_; }

  void set(std::string_view name, const std::string& value) { element_.set(name, value); }
  std::vector<double> numbers(std::string_view name) const;
  /// Removes the <motion> elements of every xform.
  void hold_still();
  void forget_history();

 private:
  xml::Node element_;
  std::vector<Color> colors_;
  std::vector<std::string> lost_;
};

/// As many as `text` begins with.
std::vector<double> numbers_in(const std::string& text);

}  // namespace flambeau::cli::flam3
