#include "flambeau/printable.hpp"

#include <algorithm>

#include "format/text.hpp"

namespace flambeau {
namespace {

std::uint32_t code_point_of(std::string_view character) {
  std::uint32_t code = static_cast<unsigned char>(character.front());
  if (character.size() > 1) code &= 0x7FU >> character.size();
  for (const char byte : character.substr(1)) code = code << 6U | (static_cast<unsigned char>(byte) & 0x3FU);
  return code;
}

bool acts_on_terminal(std::uint32_t code) {
  const auto within = [code](std::uint32_t first, std::uint32_t last) { return code >= first && code <= last; };
  return code < 0x20 || within(0x7F, 0x9F) || code == 0x61C || within(0x200E, 0x200F) || within(0x2028, 0x202E) ||
         within(0x2066, 0x2069);
}

}  // namespace

std::string replace_controls(std::string_view text, const std::function<std::string(std::uint32_t)>& replacement) {
  std::string result;
  while (!text.empty()) {
    const std::string_view character = text.substr(0, std::max<std::size_t>(format::utf8_length(text), 1));
    text.remove_prefix(character.size());
    const std::uint32_t code = code_point_of(character);
    acts_on_terminal(code) ? result += replacement(code) : result += character;
  }
  return result;
}

std::string printable(std::string_view text) {
  return replace_controls(text, [](std::uint32_t) { return " "; });
}

}  // namespace flambeau
