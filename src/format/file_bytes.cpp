#include "format/file_bytes.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "format/text.hpp"

namespace flambeau::format {
namespace {

std::vector<std::size_t> places_of_tags(std::string_view text) {
  std::vector<std::size_t> places;
  for (std::size_t at = text.find('<'); at != std::string_view::npos; at = text.find('<', at + 1)) places.push_back(at);
  return places;
}

bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }

}  // namespace

FileBytes::FileBytes(std::string_view bytes, std::string_view text) : units_(bytes), in_text_(places_of_tags(text)) {
  // A whole flame has a closing tag, and in UTF-16 its place shows the byte order.
  if (const std::size_t closing = bytes.find(std::string_view("<\0/\0", 4)); closing != std::string_view::npos) {
    width_ = 2;
    big_endian_ = closing % 2 == 1;
    is_utf8_ = false;
    units_.clear();
    for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
      units_ += bytes[big_endian_ ? at : at + 1] == 0 ? bytes[big_endian_ ? at + 1 : at] : '\xFF';
    }
  }
  for (std::size_t at = 0; at < bytes.size() && is_utf8_;) {
    const std::size_t length = is_ascii(bytes[at]) ? 1 : utf8_length(bytes.substr(at));
    is_utf8_ = length > 0;
    at += length;
  }
  if (units_.find("\r\n") != std::string::npos) line_end_ = "\r\n";
  in_units_ = places_of_tags(units_);
}

Extent FileBytes::locate(Extent element) const {
  const auto tags_before = [&](std::size_t place) {
    return std::ranges::lower_bound(in_text_, place) - in_text_.begin();
  };
  const std::size_t last_tag = in_units_.at(tags_before(element.end) - 1);
  const std::size_t end = std::min(units_.find_first_of("<>", last_tag + 1), units_.size());
  return {width_ * in_units_.at(tags_before(element.begin)), width_ * (end + (units_[end] == '>' ? 1 : 0))};
}

std::string FileBytes::encode(std::string_view xml) const {
  std::string narrow;
  for (std::size_t at = 0; at < xml.size(); ++at) {
    if (xml[at] == '\n') {
      narrow += line_end_;
    } else if (is_utf8_ || is_ascii(xml[at])) {
      narrow += xml[at];
    } else {
      // A character's number means the same in every encoding.
      const std::size_t length = std::max<std::size_t>(utf8_length(xml.substr(at)), 1);
      std::uint32_t code = static_cast<unsigned char>(xml[at]) & (0x7FU >> length);
      for (const std::size_t last = at + length - 1; at < last;)
        code = code << 6U | (static_cast<unsigned char>(xml[++at]) & 0x3FU);
      narrow += fmt::format("&#{};", code);
    }
  }
  if (width_ == 1) return narrow;
  std::string wide(2 * narrow.size(), '\0');
  for (std::size_t i = 0; i < narrow.size(); ++i) wide[2 * i + (big_endian_ ? 1 : 0)] = narrow[i];
  return wide;
}

}  // namespace flambeau::format
