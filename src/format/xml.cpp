#include "format/xml.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <utility>

#include "format/text.hpp"

namespace flambeau::format {
namespace {

constexpr std::size_t none = std::string_view::npos;

bool is_name_character(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' || c == '-' || c == ':';
}

bool is_rare_in_names(char c) { return c == '.' || static_cast<unsigned char>(c) >= 0x80; }

bool is_xml_name(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, [](char c) { return is_name_character(c) || is_rare_in_names(c); });
}

std::optional<char32_t> entity_code(std::string_view name) {
  constexpr std::array<std::pair<std::string_view, char32_t>, 5> named{
      {{"amp", '&'}, {"lt", '<'}, {"gt", '>'}, {"quot", '"'}, {"apos", '\''}}};
  for (const auto& [known, code] : named) {
    if (name == known) return code;
  }
  if (!name.starts_with('#')) return std::nullopt;
  const bool hex = name.starts_with("#x") || name.starts_with("#X");
  std::uint32_t code = 0;
  const char* const last = name.data() + name.size();
  const auto [end, error] = std::from_chars(name.data() + (hex ? 2 : 1), last, code, hex ? 16 : 10);
  if (error != std::errc{} || end != last || code == 0) return std::nullopt;
  return code;
}

/// Control characters, which XML cannot hold, become U+FFFD.
std::string unescape(std::string_view raw) {
  std::string text;
  for (const char c : decode_entities(raw)) {
    if (is_control(c) && c != '\t' && c != '\n' && c != '\r') {
      append_utf8(text, 0xFFFD);
    } else {
      text += c;
    }
  }
  return text;
}

/// In UTF-8, or from Windows-1252 that was read as Latin-1.
bool starts_with_curly_quote(std::string_view text) {
  constexpr auto quotes = std::to_array<std::string_view>(
      {"\u2018", "\u2019", "\u201C", "\u201D", "\u201E", "\xC2\x84", "\xC2\x91", "\xC2\x92", "\xC2\x93", "\xC2\x94"});
  return std::ranges::any_of(quotes, [&](std::string_view quote) { return text.starts_with(quote); });
}

std::size_t find_coefs(std::string_view text) {
  constexpr std::string_view word = "coefs";
  for (std::size_t sign = text.find('='); sign != none; sign = text.find('=', sign + 1)) {
    std::size_t end = sign;
    while (end > 0 && is_space(text[end - 1])) --end;
    if (end >= word.size() && lower_case(text.substr(end - word.size(), word.size())) == word) return end;
  }
  return none;
}

class Scanner {
 public:
  Scanner(std::string_view text, std::span<const std::string_view> roots, std::span<const std::string_view> members,
          bool is_exact = false)
      : text_(text), roots_(roots), members_(members), is_exact_(is_exact) {}

  void run(const ElementVisitor& visit) {
    while (seek_root(visit)) {
      const std::size_t begin = at_;
      std::optional<Fault> fault;
      try {
        read_root();
        in_broken_ = false;
      } catch (const Fault& found) {
        fault = found;
        in_broken_ = true;
      }
      close_down_to(1);
      open_.front().begin = begin;
      open_.front().end = at_;
      visit(open_.front(), fault);
    }
  }

  std::string comments() {
    for (move_to(text_.find("<!--")); at_ < text_.size(); move_to(text_.find("<!--", at_))) {
      if (!keep_comment()) ++at_;
    }
    return std::move(comments_);
  }

 private:
  bool looking_at(std::string_view start) const { return text_.substr(at_).starts_with(start); }
  void move_to(std::size_t place) { at_ = std::min(place, text_.size()); }
  void skip_spaces() {
    while (at_ < text_.size() && is_space(text_[at_])) ++at_;
  }

  int line() {
    for (; counted_ < at_; ++counted_) line_ += text_[counted_] == '\n' ? 1 : 0;
    return line_;
  }

  std::string name_at(std::size_t start) const {
    std::size_t end = start = std::min(start, text_.size());
    while (end < text_.size() && (is_name_character(text_[end]) || (is_exact_ && is_rare_in_names(text_[end])))) ++end;
    const std::string_view name = text_.substr(start, end - start);
    return is_exact_ ? std::string(name) : lower_case(name);
  }

  void forgive(const char* fault) {
    if (is_exact_) throw Fault(line(), fault);
  }

  bool is_root(std::string_view name) const { return std::find(roots_.begin(), roots_.end(), name) != roots_.end(); }

  /// If a section starts here, steps over it and gives what it holds. One that is not closed before the next of its
  /// kind opens is no section, since it would swallow whatever lies between them.
  std::optional<std::string_view> section(std::string_view opening, std::string_view closing) {
    if (!looking_at(opening)) return std::nullopt;
    const std::size_t start = at_ + opening.size();
    const std::size_t end = text_.substr(0, text_.find(opening, start)).find(closing, start);
    if (end == none) return std::nullopt;
    move_to(end + closing.size());
    return text_.substr(start, end - start);
  }

  /// Whether one starts here.
  bool keep_comment() {
    const std::optional<std::string_view> said = section("<!--", "-->");
    if (!said) return false;
    comments_ += "<!--";
    // XML allows neither control characters nor two hyphens in a comment.
    for (const char c : *said) {
      if (c == '-' && comments_.ends_with('-') && !comments_.ends_with("<!--")) comments_ += ' ';
      comments_ += is_control(c) && !is_space(c) ? ' ' : c;
    }
    comments_ += said->ends_with('-') ? " -->\n" : "-->\n";
    return true;
  }

  bool seek_root(const ElementVisitor& visit) {
    for (move_to(text_.find('<', at_)); at_ < text_.size(); move_to(text_.find('<', at_))) {
      if (section("<!--", "-->")) continue;
      const std::string name = name_at(at_ + 1);
      if (is_root(name) && (is_exact_ || !is_prose(at_ + 1 + name.size()))) return true;
      if (looking_at("</") && is_root(name_at(at_ + 2))) in_broken_ = false;
      if (!in_broken_ && std::ranges::find(members_, name) != members_.end() && has_attribute()) {
        Element nameless{.line = line(), .begin = at_, .end = at_};
        visit(nameless, Fault(line(), fmt::format("this <{}> is outside any flame; an opening tag before it is "
                                                  "damaged, or a closing tag comes too early",
                                                  name)));
        in_broken_ = true;
      }
      ++at_;
    }
    return false;
  }

  bool has_attribute() const {
    const std::size_t next = text_.find_first_of("=<>", at_ + 1);
    return next != none && text_[next] == '=';
  }

  /// Whether a tag's name ends at `place` with no attribute and is followed by words, as in "paste the <flame> below".
  bool is_prose(std::size_t place) const {
    if (place == text_.size() || text_[place] != '>') return false;
    const std::size_t next = text_.find_first_not_of(" \t\n", place + 1);
    return next == none || text_[next] != '<';
  }

  void read_root() {
    open_.clear();
    comments_.clear();
    nodes_ = 0;
    if (read_start_tag()) return;
    while (true) {
      const std::size_t start = at_;
      const int start_line = line();
      move_to(text_.find('<', at_));
      add_text(unescape(text_.substr(start, at_ - start)), start_line);
      if (at_ == text_.size()) throw unclosed("the file ends");
      if (keep_comment()) continue;
      const int tag_line = line();
      if (const auto data = section("<![CDATA[", "]]>")) {
        add_text(*data, tag_line);
      } else if (looking_at("<!--")) {
        throw Fault(tag_line, "this comment has no closing -->");
      } else if (looking_at("<![CDATA[")) {
        throw Fault(tag_line, "this CDATA section has no closing ]]>");
      } else if (looking_at("</")) {
        if (read_end_tag()) return;
      } else if (const std::string name = name_at(at_ + 1); name.empty()) {
        forgive("a < begins no tag");
        open_.back().text += text_[at_++];
      } else if (is_root(name) && !is_exact_) {
        throw unclosed("the next one begins");
      } else {
        if (!is_exact_ && is_part_of_flame(name) && open_.size() > 1 && is_part_of_flame(open_.back().name)) {
          close_down_to(open_.size() - 1);
        }
        if (read_start_tag()) close_down_to(open_.size() - 1);
      }
    }
  }

  void add_text(std::string_view text, int first_line) {
    Element& element = open_.back();
    if (is_exact_) {
      if (!trim(text).empty()) element.children.push_back({.text = std::string(trim(text))});
      return;
    }
    element.text += text;
    if (const std::size_t place = find_coefs(text); place != none && element.loose_coefs_line == 0) {
      element.loose_coefs_line = first_line + static_cast<int>(std::ranges::count(text.substr(0, place), '\n'));
    }
  }

  Fault unclosed(std::string_view event) const {
    return {open_.front().line, fmt::format("{} before this <{}> is closed", event, open_.front().name)};
  }

  /// Whether it closed the root. One that nothing opened is ignored.
  bool read_end_tag() {
    const std::string name = name_at(at_ + 2);
    move_to(at_ + 2 + name.size());
    skip_spaces();
    if (name != open_.back().name || !looking_at(">")) forgive("an element is not closed by its own end tag");
    if (looking_at(">")) ++at_;
    for (std::size_t depth = open_.size(); depth-- > 0;) {
      if (open_[depth].name != name) continue;
      open_[depth].has_end_tag = true;
      open_[depth].closing_comments = std::exchange(comments_, {});
      close_down_to(std::max<std::size_t>(depth, 1));
      return depth == 0;
    }
    return false;
  }

  void close_down_to(std::size_t depth) {
    for (; open_.size() > depth; open_.pop_back()) {
      if (trim(open_.back().text).empty()) open_.back().text.clear();
      open_[open_.size() - 2].children.push_back(std::move(open_.back()));
    }
  }

  void count_node() {
    if (++nodes_ > most_nodes)
      throw Fault(line(), fmt::format("there are more than {} elements and attributes", most_nodes));
  }

  /// Opens an element, and says whether its tag also closes it.
  bool read_start_tag() {
    if (open_.size() == deepest_nesting) {
      throw Fault(line(), fmt::format("elements are nested more than {} deep", deepest_nesting));
    }
    count_node();
    Element& element = open_.emplace_back(Element{.name = name_at(at_ + 1), .line = line()});
    element.spelling = text_.substr(at_ + 1, element.name.size());
    element.comments = std::exchange(comments_, {});
    at_ += 1 + element.name.size();
    char quote = 0;
    while (true) {
      // JWildfire's names hold spaces, slashes and brackets, so a name is whatever comes before the equals sign.
      const std::size_t start = at_;
      const std::size_t end = text_.find_first_of("=<>", at_);
      if (end == none || text_[end] == '<') {
        move_to(end);
        throw Fault(element.line, fmt::format("the tag <{}> has no closing >", element.name));
      }
      std::string_view name = text_.substr(start, end - start);
      // Apophysis does not escape quotes, so a further one shows that the last value had not ended.
      if (const std::size_t last = quote == 0 ? none : name.rfind(quote); last != none) {
        forgive("a value has a stray quote");
        element.attributes.back().value += quote + unescape(name.substr(0, last));
        name.remove_prefix(last + 1);
      }
      at_ = end + 1;
      name = trim(name);
      if (text_[end] == '>') {
        if (!name.empty() && name != "/") forgive("an attribute has no value");
        return name.ends_with('/');
      }
      count_node();
      skip_spaces();
      quote = looking_at("\"") || looking_at("'") ? text_[at_] : '\0';
      const int value_line = line();
      if (starts_with_curly_quote(text_.substr(at_))) throw curly_quote(name);
      // A name may hold anything after its variation's, but a first word that has no letter is not part of it.
      const std::string_view first_word = name.substr(0, name.find_first_of(" \t\n"));
      const bool is_drawn = is_root(element.name) || is_part_of_flame(element.name) || element.name == "layer";
      if (is_drawn && first_word != name && std::ranges::none_of(first_word, is_name_character)) {
        throw Fault(value_line, fmt::format("there is stray text in this tag, at {}", in_quotes(name)));
      }
      if (is_exact_ && (quote == 0 || !is_xml_name(name))) throw Fault(line(), "an attribute is not name=\"value\"");
      std::string value(quote == 0 ? bare_value() : quoted_value(name));
      if (is_exact_) std::ranges::replace_if(value, is_space, ' ');
      element.attributes.push_back({std::string(name), unescape(value), value_line});
    }
  }

  Fault curly_quote(std::string_view name) {
    return {line(),
            fmt::format("the value of {} has a curly quote; replace curly quotes with straight ones", in_quotes(name))};
  }

  std::string_view bare_value() {
    const std::size_t start = at_;
    while (at_ < text_.size() && !is_space(text_[at_]) && !looking_at(">") && !looking_at("/>")) ++at_;
    return text_.substr(start, at_ - start);
  }

  std::string_view quoted_value(std::string_view name) {
    const char quote = text_[at_++];
    const std::size_t end = text_.find(quote, at_);
    const std::string_view value = text_.substr(at_, end - at_);
    const bool is_name = lower_case(name) == "name";
    // A value that a curly quote closes runs on to where the next one opens.
    if (end == none || (!is_name && value.ends_with('='))) {
      for (std::size_t i = 0; i < value.size() && value[i] != '\n'; ++i) {
        if (starts_with_curly_quote(value.substr(i))) throw curly_quote(name);
      }
    }
    if (end == none || swallows_root(value, is_name)) {
      throw Fault(line(), fmt::format("the value of {} has no closing quote", in_quotes(name)));
    }
    at_ = end + 1;
    return value;
  }

  /// Whether a value has run on into the next flame. A name may hold anything on its own line.
  bool swallows_root(std::string_view value, bool is_name) const {
    for (std::size_t i = value.find('<', is_name ? value.find('\n') : 0); i != none; i = value.find('<', i + 1)) {
      if (is_root(name_at(at_ + i + 1)) && value.ends_with('=')) return true;
    }
    return false;
  }

  std::string_view text_;
  std::span<const std::string_view> roots_, members_;
  bool is_exact_;
  bool in_broken_ = false;  ///< The root around this place has been reported already.
  std::size_t at_ = 0;
  std::size_t counted_ = 0;  ///< `line_` is the line of this place.
  int line_ = 1;
  std::vector<Element> open_;
  std::string comments_;  ///< Since the last tag.
  std::size_t nodes_ = 0;
};

}  // namespace

std::string decode_entities(std::string_view raw) {
  constexpr std::size_t longest_entity = 12;
  std::string text;
  for (std::size_t start = raw.find('&'); start != none; start = raw.find('&')) {
    text += raw.substr(0, start);
    raw.remove_prefix(start + 1);
    const std::size_t end = raw.substr(0, longest_entity).find(';');
    const std::optional<char32_t> code = end == none ? std::nullopt : entity_code(raw.substr(0, end));
    append_utf8(text, code.value_or('&'));
    if (code) raw.remove_prefix(end + 1);
  }
  return text += raw;
}

bool is_xform(std::string_view name) { return name == "xform" || name == "finalxform" || name == "bgxform"; }

bool is_part_of_flame(std::string_view name) {
  return is_xform(name) || name == "color" || name == "colors" || name == "palette" || name == "symmetry";
}

std::string_view Element::value(std::string_view lower_name) const {
  const auto found = std::find_if(attributes.rbegin(), attributes.rend(), [&](const Attribute& attribute) {
    return attribute.name.size() == lower_name.size() && lower_case(attribute.name) == lower_name;
  });
  return found == attributes.rend() ? std::string_view() : found->value;
}

std::string comments_in(std::string_view text) { return Scanner(text, {}, {}).comments(); }

void scan_xml(std::string_view text, std::span<const std::string_view> roots, const ElementVisitor& visit,
              std::span<const std::string_view> members) {
  Scanner(text, roots, members).run(visit);
}

void scan_exact_xml(std::string_view text, std::string_view root, const ElementVisitor& visit) {
  Scanner(text, {&root, 1}, {}, true).run(visit);
}

}  // namespace flambeau::format
