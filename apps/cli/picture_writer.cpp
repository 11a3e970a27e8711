#include "picture_writer.hpp"

#include <utility>

#include "stopwatch.hpp"

namespace flambeau::cli {

std::function<void(Strip)> PictureWriter::stream_to(const std::filesystem::path& path, PictureJob job) {
  return [this, path, planned = std::move(job)](Strip given) {
    finish();
    pending_ = std::async(std::launch::async, [this, path, done = planned, strip = std::move(given)]() mutable {
      const Stopwatch clock;
      if (strip.top == 0) {
        done.flame.quality = strip.quality;
        strip.rows.text = picture_text(done);
        file_.emplace(path, strip.picture_height, done.save);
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
