#include "format/embedded.hpp"

#include <fmt/core.h>

#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <charconv>
#include <memory>
#include <vector>

#include "flambeau/error.hpp"
#include "format/disk.hpp"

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

/// A flame that is too long for one comment: "flam3_genome (1/3): ...", "flam3_genome (2/3): ..." and so on.
class Pieces {
 public:
  static constexpr std::string_view opening = "flam3_genome (";

  void add(std::string_view comment) {
    if (taken_ == 0) {
      const std::string_view count = comment.substr(std::min(comment.size(), opening.size() + 2));
      std::from_chars(count.data(), count.data() + count.size(), count_);
    }
    const std::string label = fmt::format("{}{}/{}): ", opening, taken_ + 1, count_);
    if (taken_ == count_ || !comment.starts_with(label)) refuse();
    text_ += comment.substr(label.size());
    ++taken_;
  }
  bool begun() const { return taken_ > 0; }
  bool whole() const { return begun() && taken_ == count_; }
  const std::string& text() const { return text_; }
  [[noreturn]] void refuse() const { throw Error(fmt::format("piece {} of this JPEG's flame is missing", taken_ + 1)); }

 private:
  std::string text_;
  std::size_t taken_ = 0, count_ = 0;
};

std::string from_jpeg(Cursor file) {
  constexpr std::size_t fill = 0xFF, comment = 0xFE, start_of_scan = 0xDA, end_of_image = 0xD9;
  Pieces pieces;
  file.take(2);
  while (!pieces.whole()) {
    std::size_t marker = fill;
    while (marker == fill) marker = file.big_endian(1);
    if (marker == start_of_scan || marker == end_of_image) {
      if (pieces.begun()) pieces.refuse();
      throw Error("this JPEG has no flame in its metadata");
    }
    const std::size_t length = file.big_endian(2);
    if (length < 2) throw Error("the JPEG is damaged");
    const std::string_view segment = file.take(length - 2);
    if (marker != comment) continue;
    if (segment.starts_with(Pieces::opening)) {
      pieces.add(segment);
    } else if (holds_flame(segment)) {
      return std::string(segment);
    }
  }
  return pieces.text();
}

/// Any string attribute of the first header.
std::string from_exr(Cursor file) {
  constexpr std::size_t version_bytes = 4;
  file.take(exr_signature.size() + version_bytes);
  while (!file.string().empty()) {
    const std::string_view type = file.string();
    const std::string_view value = file.take(file.little_endian(4));
    if (type == "string" && holds_flame(value)) return std::string(value);
  }
  throw Error("this OpenEXR picture has no flame in its metadata");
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
  return std::nullopt;
}

}  // namespace flambeau::format
