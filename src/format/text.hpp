#pragma once

// Text and numbers, read the same way in every locale.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "variations/catalog.hpp"

namespace flambeau::format {

using variations::lower_case;

inline constexpr std::string_view no_break_space = "\xC2\xA0", byte_order_mark = "\xEF\xBB\xBF";

/// The length of the well-formed UTF-8 character that starts `bytes` and is not ASCII, or 0.
std::size_t utf8_length(std::string_view bytes);
/// UTF-8 with \n line ends, from UTF-8, UTF-16 or Latin-1 with or without a byte order mark.
std::string decode_characters(std::string_view bytes);
/// The same for XML, which also loses the quote marks of mail. It has a `<` for each one in `bytes`.
std::string decode_text(std::string_view bytes);
void append_utf8(std::string& text, char32_t code);

inline bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
inline bool is_control(char c) { return static_cast<unsigned char>(c) < ' '; }
std::string_view trim(std::string_view text);
std::vector<std::string_view> split_words(std::string_view text);
/// In double quotes for a message, and cut short if it is long.
std::string in_quotes(std::string_view text);

/// The whole of `word` as a number, which may be infinite or NaN. One comma may stand for the decimal point.
std::optional<double> to_number(std::string_view word);
/// Finite numbers with white space between them. The Error for anything else calls them `what`.
std::vector<double> to_numbers(std::string_view what, std::string_view text, std::size_t fewest, std::size_t most);

}  // namespace flambeau::format
