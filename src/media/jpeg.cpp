#include "media/jpeg.hpp"

#include <array>
#include <cmath>
#include <csetjmp>
#include <cstdio>
#include <exception>
#include <string>
#include <vector>

// This one needs <cstdio> first.
#include <jpeglib.h>

#include "media/spherical.hpp"
#include "media/text_pieces.hpp"
#include "os/destination.hpp"

namespace flambeau::media {
namespace {

/// "key: text", as flam3 has it.
std::vector<std::string> comments_for(const std::map<std::string, std::string>& texts) {
  constexpr std::size_t segment = 65533, leaving_room_for_a_key = 65000;
  std::vector<std::string> comments;
  for (const auto& [key, text] : texts) {
    const bool fits = key.size() + 2 + text.size() <= segment;
    for (const auto& [name, piece] : text_pieces(key, text, fits ? segment : leaving_room_for_a_key)) {
      comments.emplace_back(name).append(": ").append(piece);
    }
  }
  return comments;
}

const JOCTET* octets(const std::string& bytes) { return reinterpret_cast<const JOCTET*>(bytes.data()); }

class JpegEncoder final : public Encoder {
 public:
  JpegEncoder(Sink& file, std::size_t row_bytes) : file_(file), row_bytes_(row_bytes) {
    jpeg_.client_data = this;
    jpeg_.err = jpeg_std_error(&errors_);
    errors_.error_exit = [](j_common_ptr jpeg) { std::longjmp(owner(jpeg).escape_, 1); };
    errors_.output_message = [](j_common_ptr) {};
    output_.init_destination = [](j_compress_ptr jpeg) { owner(jpeg).flush(0); };
    output_.empty_output_buffer = [](j_compress_ptr jpeg) -> boolean {
      owner(jpeg).flush(buffer_size);
      return TRUE;
    };
    output_.term_destination = [](j_compress_ptr jpeg) { owner(jpeg).flush(buffer_size - jpeg->dest->free_in_buffer); };
  }
  ~JpegEncoder() override { jpeg_destroy_compress(&jpeg_); }

  void start(const Description& picture) {
    const std::string profile{
#include "srgb_profile.inc"
    };
    std::map<std::string, std::string> texts = picture.text;
    const auto xmp = texts.extract(std::string(xmp_key));
    const std::string packet = xmp ? std::string("http://ns.adobe.com/xap/1.0/") + '\0' + xmp.mapped() : "";
    const std::vector<std::string> comments = comments_for(texts);
    guarded([&] {
      jpeg_create_compress(&jpeg_);
      jpeg_.dest = &output_;
      describe(picture);
      jpeg_start_compress(&jpeg_, TRUE);
      if (xmp) jpeg_write_marker(&jpeg_, JPEG_APP0 + 1, octets(packet), packet.size());
      jpeg_write_icc_profile(&jpeg_, octets(profile), profile.size());
      for (const std::string& comment : comments) jpeg_write_marker(&jpeg_, JPEG_COM, octets(comment), comment.size());
    });
  }

  std::size_t band_rows() const override { return 1; }

  void add(const std::uint8_t* pixels, std::size_t rows) override {
    guarded([&] {
      for (std::size_t i = 0; i < rows; ++i) {
        auto* row = const_cast<JSAMPLE*>(pixels + i * row_bytes_);
        jpeg_write_scanlines(&jpeg_, &row, 1);
      }
    });
  }

  void finish() override {
    guarded([&] { jpeg_finish_compress(&jpeg_); });
  }

 private:
  static constexpr std::size_t buffer_size = std::size_t{256} * 1024;

  template <class Jpeg>
  static JpegEncoder& owner(Jpeg* jpeg) {
    return *static_cast<JpegEncoder*>(jpeg->client_data);
  }

  /// The Huffman tables stay the standard ones: fitting them would hold the whole picture in memory.
  void describe(const Description& picture) {
    jpeg_.image_width = picture.width;
    jpeg_.image_height = picture.height;
    jpeg_.input_components = 3;
    jpeg_.in_color_space = JCS_RGB;
    jpeg_set_defaults(&jpeg_);
    jpeg_set_quality(&jpeg_, picture.options.jpeg_quality, TRUE);
    // Colour at half the resolution would wash out a flame's thin lines.
    jpeg_.comp_info[0].h_samp_factor = jpeg_.comp_info[0].v_samp_factor = 1;
    if (picture.options.dpi > 0) {
      constexpr int per_inch = 1;
      jpeg_.density_unit = per_inch;
      jpeg_.X_density = jpeg_.Y_density = std::lround(picture.options.dpi);
    }
  }

  /// libjpeg is C, so a failure leaves it by a jump: `calls` may hold nothing that has a destructor.
  template <class Calls>
  void guarded(const Calls& calls) {
    if (setjmp(escape_) == 0) return calls();
    if (failure_) std::rethrow_exception(failure_);
    std::array<char, JMSG_LENGTH_MAX> message{};
    errors_.format_message(reinterpret_cast<j_common_ptr>(&jpeg_), message.data());
    os::refuse_to_write(file_.path(), std::string("libjpeg: ") + message.data());
  }

  void flush(std::size_t size) {
    try {
      file_.write({reinterpret_cast<const char*>(buffer_.data()), size});
    } catch (...) {
      failure_ = std::current_exception();
    }
    if (failure_) std::longjmp(escape_, 1);
    output_.next_output_byte = buffer_.data();
    output_.free_in_buffer = buffer_size;
  }

  Sink& file_;
  std::size_t row_bytes_;
  std::vector<JOCTET> buffer_ = std::vector<JOCTET>(buffer_size);
  jpeg_compress_struct jpeg_{};
  jpeg_error_mgr errors_{};
  jpeg_destination_mgr output_{};
  std::jmp_buf escape_{};
  std::exception_ptr failure_;
};

}  // namespace

std::unique_ptr<Encoder> start_jpeg(Sink& file, const Description& picture) {
  auto encoder = std::make_unique<JpegEncoder>(file, picture.row_bytes());
  encoder->start(picture);
  return encoder;
}

}  // namespace flambeau::media
