#pragma once

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

namespace flambeau::media {

/// Keys and texts of at most `longest` bytes, which is at least 4. A text that fits keeps its key; a longer one is cut
/// between characters, into "key (1/3)", "key (2/3)" and so on.
std::vector<std::pair<std::string, std::string>> text_pieces(const std::string& key, const std::string& text,
                                                             std::size_t longest);

}  // namespace flambeau::media
