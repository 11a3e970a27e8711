#include "media/frame_names.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace flambeau::media {

FrameNames::FrameNames(const std::filesystem::path& pattern)
    : folder_(pattern.parent_path()), before_(pattern.stem().string() + '-'), after_(pattern.extension().string()) {
  const std::string name = pattern.filename().string();
  for (std::size_t at = name.find('%'); at != std::string::npos; at = name.find('%', at + 1)) {
    const std::size_t end = name.find_first_not_of("0123456789", at + 1);
    if (end > at + 3 || end >= name.size() || name[end] != 'd') continue;
    before_ = name.substr(0, at);
    after_ = name.substr(end + 1);
    digits_ = std::max(std::stoi('0' + name.substr(at + 1, end - at - 1)), 1);
    return;
  }
}

std::filesystem::path FrameNames::operator()(int number) const {
  return folder_ / fmt::format("{}{:0{}}{}", before_, number, digits_, after_);
}

}  // namespace flambeau::media
