#include <algorithm>
#include <span>
#include <string>
#include <utility>

#include "flambeau/error.hpp"
#include "flambeau/image.hpp"
#include "media/file_type.hpp"
#include "media/sink.hpp"
#include "os/destination.hpp"
#include "os/parallel.hpp"

namespace flambeau {
namespace {

void check_text(const std::filesystem::path& path, const std::map<std::string, std::string>& texts) {
  for (const auto& [key, text] : texts) {
    const bool printable = std::ranges::all_of(key, [](char c) { return c >= ' ' && c <= '~'; });
    if (key.empty() || key.size() > 79 || !printable) {
      os::refuse_to_write(path, "\"" + key + "\" cannot be a key of its text");
    }
    if (text.find('\0') != std::string::npos)
      os::refuse_to_write(path, "the text \"" + key + "\" has a zero byte in it");
  }
}

}  // namespace

/// Regroups strips of any height into batches of whole bands, large enough to keep every thread busy.
class Batches {
 public:
  Batches(std::unique_ptr<media::Encoder> encoder, const media::Description& picture)
      : encoder_(std::move(encoder)), row_bytes_(picture.row_bytes()) {
    constexpr std::size_t bytes_for_a_thread = std::size_t{2} << 20U, most_bytes = std::size_t{64} << 20U;
    const std::size_t band_bytes = encoder_->band_rows() * row_bytes_;
    const auto bands_in = [&](std::size_t bytes) { return std::max<std::size_t>(1, bytes / band_bytes); };
    batch_bytes_ = band_bytes * std::min(picture.threads * bands_in(bytes_for_a_thread), bands_in(most_bytes));
  }

  void add(std::span<const std::uint8_t> rows, bool last) {
    while (!rows.empty()) {
      std::span<const std::uint8_t> batch = rows.first(std::min(rows.size(), batch_bytes_ - waiting_.size()));
      rows = rows.subspan(batch.size());
      const bool ready = waiting_.size() + batch.size() == batch_bytes_ || last;
      if (!ready || !waiting_.empty()) {
        waiting_.reserve(batch_bytes_);
        waiting_.insert(waiting_.end(), batch.begin(), batch.end());
        batch = waiting_;
      }
      if (!ready) return;
      encoder_->add(batch.data(), batch.size() / row_bytes_);
      waiting_.clear();
    }
    if (last) encoder_->finish();
  }

 private:
  std::unique_ptr<media::Encoder> encoder_;
  std::size_t row_bytes_, batch_bytes_;
  std::vector<std::uint8_t> waiting_;
};

/// One picture on its way to a file or to memory.
struct PictureEncoding {
  std::filesystem::path path;
  SaveOptions options;
  const media::FileType& type;
  int height, rows_left;
  int width = 0;  ///< 0 until the first strip.
  PixelFormat format{};
  std::unique_ptr<media::Sink> file{};  ///< Gone after the last row or a failure.
  std::unique_ptr<Batches> batches{};

  void check(const Image& strip) const {
    if (rows_left > 0 && !file) os::refuse_to_write(path, "an earlier strip failed");
    if (width == 0) {
      type.check_format(path, strip.format);
      type.check_side(path, strip.width, "wide");
      check_text(path, strip.text);
    } else if (strip.width != width) {
      os::refuse_to_write(path, "a strip is " + std::to_string(strip.width) + " pixels wide, but the first was " +
                                    std::to_string(width));
    } else if (strip.format != format) {
      os::refuse_to_write(path, "a strip's pixel format is not the first one's");
    }
    if (strip.height < 0 || strip.height > rows_left) {
      os::refuse_to_write(path, "a strip has " + std::to_string(strip.height) + " rows, but " +
                                    std::to_string(rows_left) + " of " + std::to_string(height) + " are left");
    }
    const std::size_t needed = strip.format.bytes() * strip.width * strip.height;
    if (strip.pixels.size() != needed) {
      os::refuse_to_write(path, "a " + std::to_string(strip.width) + "x" + std::to_string(strip.height) +
                                    " image needs " + std::to_string(needed) + " bytes, not " +
                                    std::to_string(strip.pixels.size()));
    }
  }

  void add(const Image& strip) {
    if (width == 0) {
      width = strip.width;
      format = strip.format;
      const media::Description picture{width, height, format, strip.text, options, thread_count(options.threads)};
      batches = std::make_unique<Batches>(type.start(*file, picture), picture);
    }
    const bool last = strip.height == rows_left;
    batches->add(strip.pixels, last);
    if (last) {
      file->commit();
      close();
    }
    rows_left -= strip.height;
  }

  void close() {
    batches.reset();
    file.reset();
  }
};

struct ImageWriter::State : PictureEncoding {};

ImageWriter::ImageWriter(const std::filesystem::path& path, int height, const SaveOptions& options)
    : state_(new State{{path, options, media::writable_type(path, options), height, height}}) {
  state_->type.check_side(path, height, "high");
  state_->file = std::make_unique<media::Sink>(path);
}

ImageWriter::ImageWriter(ImageWriter&&) noexcept = default;
ImageWriter& ImageWriter::operator=(ImageWriter&&) noexcept = default;
ImageWriter::~ImageWriter() = default;

void ImageWriter::write(const Image& strip) {
  if (!state_) throw Error("this ImageWriter has been moved from");
  state_->check(strip);
  if (state_->rows_left == 0) return;
  try {
    state_->add(strip);
  } catch (...) {
    state_->close();
    throw;
  }
}

std::vector<Depth> depths_of(const std::filesystem::path& path, const SaveOptions& options) {
  const std::span<const Depth> depths = media::file_type(path, options).depths;
  return {depths.begin(), depths.end()};
}

void check_savable(const std::filesystem::path& path, PixelFormat format, const SaveOptions& options, int width,
                   int height) {
  const media::FileType& type = media::writable_type(path, options);
  type.check_side(path, height, "high");
  type.check_format(path, format);
  type.check_side(path, width, "wide");
}

void save(const Image& image, const std::filesystem::path& path, const SaveOptions& options) {
  ImageWriter(path, image.height, options).write(image);
}

std::string encode(const Image& image, const SaveOptions& options) {
  const std::filesystem::path name = media::Sink::memory_name;
  SaveOptions typed = options;
  if (typed.type.empty()) typed.type = "png";
  media::check_options(name, typed);
  std::string bytes;
  PictureEncoding encoding{name, typed, media::file_type(name, typed), image.height, image.height};
  encoding.type.check_side(name, image.height, "high");
  encoding.file = std::make_unique<media::Sink>(&bytes);
  encoding.check(image);
  encoding.add(image);
  return bytes;
}

}  // namespace flambeau
