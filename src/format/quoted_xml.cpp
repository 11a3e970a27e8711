#include "format/quoted_xml.hpp"

#include <span>
#include <utility>

#include "format/text.hpp"
#include "variations/formula/quotation.hpp"

namespace flambeau::format {
namespace {

/// Whether more of a tag follows the marks that `text` starts with: an attribute, or the tag's end.
bool continues_tag(std::string_view text) {
  constexpr std::size_t farthest = 300;
  text = text.substr(0, farthest);
  text.remove_prefix(std::min(text.find_first_not_of("> \t\n"), text.size()));
  if (text.starts_with("/>")) return true;
  const std::size_t end = text.find_first_of("=<>\n");
  return end != std::string_view::npos && (text.substr(end, 2) == "=\"" || text.substr(end, 2) == "='");
}

/// Follows the markup just far enough to tell a quote mark from a `>` that belongs to the file.
class Unquoter {
 public:
  /// `ahead` starts with `line` and runs to the end of the text.
  std::string_view unquoted(std::string_view line, std::string_view ahead) {
    std::string_view bare = line;
    const std::size_t marks = remove_quote_marks(bare);
    std::size_t quoting = marks;
    if (marks > depth_ && in_tag_ && value_quote_ == 0) {
      const bool closes = !continues_tag(ahead);
      quoting -= closes ? 1 : 0;
      is_mail = is_mail || !closes;
    } else if (marks > depth_ && in_formula_ && !trim(bare).starts_with('<')) {
      quoting = depth_;
    }
    remove_quote_marks(line, quoting);
    follow(line, quoting);
    return line;
  }

  bool is_mail = false;  ///< Some tag has been quoted. Until then a mark may be part of a comment or a value.

 private:
  void follow(std::string_view line, std::size_t quoting) {
    if (in_tag_ && value_quote_ == 0) depth_ = std::max(depth_, quoting);
    for (std::size_t i = 0; i < line.size(); ++i) {
      const char c = line[i];
      if (c == '<' && i + 1 < line.size() && (line[i + 1] == '/' || is_letter(line[i + 1]))) {
        in_tag_ = true;
        in_formula_ = lower_case(line.substr(i, 8)) == "<formula";
        value_quote_ = 0;
        depth_ = quoting;
        is_mail = is_mail || quoting > 0;
      } else if (value_quote_ != 0) {
        if (c == value_quote_) value_quote_ = 0;
      } else if (in_tag_ && (c == '"' || c == '\'') && previous_ == '=') {
        value_quote_ = c;
      } else if (c == '>') {
        in_tag_ = false;
      }
      if (!is_space(c)) previous_ = c;
    }
  }

  static bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

  std::size_t depth_ = 0;  ///< The quote marks on the lines of the latest tag.
  bool in_tag_ = false, in_formula_ = false;
  char value_quote_ = 0, previous_ = 0;
};

/// Some quote with `|`, `:`, initials or `&gt;`. Such a mark comes before a flame's tag and again on the next line.
std::string_view other_mark_in(std::span<const std::string_view> lines) {
  constexpr std::size_t longest = 16;
  for (std::size_t i = 0; i + 1 < lines.size(); ++i) {
    const std::size_t tag = lines[i].substr(0, longest).find('<');
    if (tag == std::string_view::npos || lower_case(lines[i].substr(tag, 10)).find("flame") == std::string::npos)
      continue;
    const std::string_view mark = trim(lines[i].substr(0, tag));
    if (mark.find_first_not_of("> \t") != std::string_view::npos && trim(lines[i + 1]).starts_with(mark)) return mark;
  }
  return {};
}

std::string with_usual_marks(std::string text) {
  const std::vector<std::string_view> lines = split_lines(text);
  const std::string_view mark = other_mark_in(lines);
  if (mark.empty()) return text;
  std::string usual;
  for (const std::string_view line : lines) {
    const bool is_marked = trim(line).starts_with(mark);
    usual.append(is_marked ? ">" : "").append(line.substr(is_marked ? line.find(mark) + mark.size() : 0)) += '\n';
  }
  return usual;
}

}  // namespace

std::string without_quote_marks(std::string text) {
  text = with_usual_marks(std::move(text));
  const std::string_view whole = text;
  const auto end_of_line = [&](std::size_t start) { return std::min(whole.find('\n', start), whole.size() - 1) + 1; };
  std::size_t start = 0;
  while (start < whole.size() && !is_quoted(whole.substr(start))) start = end_of_line(start);
  if (start == whole.size()) return text;

  Unquoter unquoter;
  std::string plain;
  for (start = 0; start < whole.size(); start = end_of_line(start)) {
    plain += unquoter.unquoted(whole.substr(start, end_of_line(start) - start), whole.substr(start));
  }
  if (unquoter.is_mail) return plain;
  return text;
}

}  // namespace flambeau::format
