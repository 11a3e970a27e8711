// Bands of rows are compressed apart. Each ends on a whole byte and refers to nothing before it, so that one after
// another they are a single zlib stream; only its checksum has to be put together afterwards.

#include "media/png.hpp"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <memory>
#include <mutex>
#include <new>
#include <optional>
#include <stdexcept>
#include <string_view>
#include <utility>

#include "media/big_endian.hpp"
#include "media/png_filter.hpp"
#include "media/spherical.hpp"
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
  bytes += big_endian(crc32_gzip_refl(0, reinterpret_cast<const Bytef*>(bytes.data()) + 4, bytes.size() - 4));
  return bytes;
}

/// International text, with no language or translated key. It is compressed, but for XMP.
std::string text_chunk(const std::string& key, const std::string& text) {
  if (key == xmp_key) return chunk("iTXt", key + std::string("\0\0\0\0\0"sv) + text);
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

/// One thread's compressor and buffers. None is cleared, because a page costs time only once it is touched.
class BandEncoder {
 public:
  BandEncoder(PixelFormat format, std::size_t row_size, std::size_t most_rows)
      : format_(format),
        row_size_(row_size),
        filtered_(std::make_unique_for_overwrite<std::uint8_t[]>(most_rows * (1 + row_size))),
        compressed_(std::make_unique_for_overwrite<char[]>(room_for(most_rows * (1 + row_size)))) {}

  Band encode(const std::uint8_t* pixels, const std::uint8_t* above, std::size_t rows) {
    for (std::size_t i = 0; i < rows; ++i) {
      const std::uint8_t* row = pixels + i * row_size_;
      std::uint8_t* out = &filtered_[i * (1 + row_size_)];
      filter_row(row, i == 0 ? above : row - row_size_, row_size_, format_.bytes(), out);
      // Filters treat a word's bytes apart, so they can be put in the file's order afterwards.
      if (format_.depth == Depth::sixteen && std::endian::native == std::endian::little) {
        swap_byte_pairs(out + 1, row_size_);
      }
    }
    const std::size_t size = rows * (1 + row_size_);
    return {chunk("IDAT", compress(size)), isal_adler32(1, filtered_.get(), size), size};
  }

 private:
  struct Workspace {
    isal_zstream stream;
    std::array<std::uint8_t, ISAL_DEF_LVL1_MEDIUM> tokens;
  };

  /// Noise grows by less than a bit a byte, and by a header for each block.
  static std::size_t room_for(std::size_t size) { return size + size / 8 + 2 * ISAL_DEF_MAX_HDR_SIZE; }

  std::string_view compress(std::size_t size) {
    isal_zstream& stream = workspace_->stream;
    isal_deflate_init(&stream);
    // The lowest level that fits its codes to the data.
    stream.level = 1;
    stream.level_buf = workspace_->tokens.data();
    stream.level_buf_size = workspace_->tokens.size();
    // In a flame's grain a distant repeat is mere chance, and takes more bits than it saves.
    stream.hist_bits = 8;
    stream.flush = SYNC_FLUSH;
    stream.next_in = filtered_.get();
    stream.next_out = reinterpret_cast<std::uint8_t*>(compressed_.get());
    stream.avail_out = room_for(size);
    // A few bytes go ahead, too few for ISA-L's fast x86 loop. When that loop starts a stream, it hashes the stream's
    // address in place of the third byte, and the same picture would not always give the same file.
    const std::size_t ahead = std::min<std::size_t>(8, size);
    for (const std::size_t piece : {ahead, size - ahead}) {
      stream.avail_in = piece;
      if (isal_deflate(&stream) != COMP_OK || stream.avail_out == 0) throw std::logic_error("a band outgrew its room");
    }
    return {compressed_.get(), stream.total_out};
  }

  PixelFormat format_;
  std::size_t row_size_;
  std::unique_ptr<std::uint8_t[]> filtered_;
  std::unique_ptr<char[]> compressed_;
  std::unique_ptr<Workspace> workspace_ = std::make_unique_for_overwrite<Workspace>();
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
    std::vector<std::optional<Band>> bands((rows + band_rows() - 1) / band_rows());
    encoders_.resize(std::min<std::size_t>(threads_, bands.size()));
    std::mutex writing;
    std::size_t written = 0;
    parallel_for(threads_, bands.size(), [&](std::size_t band, int thread) {
      if (!encoders_[thread]) encoders_[thread] = std::make_unique<BandEncoder>(format_, row_size, band_rows());
      const std::size_t row = band * band_rows();
      const std::uint8_t* start = pixels + row * row_size;
      Band done = encoders_[thread]->encode(start, row == 0 ? last_row_.data() : start - row_size,
                                            std::min(band_rows(), rows - row));
      // Each is written as soon as its turn comes, while others are compressed, and its memory serves again.
      const std::scoped_lock lock(writing);
      bands[band] = std::move(done);
      for (; written < bands.size(); ++written) {
        const std::optional<Band> next = std::exchange(bands[written], std::nullopt);
        if (!next) break;
        checksum_ = adler32_combine(checksum_, next->checksum, static_cast<z_off_t>(next->filtered_size));
        file_.write(next->chunk);
      }
    });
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
