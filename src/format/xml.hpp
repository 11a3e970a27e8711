#pragma once

// A forgiving scanner. One flame file in twenty is not well-formed XML, so a real parser will not do.

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "format/fault.hpp"

namespace flambeau::format {

struct Attribute {
  std::string name;  ///< As spelt.
  std::string value;
  int line = 0;
};

struct Element {
  std::string name{};  ///< In lower case.
  int line = 0;
  std::vector<Attribute> attributes{};
  std::string text{};
  std::vector<Element> children{};
  bool has_end_tag = false;
  int loose_coefs_line = 0;  ///< Where `text` first has "coefs=", which is the remains of an xform; or 0.
  /// The comments just before it, and those after its last child; each as XML, with a line end.
  std::string comments{}, closing_comments{};
  std::string spelling{};          ///< Of its name.
  std::size_t begin = 0, end = 0;  ///< Where an outermost element lies in the text.

  /// The value of the last attribute whose name is `lower_name` in any letter case, or an empty string.
  std::string_view value(std::string_view lower_name) const;
};

/// XML's five, and character numbers. Others stay as they are.
std::string decode_entities(std::string_view raw);

/// A final or background xform too.
bool is_xform(std::string_view name);
/// Xforms, palettes and symmetry. These never hold each other, so one that lacks its slash ends where the next begins.
bool is_part_of_flame(std::string_view name);

inline constexpr std::size_t deepest_nesting = 1000;
inline constexpr std::size_t most_nodes = 1'000'000;  ///< Elements and attributes in one outermost element.

/// The comments in `text`, as `Element::comments` holds them.
std::string comments_in(std::string_view text);

/// Is handed an element, and why it is incomplete if it is.
using ElementVisitor = std::function<void(Element&, const std::optional<Fault>&)>;

/// Visits each element named in `roots`, wherever it is, and ignores what lies between them. Takes linear time.
/// Each run of `members` outside any root is visited as one element with no name, and a Fault.
/// Entities other than XML's five and character numbers are left as they are, and nothing is ever fetched.
void scan_xml(std::string_view text, std::span<const std::string_view> roots, const ElementVisitor& visit,
              std::span<const std::string_view> members = {});
/// The same, but what is not well-formed is a Fault, names keep their case, and each run of text is a nameless child.
void scan_exact_xml(std::string_view text, std::string_view root, const ElementVisitor& visit);

}  // namespace flambeau::format
