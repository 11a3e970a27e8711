#include "format/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

#include "flambeau/error.hpp"
#include "format/quoted_xml.hpp"

namespace flambeau::format {
namespace {

bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80; }

std::string from_utf16(std::string_view bytes, bool big_endian) {
  const auto unit = [&](std::size_t at) -> char32_t {
    if (at + 1 >= bytes.size()) return 0;
    const char32_t first = static_cast<unsigned char>(bytes[at]), second = static_cast<unsigned char>(bytes[at + 1]);
    return big_endian ? first << 8U | second : second << 8U | first;
  };
  std::string text;
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
    char32_t code = unit(at);
    if (code >> 10U == 0xD800 >> 10U && unit(at + 2) >> 10U == 0xDC00 >> 10U) {
      at += 2;
      code = 0x10000 + ((code & 0x3FFU) << 10U | (unit(at) & 0x3FFU));
    }
    append_utf8(text, code);
  }
  return text;
}

/// Whether UTF-16 is big-endian, or nothing for other text. Without a mark, ASCII shows by its zero bytes.
std::optional<bool> utf16_order(std::string_view bytes) {
  if (bytes.starts_with("\xFE\xFF")) return true;
  if (bytes.starts_with("\xFF\xFE")) return false;
  const std::size_t units = std::min<std::size_t>(bytes.size() / 2, 512);
  std::size_t first_zero = 0, second_zero = 0;
  for (std::size_t i = 0; i < units; ++i) {
    first_zero += bytes[2 * i] == 0 && bytes[2 * i + 1] != 0 ? 1 : 0;
    second_zero += bytes[2 * i] != 0 && bytes[2 * i + 1] == 0 ? 1 : 0;
  }
  if (2 * std::max(first_zero, second_zero) <= units) return std::nullopt;
  return first_zero > second_zero;
}

}  // namespace

std::size_t utf8_length(std::string_view bytes) {
  const auto lead = static_cast<unsigned char>(bytes[0]);
  const std::size_t length = lead < 0xC2 || lead > 0xF4 ? 0 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
  if (length == 0 || bytes.size() < length) return 0;
  char32_t code = lead & (0x7FU >> length);
  for (const char byte : bytes.substr(1, length - 1)) {
    if (!continues_character(byte)) return 0;
    code = code << 6U | (static_cast<unsigned char>(byte) & 0x3FU);
  }
  const bool overlong = (length == 3 && code < 0x800) || (length == 4 && code < 0x10000);
  return overlong || code > 0x10FFFF || (code >= 0xD800 && code < 0xE000) ? 0 : length;
}

void append_utf8(std::string& text, char32_t code) {
  if (code > 0x10FFFF || (code >= 0xD800 && code < 0xE000)) code = 0xFFFD;
  const unsigned following = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  text += static_cast<char>((following == 0 ? 0 : 0xFF80U >> following) | code >> (6 * following));
  for (unsigned i = following; i-- > 0;) text += static_cast<char>(0x80U | (code >> (6 * i) & 0x3FU));
}

std::string decode_characters(std::string_view bytes) {
  std::string wide;
  if (const std::optional<bool> big_endian = utf16_order(bytes)) bytes = wide = from_utf16(bytes, *big_endian);
  std::string text;
  text.reserve(bytes.size());
  // Decided for each character, because pasted files mix encodings and carry marks in the middle.
  for (std::size_t at = 0; at < bytes.size();) {
    const auto byte = static_cast<unsigned char>(bytes[at]);
    const std::size_t length = byte < 0x80 ? 0 : utf8_length(bytes.substr(at));
    const std::string_view character = bytes.substr(at, std::max<std::size_t>(length, 1));
    at += character.size();
    if (byte == '\r') {
      if (at == bytes.size() || bytes[at] != '\n') text += '\n';
    } else if (byte < 0x80) {
      text += character[0];
    } else if (character == no_break_space || character == "\xA0") {
      text += ' ';  // Web pages turn spaces into no-break ones.
    } else if (length == 0) {
      append_utf8(text, byte);
    } else if (character != byte_order_mark) {
      text += character;
    }
  }
  return text;
}

std::string decode_text(std::string_view bytes) { return without_quote_marks(decode_characters(bytes)); }

std::string_view trim(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::vector<std::string_view> split_words(std::string_view text) {
  std::vector<std::string_view> words;
  for (text = trim(text); !text.empty(); text = trim(text.substr(words.back().size()))) {
    words.emplace_back(text.begin(), std::find_if(text.begin(), text.end(), is_space));
  }
  return words;
}

std::string in_quotes(std::string_view text) {
  std::size_t shown = std::min<std::size_t>(text.size(), 60);
  while (shown < text.size() && continues_character(text[shown])) ++shown;
  std::string start(text.substr(0, shown));
  std::replace_if(start.begin(), start.end(), is_space, ' ');
  return fmt::format("\"{}{}\"", start, shown < text.size() ? "..." : "");
}

std::optional<double> to_number(std::string_view word) {
  if (word.starts_with('+') && !word.starts_with("+-")) word.remove_prefix(1);
  std::string with_point;
  if (const std::size_t comma = word.find(','); comma != std::string_view::npos) {
    if (comma + 1 == word.size()) return std::nullopt;
    with_point = word;
    with_point[comma] = '.';
    word = with_point;
  }
  double value = 0;
  const char* const last = word.data() + word.size();
  const auto [end, error] = std::from_chars(word.data(), last, value);
  if (end != last || error == std::errc::invalid_argument) return std::nullopt;
  if (error != std::errc::result_out_of_range) return value;
  const bool tiny = lower_case(word).find("e-") != std::string::npos;
  return (word.starts_with('-') ? -1 : 1) * (tiny ? 0 : std::numeric_limits<double>::infinity());
}

std::vector<double> to_numbers(std::string_view what, std::string_view text, std::size_t fewest, std::size_t most) {
  const auto refuse = [&](std::string_view demand) {
    const bool commas = text.find(',') != std::string_view::npos;
    return Error(
        fmt::format("{} is {}; it must be {}{}", what, in_quotes(text), demand,
                    commas ? " (its commas could be decimal commas or separators; use points and spaces)" : ""));
  };
  const auto wanted = [&] {
    if (most == 1) return std::string("a number");
    return fewest == most ? fmt::format("{} numbers", most) : fmt::format("from {} to {} numbers", fewest, most);
  };
  std::vector<double> numbers;
  for (std::string_view rest = trim(text); !rest.empty();) {
    const std::string_view word(rest.begin(), std::find_if(rest.begin(), rest.end(), is_space));
    const std::optional<double> number = to_number(word);
    if (!number || numbers.size() == most) throw refuse(wanted());
    if (!std::isfinite(*number)) throw refuse("finite");
    numbers.push_back(*number);
    rest = trim(rest.substr(word.size()));
  }
  if (numbers.size() < fewest) throw refuse(wanted());
  return numbers;
}

}  // namespace flambeau::format
