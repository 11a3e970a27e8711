#include "format/embedded.hpp"

#include <fmt/format.h>

#define ZLIB_CONST
#include <zlib.h>

#include <charconv>
#include <map>
#include <memory>
#include <vector>

#include "flambeau/error.hpp"
#include "format/disk.hpp"
#include "format/text_flames.hpp"

namespace flambeau::format {
namespace {

constexpr std::string_view png_signature = "\x89PNG\r\n\x1a\n";
constexpr std::string_view jpeg_signature = "\xFF\xD8\xFF";
constexpr std::string_view exr_signature = "\x76\x2F\x31\x01";

struct CutShort : std::exception {};

/// Takes pieces from the front of a picture's bytes.
class Cursor {
 public:
  explicit Cursor(std::string_view bytes) : rest_(bytes) {}

  std::string_view take(std::size_t count) {
    if (count > rest_.size()) throw CutShort();
    const std::string_view piece = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return piece;
  }
  std::size_t big_endian(std::size_t count) {
    std::size_t value = 0;
    for (const char byte : take(count)) value = value << 8U | static_cast<unsigned char>(byte);
    return value;
  }
  std::size_t little_endian(std::size_t count) {
    std::size_t value = 0;
    for (std::size_t i = 0; i < count; ++i) value |= big_endian(1) << (8 * i);
    return value;
  }
  /// Up to a zero byte, which is taken too.
  std::string_view string() {
    const std::string_view text = take(rest_.find('\0'));
    take(1);
    return text;
  }
  std::string_view rest() const { return rest_; }

 private:
  std::string_view rest_;
};

/// Takes what it yields from `allowance`.
std::string inflated(std::string_view packed, std::size_t& allowance) {
  z_stream stream{};
  if (inflateInit(&stream) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, int (*)(z_stream*)> end(&stream, inflateEnd);
  stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
  stream.avail_in = packed.size();
  std::string text;
  std::vector<char> buffer(4096);
  for (int status = Z_OK; status != Z_STREAM_END;) {
    stream.next_out = reinterpret_cast<Bytef*>(buffer.data());
    stream.avail_out = buffer.size();
    status = inflate(&stream, Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END) throw Error("the picture's compressed text is damaged");
    const std::size_t size = buffer.size() - stream.avail_out;
    if (size > allowance)
      throw Error(fmt::format("the picture holds more than {} MiB of text", largest_embedded_text >> 20U));
    allowance -= size;
    text.append(buffer.data(), size);
  }
  return text;
}

bool holds_flame(std::string_view text) {
  return text.find("<flame") != std::string_view::npos || text.find("<jwf-flame") != std::string_view::npos;
}

/// Every program has its own key, so any text chunk will do.
std::string from_png(Cursor file) {
  std::size_t allowance = largest_embedded_text;
  file.take(png_signature.size());
  while (true) {
    const std::size_t length = file.big_endian(4);
    const std::string_view type = file.take(4);
    if (type == "IEND") throw Error("this PNG has no flame in its metadata");
    Cursor chunk(file.take(length));
    file.take(4);
    if (type != "tEXt" && type != "zTXt" && type != "iTXt") continue;
    chunk.string();
    const bool packed = type == "zTXt" || (type == "iTXt" && chunk.big_endian(1) != 0);
    if (type != "tEXt") chunk.take(1);
    if (type == "iTXt") {
      chunk.string();
      chunk.string();
    }
    std::string text = packed ? inflated(chunk.rest(), allowance) : std::string(chunk.rest());
    if (holds_flame(text)) return text;
  }
}

/// A flame that is cut up, under the keys "flam3_genome (1/3)", "flam3_genome (2/3)" and so on, in any order.
class Pieces {
 public:
  /// Whether `key` is a piece's.
  bool add(std::string_view key, std::string_view text) {
    const std::size_t slash = key.find('/');
    if (!key.starts_with(opening) || slash == std::string_view::npos) return false;
    std::from_chars(key.data() + slash + 1, key.data() + key.size(), count_);
    texts_.emplace(key, text);
    return true;
  }

  /// For when all of the metadata has been seen. `picture` is what messages call it.
  std::string joined(std::string_view picture) const {
    if (texts_.empty()) throw Error(fmt::format("this {} has no flame in its metadata", picture));
    std::string text;
    for (std::size_t number = 1; number == 1 || number <= count_; ++number) {
      const auto piece = texts_.find(fmt::format("{}{}/{})", opening, number, count_));
      if (piece == texts_.end() || count_ == 0) {
        throw Error(fmt::format("piece {} of this {}'s flame is missing", number, picture));
      }
      text += piece->second;
    }
    return text;
  }

 private:
  static constexpr std::string_view opening = "flam3_genome (";
  std::map<std::string_view, std::string_view> texts_;
  std::size_t count_ = 0;
};

std::string from_jpeg(Cursor file) {
  constexpr std::size_t fill = 0xFF, comment = 0xFE, start_of_scan = 0xDA, end_of_image = 0xD9;
  Pieces pieces;
  file.take(2);
  while (true) {
    std::size_t marker = fill;
    while (marker == fill) marker = file.big_endian(1);
    if (marker == start_of_scan || marker == end_of_image) return pieces.joined("JPEG");
    const std::size_t length = file.big_endian(2);
    if (length < 2) throw Error("the JPEG is damaged");
    const std::string_view segment = file.take(length - 2);
    if (marker != comment) continue;
    const std::size_t colon = segment.find(": ");
    if (colon != std::string_view::npos && pieces.add(segment.substr(0, colon), segment.substr(colon + 2))) continue;
    if (holds_flame(segment)) return std::string(segment);
  }
}

/// Any string attribute of the first header.
std::string from_exr(Cursor file) {
  constexpr std::size_t version_bytes = 4;
  file.take(exr_signature.size() + version_bytes);
  Pieces pieces;
  for (std::string_view name = file.string(); !name.empty(); name = file.string()) {
    const std::string_view type = file.string();
    const std::string_view value = file.take(file.little_endian(4));
    if (type == "string" && !pieces.add(name, value) && holds_flame(value)) return std::string(value);
  }
  return pieces.joined("OpenEXR picture");
}

}  // namespace

bool is_picture(std::string_view bytes) {
  return bytes.starts_with(png_signature) || bytes.starts_with(jpeg_signature) || bytes.starts_with(exr_signature);
}

std::optional<std::string> embedded_flame(std::string_view bytes) {
  try {
    if (bytes.starts_with(png_signature)) return from_png(Cursor(bytes));
    if (bytes.starts_with(jpeg_signature)) return from_jpeg(Cursor(bytes));
    if (bytes.starts_with(exr_signature)) return from_exr(Cursor(bytes));
  } catch (const CutShort&) {
    if (bytes.size() != start_of_huge_picture)
      throw Error("the picture is cut short, and no flame comes before the cut");
    throw Error(fmt::format("the picture has no flame in its first {} MiB", start_of_huge_picture >> 20U));
  }
  return xml_from_text_flames(bytes);
}

}  // namespace flambeau::format
