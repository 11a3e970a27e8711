#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "commands.hpp"

namespace flambeau::cli {

std::string man_page(const std::vector<Command>& commands);
std::string bash_completion(const std::vector<Command>& commands);
std::string zsh_completion(const std::vector<Command>& commands);
std::string fish_completion(const std::vector<Command>& commands);

inline bool is_positional(const Option& option) { return option.names.front() != '-'; }

inline std::vector<std::string> split_at(char separator, std::string_view text) {
  std::vector<std::string> pieces(1);
  for (const char c : text) {
    if (c == separator) {
      pieces.emplace_back();
    } else {
      pieces.back() += c;
    }
  }
  return pieces;
}

/// Puts a backslash before each of the `special` characters.
inline std::string escaped(std::string_view text, std::string_view special) {
  std::string result;
  for (const char c : text) {
    if (special.find(c) != std::string_view::npos) result += '\\';
    result += c;
  }
  return result;
}

}  // namespace flambeau::cli
