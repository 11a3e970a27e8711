#pragma once

// Text that mail has quoted, with a `>` before each line for each reply that it went through.

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace flambeau {

/// Without their line ends.
inline std::vector<std::string_view> split_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  for (std::size_t start = 0; start < text.size(); start += lines.back().size() + 1) {
    lines.push_back(text.substr(start, text.find('\n', start) - start));
  }
  return lines;
}

/// Removes up to `most` quote marks from the start of `line`, and says how many there were.
inline std::size_t remove_quote_marks(std::string_view& line, std::size_t most = std::string_view::npos) {
  std::size_t count = 0;
  for (; count < most; ++count) {
    const std::size_t first = line.find_first_not_of(" \t");
    if (first == std::string_view::npos || line[first] != '>') break;
    line.remove_prefix(first + 1);
  }
  if (count > 0 && line.starts_with(' ')) line.remove_prefix(1);
  return count;
}

inline bool is_quoted(std::string_view line) { return remove_quote_marks(line, 1) == 1; }

/// What a mail quotes, with one mark fewer on each line and on the same line numbers. A line without a mark that
/// touches the quotation has lost it by wrapping and is kept, unless it introduces it with a colon.
inline std::string quotation_in(std::string_view mail) {
  std::vector<std::string_view> lines = split_lines(mail);
  const auto is_border = [](std::string_view line) {
    const std::size_t last = line.find_last_not_of(" \t\r");
    return last == std::string_view::npos || line[last] == ':' || line.substr(0, last + 1) == "--";
  };
  auto first = std::ranges::find_if(lines, is_quoted);
  if (first == lines.end()) return std::string(mail);
  while (first != lines.begin() && !is_border(first[-1])) --first;
  const auto end = std::find_if(std::find_if(lines.rbegin(), lines.rend(), is_quoted).base(), lines.end(), is_border);
  std::string quotation(first - lines.begin(), '\n');
  for (; first != end; ++first) {
    remove_quote_marks(*first, 1);
    quotation.append(*first) += '\n';
  }
  return quotation;
}

/// Goes into the quotations in `text` for as long as `is_mail` says of it that the matter lies there.
template <class Test>
std::string innermost_quotation(std::string text, Test is_mail) {
  constexpr int most_replies = 32;
  for (int depth = 0; depth < most_replies && is_mail(split_lines(text)); ++depth) text = quotation_in(text);
  return text;
}

}  // namespace flambeau
