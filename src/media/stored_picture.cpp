#include "media/stored_picture.hpp"

#include <zlib.h>

#include <algorithm>
#include <cstdint>
#include <exception>
#include <fstream>
#include <string_view>

namespace flambeau::media {
namespace {

constexpr std::size_t longest_wanted_text = 1024;

struct EndOfFile : std::exception {};

/// A poster is too large to read whole.
class FileCursor {
 public:
  explicit FileCursor(const std::filesystem::path& path)
      : file_(path, std::ios::binary), size_(std::filesystem::file_size(path)) {}

  std::uint64_t size() const { return size_; }
  std::uint64_t place() const { return place_; }
  void go_to(std::uint64_t place) {
    if (place > size_) throw EndOfFile();
    file_.seekg(static_cast<std::streamoff>(place_ = place));
  }
  std::string take(std::uint64_t count) {
    if (count > size_ - place_) throw EndOfFile();
    std::string bytes(count, '\0');
    if (!file_.read(bytes.data(), static_cast<std::streamsize>(count))) throw EndOfFile();
    place_ += count;
    return bytes;
  }
  /// Passes `count` bytes, and gives the first of them.
  std::string skim(std::uint64_t count) {
    std::string start = take(std::min<std::uint64_t>(count, longest_wanted_text));
    go_to(place_ + count - start.size());
    return start;
  }
  std::uint64_t number(int bytes, bool big_endian) {
    std::string digits = take(bytes);
    if (!big_endian) std::ranges::reverse(digits);
    std::uint64_t value = 0;
    for (const char digit : digits) value = value << 8U | static_cast<unsigned char>(digit);
    return value;
  }
  /// Up to a zero byte, which is taken too.
  std::string word() {
    std::string text;
    if (!std::getline(file_, text, '\0') || file_.eof()) throw EndOfFile();
    place_ += text.size() + 1;
    return text;
  }

 private:
  std::ifstream file_;
  std::uint64_t size_, place_ = 0;
};

/// From what follows the key of a chunk that `text_chunk` wrote. Empty for any other.
std::string short_text(std::string_view data) {
  constexpr std::size_t flags = 5;
  data.remove_prefix(std::min(flags, data.size()));
  std::string text(longest_wanted_text, '\0');
  uLongf size = text.size();
  const int status = uncompress(reinterpret_cast<Bytef*>(text.data()), &size,
                                reinterpret_cast<const Bytef*>(data.data()), data.size());
  return text.substr(0, status == Z_OK ? size : 0);
}

void walk_png(FileCursor& file, bool to_the_end, StoredPicture& picture) {
  for (std::string type; type != "IEND";) {
    const std::uint64_t length = file.number(4, true);
    type = file.take(4);
    picture.has_pixels = picture.has_pixels || type == "IDAT" || type == "IEND";
    if (picture.has_pixels) {
      if (!to_the_end) return;
      const std::string chunk = type + file.take(length);
      if (crc32_z(0, reinterpret_cast<const Bytef*>(chunk.data()), chunk.size()) != file.number(4, true)) return;
      continue;
    }
    const std::string data = file.skim(length), key = data.substr(0, data.find('\0'));
    if (type.ends_with("Xt")) picture.text[key] = short_text(std::string_view(data).substr(key.size()));
    file.take(4);
  }
  picture.is_whole = true;
}

void walk_jpeg(FileCursor& file, bool, StoredPicture& picture) {
  constexpr std::uint64_t first_marker = 0xFFC0, comment = 0xFFFE, start_of_scan = 0xFFDA, end_of_image = 0xFFD9;
  // What is not understood is taken for pixels.
  for (std::uint64_t marker = 0; (marker = file.number(2, true)) != start_of_scan;) {
    if (marker < first_marker || marker > comment) break;
    const std::string data = file.skim(std::max<std::uint64_t>(file.number(2, true), 2) - 2);
    const std::size_t colon = data.find(": ");
    if (marker == comment && colon != std::string::npos) picture.text[data.substr(0, colon)] = data.substr(colon + 2);
  }
  picture.has_pixels = true;
  file.go_to(file.size() - 2);
  picture.is_whole = file.number(2, true) == end_of_image;
}

void walk_exr(FileCursor& file, bool, StoredPicture& picture) {
  file.take(4);  // The version.
  for (std::string name = file.word(); !name.empty(); name = file.word()) {
    const bool is_text = file.word() == "string";
    const std::string value = file.skim(file.number(4, false));
    if (is_text) picture.text[name] = value;
  }
  picture.has_pixels = true;
  // A table of offsets ends where the first block begins. A block is its row, its length and its bytes.
  file.go_to(file.number(8, false) - 8);
  file.go_to(file.number(8, false) + 4);
  const std::uint64_t length = file.number(4, false);
  picture.is_whole = length > 0 && file.place() + length == file.size();
}

}  // namespace

std::optional<StoredPicture> inspect_picture(const std::filesystem::path& path, bool to_the_end) {
  using Walk = void (*)(FileCursor&, bool, StoredPicture&);
  constexpr std::pair<std::string_view, Walk> walks[] = {
      {"\x89PNG\r\n\x1a\n", walk_png}, {"\xFF\xD8", walk_jpeg}, {"\x76\x2F\x31\x01", walk_exr}};
  FileCursor file(path);
  std::optional<StoredPicture> picture;
  try {
    const std::string start = file.skim(file.size());
    for (const auto& [signature, walk] : walks) {
      if (!start.starts_with(signature.substr(0, start.size()))) continue;
      picture.emplace();
      file.go_to(signature.size());
      walk(file, to_the_end, *picture);
    }
  } catch (const EndOfFile&) {
    return picture;
  }
  return picture;
}

}  // namespace flambeau::media
