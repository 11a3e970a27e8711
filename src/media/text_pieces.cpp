#include "media/text_pieces.hpp"

#include <algorithm>

namespace flambeau::media {

std::vector<std::pair<std::string, std::string>> text_pieces(const std::string& key, const std::string& text,
                                                             std::size_t longest) {
  if (text.size() <= longest) return {{key, text}};
  std::vector<std::pair<std::string, std::string>> pieces;
  for (std::size_t begin = 0, end = 0; begin < text.size(); begin = end) {
    end = std::min(text.size(), begin + longest);
    for (int back = 0; back < 3 && (text[end] & 0xC0) == 0x80; ++back) --end;
    pieces.emplace_back(key, text.substr(begin, end - begin));
  }
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    pieces[i].first += " (" + std::to_string(i + 1) + "/" + std::to_string(pieces.size()) + ")";
  }
  return pieces;
}

}  // namespace flambeau::media
