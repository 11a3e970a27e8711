#include "picture_writer.hpp"

#include <utility>

#include "flambeau/file.hpp"
#include "stopwatch.hpp"

namespace flambeau::cli {

std::function<void(Strip)> PictureWriter::stream_to(const std::filesystem::path& path, const Flame& flame) {
  return [this, path, flame](Strip given) {
    finish();
    pending_ = std::async(std::launch::async, [this, path, rendered = flame, strip = std::move(given)]() mutable {
      const Stopwatch clock;
      if (strip.top == 0) {
        rendered.quality = strip.quality;
        strip.rows.text["flam3_genome"] = to_xml({&rendered, 1}).xml;
        file_.emplace(path, strip.picture_height, options_);
      }
      file_->write(strip.rows);
      strip = {};
      return clock.seconds();
    });
  };
}

double PictureWriter::finish() {
  try {
    if (pending_.valid()) seconds_ += pending_.get();
  } catch (const Error& error) {
    throw WriteError(error.what());
  }
  return seconds_;
}

}  // namespace flambeau::cli
