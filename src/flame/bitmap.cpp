#include "flame/bitmap.hpp"

#include <fmt/format.h>
#include <png.h>

#include <algorithm>
#include <array>
#include <bit>
#include <csetjmp>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <span>

// These need <cstdio> first, and the second needs the first.
// clang-format off
#include <jpeglib.h>
#include <jerror.h>
// clang-format on

#include "flambeau/error.hpp"
#include "flame/limits.hpp"
#include "flame/overview.hpp"

namespace flambeau {
namespace {

static_assert(std::endian::native == std::endian::little, "the decoders write a pixel's bytes in order");

using File = std::span<const std::uint8_t>;

// Both libraries are C, so a failure leaves them by a jump: the `calls` of `guarded` may hold nothing that has a
// destructor.

class PngReader {
 public:
  PngReader(File file, bool is_overview) : rest_(file), is_overview_(is_overview) {
    png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, this, fail, [](png_structp, const char*) {});
    info_ = png_create_info_struct(png_);
    if (info_ == nullptr) throw std::bad_alloc();
  }
  PngReader(const PngReader&) = delete;
  PngReader& operator=(const PngReader&) = delete;
  ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

  Bitmap read_header() {
    guarded([&] {
      png_set_read_fn(png_, this, feed);
      // Skips texts and profiles, which could unpack to any size.
      png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
      if (is_overview_)
        png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_AS_DEFAULT, reinterpret_cast<png_const_bytep>("iCCP"), 1);
      png_read_info(png_, info_);
    });
    Bitmap size{static_cast<int>(png_get_image_width(png_, info_)),
                static_cast<int>(png_get_image_height(png_, info_))};
    check_pixel_count(size.width, size.height, limits::image_pixels);
    return size;
  }

  Bytes profile() {
    png_charp name = nullptr;
    png_bytep bytes = nullptr;
    int compression = 0;
    png_uint_32 size = 0;
    png_get_iCCP(png_, info_, &name, &compression, &bytes, &size);
    return {bytes, bytes + size};
  }

  void read_rows(std::span<std::uint8_t*> rows) {
    guarded([&] {
      png_set_expand(png_);
      png_set_scale_16(png_);
      png_set_gray_to_rgb(png_);
      png_set_add_alpha(png_, 255, PNG_FILLER_AFTER);
      png_read_image(png_, rows.data());
    });
  }

 private:
  static void fail(png_structp png, const char* message) {
    auto& kept = static_cast<PngReader*>(png_get_error_ptr(png))->message_;
    std::snprintf(kept.data(), kept.size(), "%s", message);
    png_longjmp(png, 1);
  }
  static void feed(png_structp png, png_bytep out, std::size_t size) {
    auto& rest = static_cast<PngReader*>(png_get_io_ptr(png))->rest_;
    if (size > rest.size()) png_error(png, "it is cut short");
    std::ranges::copy(rest.first(size), out);
    rest = rest.subspan(size);
  }
  void guarded(const auto& calls) {
    if (setjmp(png_jmpbuf(png_)) == 0) return calls();
    throw Error(fmt::format("the PNG cannot be read: {}", message_.data()));
  }

  File rest_;
  bool is_overview_;
  png_structp png_ = nullptr;
  png_infop info_ = nullptr;
  std::array<char, 200> message_{};
};

class JpegReader {
 public:
  JpegReader(File file, bool is_overview) : file_(file), is_overview_(is_overview) {
    jpeg_.client_data = this;
    jpeg_.err = jpeg_std_error(&errors_);
    errors_.error_exit = fail;
    // libjpeg would only warn of these, and fill in the rest with grey.
    errors_.emit_message = [](j_common_ptr jpeg, int) {
      if (jpeg->err->msg_code == JWRN_JPEG_EOF || jpeg->err->msg_code == JWRN_HIT_MARKER) fail(jpeg);
    };
    progress_.progress_monitor = [](j_common_ptr jpeg) {
      if (owner(jpeg).has_too_many_scans()) fail(jpeg);
    };
  }
  JpegReader(const JpegReader&) = delete;
  JpegReader& operator=(const JpegReader&) = delete;
  ~JpegReader() { jpeg_destroy_decompress(&jpeg_); }

  Bitmap read_header() {
    guarded([&] {
      jpeg_create_decompress(&jpeg_);
      jpeg_.progress = &progress_;
      jpeg_mem_src(&jpeg_, file_.data(), file_.size());
      if (is_overview_) jpeg_save_markers(&jpeg_, JPEG_APP0 + 2, 0xFFFF);
      jpeg_read_header(&jpeg_, TRUE);
      if (is_overview_ && std::min(jpeg_.image_width, jpeg_.image_height) >= 1024) jpeg_.scale_denom = 8;
      jpeg_calc_output_dimensions(&jpeg_);
    });
    if (jpeg_.num_components == 4) throw Error("the JPEG is in CMYK; save it in RGB");
    check_pixel_count(static_cast<int>(jpeg_.image_width), static_cast<int>(jpeg_.image_height),
                      limits::image_pixels * (is_overview_ ? 4 : 1));
    return {static_cast<int>(jpeg_.output_width), static_cast<int>(jpeg_.output_height)};
  }

  Bytes profile() {
    JOCTET* bytes = nullptr;
    unsigned size = 0;
    guarded([&] { jpeg_read_icc_profile(&jpeg_, &bytes, &size); });
    const std::unique_ptr<void, void (*)(void*)> owner(bytes, std::free);
    return {bytes, bytes + size};
  }

  void read_rows(std::span<std::uint8_t*> rows) {
    guarded([&] {
      jpeg_.out_color_space = JCS_EXT_RGBA;
      jpeg_start_decompress(&jpeg_);
      for (std::uint8_t*& row : rows) jpeg_read_scanlines(&jpeg_, &row, 1);
    });
  }

 private:
  /// Each goes over the whole image, and can be a few bytes long. Real files have about ten.
  static constexpr int most_scans = 100;

  static JpegReader& owner(j_common_ptr jpeg) { return *static_cast<JpegReader*>(jpeg->client_data); }
  static void fail(j_common_ptr jpeg) { std::longjmp(owner(jpeg).escape_, 1); }
  bool has_too_many_scans() const { return jpeg_.input_scan_number > most_scans; }
  void guarded(const auto& calls) {
    if (setjmp(escape_) == 0) return calls();
    if (has_too_many_scans()) throw Error(fmt::format("the JPEG has more than {} scans", most_scans));
    std::array<char, JMSG_LENGTH_MAX> message{};
    errors_.format_message(reinterpret_cast<j_common_ptr>(&jpeg_), message.data());
    throw Error(fmt::format("the JPEG cannot be read: {}", message.data()));
  }

  File file_;
  bool is_overview_;
  jpeg_decompress_struct jpeg_{};
  jpeg_error_mgr errors_{};
  jpeg_progress_mgr progress_{};
  std::jmp_buf escape_{};
};

enum class Wanted : std::uint8_t { header, pixels, overview };

template <class Reader>
Overview read_with(File file, Wanted wanted) {
  Reader reader(file, wanted == Wanted::overview);
  Bitmap bitmap = reader.read_header();
  if (wanted == Wanted::header) return {bitmap};
  Bytes profile = reader.profile();
  bitmap.pixels.resize(std::int64_t{bitmap.width} * bitmap.height);
  std::vector<std::uint8_t*> rows(bitmap.height);
  for (std::size_t y = 0; y < rows.size(); ++y) {
    rows[y] = reinterpret_cast<std::uint8_t*>(&bitmap.pixels[y * bitmap.width]);
  }
  reader.read_rows(rows);
  std::ranges::replace_if(
      bitmap.pixels, [](std::uint32_t pixel) { return pixel >> 24U == 0; }, 0);
  return {std::move(bitmap), std::move(profile)};
}

Overview read_bitmap(File file, Wanted wanted) {
  if (wanted != Wanted::overview && file.size() > limits::image_bytes)
    throw Error(fmt::format("it is larger than {} MiB", limits::image_bytes >> 20U));
  if (file.size() >= 8 && png_sig_cmp(file.data(), 0, 8) == 0) return read_with<PngReader>(file, wanted);
  if (file.size() >= 2 && file[0] == 0xFF && file[1] == 0xD8) return read_with<JpegReader>(file, wanted);
  throw Error("it is neither a PNG nor a JPEG");
}

}  // namespace

std::int64_t count_pixels(const Bytes& file) {
  const Bitmap header = read_bitmap(file, Wanted::header).bitmap;
  return std::int64_t{header.width} * header.height;
}

Bitmap decode_bitmap(const Bytes& file) { return read_bitmap(file, Wanted::pixels).bitmap; }

Overview decode_overview(File file) { return read_bitmap(file, Wanted::overview); }

void check_pixel_count(int width, int height, std::int64_t limit) {
  if (std::int64_t{width} * height > limit)
    throw Error(fmt::format("it has {}x{} pixels, and the limit is {} in all", width, height, limit));
}

}  // namespace flambeau
