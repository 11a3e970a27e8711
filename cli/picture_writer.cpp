#include "picture_writer.hpp"

#include <utility>

#include "stopwatch.hpp"

namespace flambeau::cli {

void PictureWriter::write(Image image, std::filesystem::path path) {
  finish();
  pending_ = std::async(std::launch::async, [image = std::move(image), path = std::move(path), threads = threads_] {
    const Stopwatch clock;
    save(image, path, {.threads = threads});
    return clock.seconds();
  });
}

double PictureWriter::finish() {
  if (pending_.valid()) seconds_ += pending_.get();
  return seconds_;
}

}  // namespace flambeau::cli
