#include "format/xml_writer.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "format/text.hpp"

namespace flambeau::format {
namespace {

std::string escaped(std::string_view text, std::string_view kept = "") {
  std::string result;
  while (!text.empty()) {
    const std::size_t length = std::max<std::size_t>(utf8_length(text), 1);
    const std::string_view character = text.substr(0, length);
    text.remove_prefix(length);
    const char c = character[0];
    if (kept.find(c) != std::string_view::npos) {
      result += c;
    } else if (c == '&' || c == '<' || c == '>' || c == '"') {
      result += c == '&' ? "&amp;" : c == '<' ? "&lt;" : c == '>' ? "&gt;" : "&quot;";
    } else if (c == '\t' || c == '\n' || c == '\r') {
      result += fmt::format("&#{};", static_cast<int>(c));
    } else if (character == no_break_space || character == byte_order_mark) {
      result += character == no_break_space ? "&#160;" : "&#65279;";
    } else if (length == 2 && c == '\xC2' && static_cast<unsigned char>(character[1]) < 0xA0) {
      result += fmt::format("&#{};", static_cast<unsigned char>(character[1]));
    } else if (is_control(c) || (length == 1 && static_cast<unsigned char>(c) >= 0x80)) {
      append_utf8(result, 0xFFFD);  // XML has no way to hold it.
    } else {
      result += character;
    }
  }
  return result;
}

}  // namespace

void Tag::add(std::string_view name, std::string_view value) {
  if (lower_names_.insert(lower_case(name)).second) text_ += fmt::format(" {}=\"{}\"", name, escaped(value));
}

void Tag::add(std::string_view name, std::span<const double> values) {
  add(name, fmt::format("{}", fmt::join(values, " ")));
}

std::string Tag::around(std::string_view content) const {
  return content.empty() ? text_ + "/>" : fmt::format("{}>{}</{}>", text_, content, name_);
}

std::string escaped_lines(std::string_view text) { return escaped(text, "\t\n"); }

std::string escaped_text(std::string_view text) { return escaped(text, "\t\n\""); }

std::string xml_name(std::string_view name) {
  const auto is_letter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; };
  std::string legal = name.empty() || !is_letter(name.front()) ? "_" : "";
  for (const char c : name) legal += is_letter(c) || (c >= '0' && c <= '9') || c == '.' || c == ':' ? c : '-';
  return legal;
}

std::string to_text(const Element& element) {
  Tag tag(xml_name(element.name));
  for (const Attribute& attribute : element.attributes) tag.add(xml_name(attribute.name), attribute.value);
  std::string content = escaped(trim(element.text));
  for (const Element& child : element.children) content += to_text(child);
  return tag.around(content);
}

std::string to_lines(const Element& element, bool any_names, std::string_view indent) {
  // Layout would change a text that stands among elements, as in an <edit>. A flame's own is of no account.
  const bool is_mixed = !trim(element.text).empty() && !element.children.empty();
  if (is_mixed && !indent.empty() && element.name != "layer")
    return fmt::format("{}{}{}\n", element.comments, indent, to_text(element));
  // Such as JWildfire's <variationGroup>. A name that starts in capitals is one of the usual, mistyped.
  const bool keeps_case = !element.spelling.empty() && element.spelling.front() == element.name.front();
  Tag tag(xml_name(keeps_case ? element.spelling : element.name));
  // The last of two with one name counts, and a tag keeps the first.
  std::map<std::string, std::string_view> values;
  for (const Attribute& attribute : element.attributes) values[lower_case(attribute.name)] = attribute.value;
  for (const Attribute& attribute : element.attributes) {
    tag.add(any_names ? attribute.name : xml_name(attribute.name), values[lower_case(attribute.name)]);
  }
  std::string content = element.children.empty() ? escaped_lines(element.text) : escaped(trim(element.text)) + "\n";
  for (const Element& child : element.children) content += to_lines(child, any_names, fmt::format("{}  ", indent));
  content += element.closing_comments;
  if (!element.children.empty()) content += indent;
  return fmt::format("{}{}{}\n", element.comments, indent, tag.around(content));
}

}  // namespace flambeau::format
