// Bands of rows are compressed apart. Each ends on a whole byte and refers to nothing before it, so that one after
// another they are a single zlib stream; only its checksum has to be put together afterwards.

#include "media/png.hpp"

#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <memory>
#include <new>
#include <stdexcept>
#include <string_view>

#include "media/big_endian.hpp"
#include "media/png_filter.hpp"
#include "os/parallel.hpp"

namespace flambeau::media {
namespace {

using namespace std::string_view_literals;

/// Small enough to stay in a core's cache and to share 1080p among many cores.
constexpr std::size_t band_bytes = std::size_t{128} * 1024;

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

std::string before_pixels(const Description& picture) {
  constexpr auto signature = "\x89PNG\r\n\x1a\n"sv, usual_methods = "\0\0\0"sv, perceptual_intent = "\0"sv;
  constexpr char rgb = 2, rgba = 6, per_metre = 1;
  const char bits = picture.format.depth == Depth::sixteen ? 16 : 8;
  std::string header = big_endian(picture.width) + big_endian(picture.height) + bits;
  header.append(1, picture.format.alpha ? rgba : rgb).append(usual_methods);
  std::string bytes = std::string(signature) + chunk("IHDR", header) + chunk("sRGB", perceptual_intent);
  if (picture.options.dpi > 0) {
    const std::string density = big_endian(std::lround(picture.options.dpi / 0.0254));
    bytes += chunk("pHYs", density + density + per_metre);
  }
  for (const auto& [key, text] : picture.text) bytes += text_chunk(key, text);
  return bytes;
}

void swap_byte_pairs(std::uint8_t* bytes, std::size_t size) {
  for (std::size_t i = 0; i < size / 2; ++i) {
    std::uint16_t word = 0;
    std::memcpy(&word, bytes + 2 * i, 2);
    word = word << 8U | word >> 8U;
    std::memcpy(bytes + 2 * i, &word, 2);
  }
}

struct Band {
  std::string chunk;
  uLong checksum = 0;
  std::size_t filtered_size = 0;
};

/// One thread's compressor and buffers.
class BandEncoder {
 public:
  BandEncoder(PixelFormat format, std::size_t row_size) : format_(format), row_size_(row_size) {
    // A flame's grain has few repeats other than runs, so looking for runs alone is both faster and smaller.
    constexpr int raw_stream = -MAX_WBITS, memory_level = 8;
    if (deflateInit2(&stream_, 1, Z_DEFLATED, raw_stream, memory_level, Z_RLE) != Z_OK) throw std::bad_alloc();
  }
  BandEncoder(const BandEncoder&) = delete;
  BandEncoder& operator=(const BandEncoder&) = delete;
  ~BandEncoder() { deflateEnd(&stream_); }

  Band encode(const std::uint8_t* pixels, const std::uint8_t* above, std::size_t rows) {
    filtered_.resize(rows * (1 + row_size_));
    for (std::size_t i = 0; i < rows; ++i) {
      const std::uint8_t* row = pixels + i * row_size_;
      std::uint8_t* out = &filtered_[i * (1 + row_size_)];
      filter_row(row, i == 0 ? above : row - row_size_, row_size_, format_.bytes(), out);
      // Filters treat a word's bytes apart, so they can be put in the file's order afterwards.
      if (format_.depth == Depth::sixteen && std::endian::native == std::endian::little) {
        swap_byte_pairs(out + 1, row_size_);
      }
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

  PixelFormat format_;
  std::size_t row_size_;
  std::vector<std::uint8_t> filtered_;
  std::string compressed_;
  z_stream stream_{};
};

class PngEncoder final : public Encoder {
 public:
  PngEncoder(Sink& file, const Description& picture)
      : file_(file), format_(picture.format), threads_(picture.threads), last_row_(picture.row_bytes()) {
    constexpr auto zlib_header = "\x78\x01"sv;
    file_.write(before_pixels(picture) + chunk("IDAT", zlib_header));
  }

  std::size_t band_rows() const override { return std::max<std::size_t>(1, band_bytes / last_row_.size()); }

  void add(const std::uint8_t* pixels, std::size_t rows) override {
    const std::size_t row_size = last_row_.size();
    std::vector<Band> bands((rows + band_rows() - 1) / band_rows());
    encoders_.resize(std::min<std::size_t>(threads_, bands.size()));
    parallel_for(threads_, bands.size(), [&](std::size_t band, int thread) {
      if (!encoders_[thread]) encoders_[thread] = std::make_unique<BandEncoder>(format_, row_size);
      const std::size_t row = band * band_rows();
      const std::uint8_t* start = pixels + row * row_size;
      bands[band] = encoders_[thread]->encode(start, row == 0 ? last_row_.data() : start - row_size,
                                              std::min(band_rows(), rows - row));
    });
    for (const Band& band : bands) {
      checksum_ = adler32_combine(checksum_, band.checksum, static_cast<z_off_t>(band.filtered_size));
      file_.write(band.chunk);
    }
    std::copy_n(pixels + (rows - 1) * row_size, row_size, last_row_.begin());
  }

  void finish() override {
    constexpr auto empty_last_block = "\x03\0"sv;
    file_.write(chunk("IDAT", std::string(empty_last_block) + big_endian(checksum_)) + chunk("IEND", ""));
  }

 private:
  Sink& file_;
  PixelFormat format_;
  int threads_;
  std::vector<std::uint8_t> last_row_;  ///< Zeros above the first.
  std::vector<std::unique_ptr<BandEncoder>> encoders_;
  uLong checksum_ = 1;
};

}  // namespace

std::unique_ptr<Encoder> start_png(Sink& file, const Description& picture) {
  return std::make_unique<PngEncoder>(file, picture);
}

}  // namespace flambeau::media
