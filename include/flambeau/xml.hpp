#pragma once

// XML as a tree, for what a Flame holds only as text, such as its edit history.

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace flambeau::xml {

/// An element or, with no name, a run of text.
struct Node {
  std::string name{}, text{};
  std::vector<std::pair<std::string, std::string>> attributes{};
  std::vector<Node> children{};

  /// The value of an attribute, or null.
  const std::string* find(std::string_view attribute) const;
  /// The same, or an empty string.
  std::string value(std::string_view attribute) const;
  /// A new attribute comes last.
  void set(std::string_view attribute, std::string value);
  void remove(std::string_view attribute);
};

/// The outermost elements called `name`, wherever they are, without comments or the space around texts. Unlike `parse`,
/// it forgives nothing: it throws an Error that begins with `what` unless they are well-formed.
std::vector<Node> read(std::string_view content, std::string_view name, std::string_view what);

/// With a line for each element that no text adjoins, and `step` more before it at each level.
std::string write(const Node& element, std::string_view step);

}  // namespace flambeau::xml
