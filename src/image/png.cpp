// Bands of rows are compressed apart. Each ends on a whole byte and refers to nothing before it, so that one after
// another they are a single zlib stream; only its checksum has to be put together afterwards.

#include "image/png.hpp"

#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <memory>
#include <new>
#include <stdexcept>
#include <string_view>

#include "base/parallel.hpp"
#include "image/png_filter.hpp"

namespace flambeau::image {
namespace {

using namespace std::string_view_literals;

/// Small enough to stay in a core's cache and to share 1080p among many cores.
constexpr std::size_t band_bytes = std::size_t{128} * 1024;

std::string big_endian(std::uint32_t value) {
  return {static_cast<char>(value >> 24), static_cast<char>(value >> 16), static_cast<char>(value >> 8),
          static_cast<char>(value)};
}

std::string chunk(std::string_view type, std::string_view data) {
  std::string bytes;
  bytes.reserve(data.size() + 12);
  bytes.append(big_endian(data.size())).append(type).append(data);
  bytes += big_endian(crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()) + 4, bytes.size() - 4));
  return bytes;
}

/// International text, compressed, with no language or translated key.
std::string text_chunk(const std::string& key, const std::string& text) {
  uLongf size = compressBound(text.size());
  std::string packed(size, '\0');
  if (compress(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(text.data()),
               text.size()) != Z_OK) {
    throw std::bad_alloc();
  }
  return chunk("iTXt", key + std::string("\0\x01\0\0\0"sv) + packed.substr(0, size));
}

struct Band {
  std::string chunk;
  uLong checksum = 0;
  std::size_t filtered_size = 0;
};

/// One thread's compressor and buffers.
class BandEncoder {
 public:
  explicit BandEncoder(const Image& image) : image_(image), row_size_(image.width * pixel_bytes), zeros_(row_size_) {
    // A flame's grain has few repeats other than runs, so looking for runs alone is both faster and smaller.
    constexpr int raw_stream = -MAX_WBITS, memory_level = 8;
    if (deflateInit2(&stream_, 1, Z_DEFLATED, raw_stream, memory_level, Z_RLE) != Z_OK) throw std::bad_alloc();
  }
  BandEncoder(const BandEncoder&) = delete;
  BandEncoder& operator=(const BandEncoder&) = delete;
  ~BandEncoder() { deflateEnd(&stream_); }

  Band encode(std::size_t first_row, std::size_t rows) {
    filtered_.resize(rows * (1 + row_size_));
    for (std::size_t i = 0; i < rows; ++i) {
      const std::uint8_t* row = image_.pixels.data() + (first_row + i) * row_size_;
      filter_row(row, first_row + i == 0 ? zeros_.data() : row - row_size_, row_size_, &filtered_[i * (1 + row_size_)]);
    }
    return {chunk("IDAT", compress()), adler32_z(1, filtered_.data(), filtered_.size()), filtered_.size()};
  }

 private:
  std::string_view compress() {
    constexpr std::size_t room_for_flush = 16;
    deflateReset(&stream_);
    compressed_.resize(deflateBound(&stream_, filtered_.size()) + room_for_flush);
    stream_.next_in = filtered_.data();
    stream_.avail_in = filtered_.size();
    stream_.next_out = reinterpret_cast<Bytef*>(compressed_.data());
    stream_.avail_out = compressed_.size();
    if (deflate(&stream_, Z_SYNC_FLUSH) != Z_OK || stream_.avail_out == 0) {
      throw std::logic_error("zlib needed more room than it asked for");
    }
    return {compressed_.data(), stream_.total_out};
  }

  const Image& image_;
  std::size_t row_size_;
  std::vector<std::uint8_t> zeros_;
  std::vector<std::uint8_t> filtered_;
  std::string compressed_;
  z_stream stream_{};
};

std::vector<Band> encode_bands(const Image& image, int threads) {
  const std::size_t height = image.height;
  const std::size_t band_rows = std::max<std::size_t>(1, band_bytes / (image.width * pixel_bytes));
  std::vector<Band> bands((height + band_rows - 1) / band_rows);
  std::vector<std::unique_ptr<BandEncoder>> encoders(std::min<std::size_t>(threads, bands.size()));
  parallel_for(threads, bands.size(), [&](std::size_t band, int thread) {
    if (!encoders[thread]) encoders[thread] = std::make_unique<BandEncoder>(image);
    const std::size_t first_row = band * band_rows;
    bands[band] = encoders[thread]->encode(first_row, std::min(band_rows, height - first_row));
  });
  return bands;
}

}  // namespace

std::vector<std::string> encode_png(const Image& image, int threads) {
  constexpr auto signature = "\x89PNG\r\n\x1a\n"sv;
  constexpr auto rgb_8_bits = "\x08\x02\0\0\0"sv;
  constexpr auto zlib_header = "\x78\x01"sv;
  constexpr auto empty_last_block = "\x03\0"sv;

  std::vector<std::string> pieces;
  pieces.push_back(std::string(signature) +
                   chunk("IHDR", (big_endian(image.width) + big_endian(image.height)).append(rgb_8_bits)));
  for (const auto& [key, text] : image.text) pieces.back() += text_chunk(key, text);
  pieces.back() += chunk("IDAT", zlib_header);
  uLong checksum = 1;
  for (Band& band : encode_bands(image, threads)) {
    checksum = adler32_combine(checksum, band.checksum, static_cast<z_off_t>(band.filtered_size));
    pieces.push_back(std::move(band.chunk));
  }
  pieces.push_back(chunk("IDAT", std::string(empty_last_block) + big_endian(checksum)) + chunk("IEND", ""));
  return pieces;
}

}  // namespace flambeau::image
