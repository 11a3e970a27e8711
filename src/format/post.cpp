#include "flambeau/post.hpp"

#include <algorithm>
#include <array>
#include <tuple>

#include "flambeau/error.hpp"
#include "flambeau/file.hpp"
#include "flame/visit.hpp"
#include "format/dialect.hpp"
#include "format/embedded.hpp"
#include "format/text.hpp"
#include "format/xml.hpp"
#include "variations/formula/quotation.hpp"

namespace flambeau {
namespace post {
namespace {

using namespace format;

constexpr std::size_t absent = std::string_view::npos;

bool has(std::string_view text, std::string_view part) { return text.find(part) != absent; }

/// Each of `spellings`, which have spaces between them, becomes `plain`.
void respell(std::string& text, std::string_view spellings, std::string_view plain) {
  for (const std::string_view spelling : split_words(spellings)) {
    std::string result;
    std::size_t from = 0;
    for (std::size_t at = text.find(spelling); at != absent; at = text.find(spelling, from)) {
      result.append(text, from, at - from).append(plain);
      from = at + spelling.size();
    }
    text = result.append(text, from);
  }
}

/// The opening and closing tags that have one of these `names` become `instead`. `brackets` are "<>" or "[]".
void replace_tags(std::string& text, std::string_view brackets, std::string_view names, std::string_view instead) {
  constexpr std::size_t longest_tag = 400;
  const std::vector<std::string_view> wanted = split_words(names);
  const std::string_view whole = text;
  std::string result;
  std::size_t from = 0;
  for (std::size_t at = whole.find(brackets[0]); at != absent; at = whole.find(brackets[0], at + 1)) {
    std::string_view tag = whole.substr(at + 1, longest_tag);
    const std::size_t end = tag.find_first_of(brackets);
    if (end == absent || tag[end] != brackets[1]) continue;
    tag = tag.substr(0, end).substr(tag.starts_with('/') ? 1 : 0);
    if (std::ranges::count(wanted, lower_case(tag.substr(0, tag.find_first_of(" \n=:/")))) == 0) continue;
    result.append(whole.substr(from, at - from)).append(instead);
    from = at + end + 2;
    // A <br> is usually at the end of a line already.
    if (instead == "\n" && whole.substr(from).starts_with('\n')) ++from;
  }
  text = result.append(whole.substr(from));
}

void remove_html(std::string& text) {
  replace_tags(text, "<>", "br p div li blockquote", "\n");
  replace_tags(text, "<>", "a b code em font i pre span strong tt u wbr", "");
  respell(text, "&nbsp; &#160; &#xA0; &#xa0;", " ");
  respell(text, "&shy; &#173; &#8203;", "");
  respell(text, "&ldquo; &rdquo; &bdquo; &Prime; &#8220; &#8221; &#8222; &#8243;", "\"");
  respell(text, "&lsquo; &rsquo; &prime; &#8216; &#8217; &#8242;", "'");
  respell(text, "&ndash; &minus; &#8211; &#8722;", "-");
}

/// Whether the markup itself is written in entities, and not only something in a name.
bool is_escaped(std::string_view text) {
  const std::string lower = lower_case(text);
  return std::ranges::any_of(split_words("lt;xform #60;xform #x3c;xform lt;iterator =&quot; =&#34; =&#034; =&amp;"),
                             [&](std::string_view sign) { return has(lower, sign); });
}

/// Only those that are closed, since `[i]` may be part of a name or a formula.
void remove_bbcode(std::string& text) {
  const std::string lower = lower_case(text);
  for (const std::string_view name :
       split_words("b center code color font html i indent left noparse php quote s size spoiler tt u url xml")) {
    if (has(lower, "[/" + std::string(name))) replace_tags(text, "[]", name, "");
  }
}

void undo_typography(std::string& text) {
  // French has a space inside its quotation marks, which numbers do not mind.
  respell(text, "\u201C \u201D \u201E \u201F \u2033 \u00AB \u00BB \xC2\x84 \xC2\x93 \xC2\x94", "\"");
  respell(text, "\u2018 \u2019 \u201A \u2032 \xC2\x91 \xC2\x92", "'");
  respell(text, "\u2010 \u2011 \u2013 \u2212", "-");
  respell(text, "\u2002 \u2003 \u2007 \u2009 \u202F \u3000", " ");
  respell(text, "\u00AD \u200B \u200C \u200D \u200E \u200F \u2060", "");
}

std::string without_decoration(std::string text) {
  // Quoting a post may escape it again.
  constexpr int most_escapes = 3;
  remove_html(text);
  for (int round = 0; round < most_escapes && is_escaped(text); ++round) {
    text = decode_entities(text);
    remove_html(text);
  }
  remove_bbcode(text);
  undo_typography(text);
  return text;
}

std::size_t width_of(std::string_view line) {
  return std::ranges::count_if(line, [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80; });
}

/// Whether the first letters of a name follow a value at the end of `line`, and `next` has the others.
bool cuts_name(std::string_view line, std::string_view next) {
  constexpr std::string_view letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_";
  const std::string_view before = line.substr(0, line.find_last_not_of(letters) + 1);
  const std::string_view after = next.substr(std::min(next.find_first_not_of(letters), next.size()));
  return before != line && before.ends_with("\" ") && after.starts_with("=\"");
}

/// A line goes straight on in the next if it is within `slack` of the widest that has an attribute, or cuts a name.
std::string rejoined(std::string_view text, std::size_t slack) {
  const std::vector<std::string_view> lines = split_lines(text);
  std::size_t width = 0;
  for (const std::string_view line : lines) {
    if (has(line, "=\"") || has(line, "='")) width = std::max(width, width_of(line));
  }
  std::string joined;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const bool is_full = width_of(lines[i]) <= width && width_of(lines[i]) + slack >= width;
    joined.append(lines[i]).append(is_full || (i + 1 < lines.size() && cuts_name(lines[i], lines[i + 1])) ? "" : "\n");
  }
  return joined;
}

const Dialect* dialect_of_version(const std::string& version) {
  return &detect_dialect({.name = "flame", .attributes = {{"version", version}}});
}

/// A line end in a version hides the program that wrote the flame. It stood for a space or for nothing.
std::string with_whole_versions(std::string text) {
  constexpr std::string_view start = "version=\"";
  for (std::size_t at = text.find(start); at != absent; at = text.find(start, at)) {
    at += start.size();
    const std::string version = text.substr(at, text.find('"', at) - at);
    const std::size_t cut = version.find('\n');
    if (cut == absent) continue;
    for (const char* const between : {"", " "}) {
      if (dialect_of_version(std::string(version).replace(cut, 1, between)) == dialect_of_version(version)) continue;
      text.replace(at + cut, 1, between);
      break;
    }
  }
  return text;
}

/// Less is better: more flames, then fewer faults, then fewer attributes that mean nothing here.
std::tuple<int, std::size_t, std::size_t> damage_in(std::string_view text) {
  int flames = 0;
  std::size_t faults = 0, strays = 0;
  try {
    for (const Entry& entry : parse(text, "", {.ignore_unknown = true})) {
      faults += entry.flame ? entry.unsupported.size() : 1;
      if (!entry.flame) continue;
      ++flames;
      strays += entry.flame->extras.attributes.size();
      for_each_xform(*entry.flame, [&](const Xform& xform) { strays += xform.extras.attributes.size(); });
    }
  } catch (const Error&) {
    return {1, 0, 0};
  }
  return {-flames, faults, strays};
}

}  // namespace
}  // namespace post

std::string mended_post(std::string_view content) {
  constexpr std::size_t largest_post = std::size_t{4} << 20U;
  std::string best(content);
  if (content.size() > largest_post || format::is_picture(content)) return best;
  const std::string plain = format::decode_text(post::without_decoration(format::decode_characters(content)));
  const std::string decoded = format::decode_text(content);
  if (std::string whole = post::with_whole_versions(decoded); whole != decoded) best = std::move(whole);
  auto least = post::damage_in(best);
  // A line that has lost a tag such as [code] is shorter than it was cut.
  constexpr std::size_t slack = 20;
  for (const std::string& joined : {plain, post::rejoined(plain, 0), post::rejoined(plain, slack)}) {
    const std::string mended = post::with_whole_versions(joined);
    if (const auto damage = post::damage_in(mended); damage < least) std::tie(least, best) = std::tie(damage, mended);
  }
  return best;
}

}  // namespace flambeau
