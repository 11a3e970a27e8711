// On OpenEXR's C library. The C++ one adds a millisecond to every start of the program, and its threads are a pool that
// the whole process shares.

#include "media/exr.hpp"

#include <half.h>
#include <openexr.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <exception>
#include <string>
#include <string_view>
#include <vector>

#include "media/text_pieces.hpp"
#include "os/destination.hpp"
#include "os/parallel.hpp"

namespace flambeau::media {
namespace {

constexpr int only_part = 0;
constexpr std::size_t rows_in_a_block = 16;  ///< Fixed by ZIP compression.
constexpr std::string_view channel_names = "RGBA";

/// Attributes that say how to read the file, which text must not replace.
constexpr std::string_view reserved_keys[] = {
    "channels",          "chromaticities", "chunkCount", "compression",      "dataWindow",
    "displayWindow",     "lineOrder",      "name",       "pixelAspectRatio", "screenWindowCenter",
    "screenWindowWidth", "tiles",          "type",       "version",          "xDensity"};

/// An infinity would spread through whatever filters the picture later.
std::uint16_t finite_half(const std::uint8_t* bytes) {
  constexpr float largest = HALF_MAX;
  float value = 0;
  std::memcpy(&value, bytes, sizeof value);
  return imath_float_to_half(std::isnan(value) ? 0 : std::clamp(value, -largest, largest));
}

struct Pipeline : exr_encode_pipeline_t {
  Pipeline() : exr_encode_pipeline_t{} {}
  Pipeline(const Pipeline&) = delete;
  Pipeline& operator=(const Pipeline&) = delete;
  ~Pipeline() {
    if (context != nullptr) exr_encoding_destroy(context, this);
  }

  /// A block that is no smaller for being compressed is stored plain; that is how a reader tells.
  std::string block() const {
    if (compressed_bytes < packed_bytes) return {static_cast<const char*>(compressed_buffer), compressed_bytes};
    return {static_cast<const char*>(packed_buffer), packed_bytes};
  }

  std::vector<std::uint16_t> halves;
};

class ExrEncoder final : public Encoder {
 public:
  ExrEncoder(Sink& file, const Description& picture)
      : file_(file),
        channels_(picture.format.channels()),
        row_bytes_(picture.row_bytes()),
        half_(picture.options.half),
        threads_(picture.threads) {}
  ~ExrEncoder() override {
    pipelines_.clear();
    if (exr_ != nullptr) exr_finish(&exr_);
  }

  void start(const Description& picture) {
    exr_context_initializer_t setup{};
    setup.size = sizeof setup;
    setup.user_data = this;
    setup.write_fn = write_bytes;
    setup.error_handler_fn = [](exr_const_context_t, exr_result_t, const char*) {};  // The default prints.
    check(exr_start_write(&exr_, file_.path().string().c_str(), EXR_WRITE_FILE_DIRECTLY, &setup));
    describe(picture);
    add_text(picture.text);
    check(exr_write_header(exr_));
  }

  std::size_t band_rows() const override { return rows_in_a_block; }

  void add(const std::uint8_t* pixels, std::size_t rows) override {
    std::vector<std::string> blocks((rows + rows_in_a_block - 1) / rows_in_a_block);
    while (pipelines_.size() < std::min<std::size_t>(threads_, blocks.size())) {
      pipelines_.push_back(std::make_unique<Pipeline>());
    }
    parallel_for(threads_, blocks.size(), [&](std::size_t block, int thread) {
      const std::size_t row = block * rows_in_a_block;
      blocks[block] = compress(*pipelines_[thread], pixels + row * row_bytes_, next_row_ + row);
    });
    for (const std::string& block : blocks) {
      check(exr_write_scanline_chunk(exr_, only_part, next_row_, block.data(), block.size()));
      next_row_ += rows_in_a_block;
    }
  }

  void finish() override {
    pipelines_.clear();
    check(exr_finish(&exr_));
  }

 private:
  static std::int64_t write_bytes(exr_const_context_t, void* user, const void* bytes, std::uint64_t size,
                                  std::uint64_t offset, exr_stream_error_func_ptr_t) {
    auto& self = *static_cast<ExrEncoder*>(user);
    try {
      if (!self.failure_) self.file_.write_at(offset, {static_cast<const char*>(bytes), size});
    } catch (...) {
      self.failure_ = std::current_exception();
    }
    return self.failure_ ? -1 : static_cast<std::int64_t>(size);
  }

  void check(exr_result_t result) const {
    if (failure_) std::rethrow_exception(failure_);
    if (result == EXR_ERR_SUCCESS) return;
    os::refuse_to_write(file_.path(), std::string("OpenEXR: ") + exr_get_default_error_message(result));
  }

  void describe(const Description& picture) {
    int part = 0;
    check(exr_add_part(exr_, nullptr, EXR_STORAGE_SCANLINE, &part));
    check(exr_initialize_required_attr_simple(exr_, part, picture.width, picture.height, EXR_COMPRESSION_ZIP));
    // Grain has few repeats for a longer search to find.
    check(exr_set_zip_compression_level(exr_, part, 1));
    for (const char name : channel_names.substr(0, channels_)) {
      check(exr_add_channel(exr_, part, std::string(1, name).c_str(), half_ ? EXR_PIXEL_HALF : EXR_PIXEL_FLOAT,
                            EXR_PERCEPTUALLY_LOGARITHMIC, 1, 1));
    }
    constexpr exr_attr_chromaticities_t rec_709{0.64F, 0.33F, 0.3F, 0.6F, 0.15F, 0.06F, 0.3127F, 0.329F};
    check(exr_attr_set_chromaticities(exr_, part, "chromaticities", &rec_709));
    if (picture.options.dpi > 0) check(exr_attr_set_float(exr_, part, "xDensity", picture.options.dpi));
  }

  void add_text(const std::map<std::string, std::string>& texts) {
    constexpr std::size_t longest_short_name = 31;
    constexpr std::size_t longest_text = 255;  // With a longer one, FFmpeg 5.1 silently decodes a black picture.
    for (const auto& [key, text] : texts) {
      if (std::ranges::count(reserved_keys, key) > 0) {
        os::refuse_to_write(file_.path(),
                            "\"" + key + "\" cannot be a key of its text: OpenEXR has its own use for it");
      }
      for (const auto& [name, piece] : text_pieces(key, text, longest_text)) {
        if (name.size() > longest_short_name) check(exr_set_longname_support(exr_, 1));
        check(exr_attr_set_string(exr_, only_part, name.c_str(), piece.c_str()));
      }
    }
  }

  std::string compress(Pipeline& pipeline, const std::uint8_t* pixels, int first_row) const {
    exr_chunk_info_t block{};
    check(exr_write_scanline_chunk_info(exr_, only_part, first_row, &block));
    check(pipeline.context == nullptr ? exr_encoding_initialize(exr_, only_part, &block, &pipeline)
                                      : exr_encoding_update(exr_, only_part, &block, &pipeline));
    if (half_) {
      pipeline.halves.resize(channels_ * block.width * block.height);
      for (std::size_t i = 0; i < pipeline.halves.size(); ++i) {
        pipeline.halves[i] = finite_half(pixels + i * sizeof(float));
      }
      pixels = reinterpret_cast<const std::uint8_t*>(pipeline.halves.data());
    }
    for (std::size_t i = 0; i < channels_; ++i) {
      exr_coding_channel_info_t& channel = pipeline.channels[i];
      channel.user_data_type = channel.data_type;
      channel.user_bytes_per_element = static_cast<std::uint8_t>(channel.bytes_per_element);
      channel.user_pixel_stride = channel.user_bytes_per_element * channels_;
      channel.user_line_stride = channel.user_pixel_stride * block.width;
      channel.encode_from_ptr = pixels + channel.user_bytes_per_element * channel_names.find(channel.channel_name);
    }
    check(exr_encoding_choose_default_routines(exr_, only_part, &pipeline));
    // Blocks are written afterwards, in order.
    pipeline.yield_until_ready_fn =
        pipeline.write_fn = [](exr_encode_pipeline_t*) -> exr_result_t { return EXR_ERR_SUCCESS; };
    check(exr_encoding_run(exr_, only_part, &pipeline));
    return pipeline.block();
  }

  Sink& file_;
  std::size_t channels_, row_bytes_;
  bool half_;
  int threads_;
  int next_row_ = 0;
  exr_context_t exr_ = nullptr;
  std::vector<std::unique_ptr<Pipeline>> pipelines_;
  std::exception_ptr failure_;
};

}  // namespace

std::unique_ptr<Encoder> start_exr(Sink& file, const Description& picture) {
  auto encoder = std::make_unique<ExrEncoder>(file, picture);
  encoder->start(picture);
  return encoder;
}

}  // namespace flambeau::media
