#include "media/frame_queue.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <utility>

#include "flambeau/error.hpp"

namespace flambeau::media {
namespace {

/// Enough for several to be rendered while others wait, and at least for one to be rendered while another is sent.
int frames_in_memory(std::size_t frame_bytes) {
  constexpr std::size_t most_bytes = std::size_t{256} << 20U;
  return static_cast<int>(std::clamp<std::size_t>(most_bytes / std::max<std::size_t>(frame_bytes, 1), 2, 8));
}

}  // namespace

FrameQueue::FrameQueue(int width, int height, PixelFormat format, int first, int last)
    : width_(width),
      height_(height),
      format_(format),
      first_(first),
      last_(last),
      room_(frames_in_memory(format.bytes() * width * height)),
      first_unsent_(first) {}

void FrameQueue::wait_for_room(int number, const std::function<void()>& check) {
  const auto finds_room = [&] {
    std::unique_lock lock(mutex_);
    return changed_.wait_for(lock, std::chrono::milliseconds(50), [&] { return number < first_unsent_ + room_; });
  };
  while (!finds_room()) check();
}

void FrameQueue::put(int number, Image frame) {
  const std::scoped_lock lock(mutex_);
  waiting_.emplace(number, std::move(frame));
  changed_.notify_all();
}

std::vector<std::string> FrameQueue::form() const {
  // Without "le" or "be", these mean the machine's own order of bytes.
  const char* const deep = format_.alpha ? "rgba64" : "rgb48";
  const char* const plain = format_.alpha ? "rgba" : "rgb24";
  return {"-f",
          "rawvideo",
          "-video_size",
          fmt::format("{}x{}", width_, height_),
          "-pixel_format",
          format_.depth == Depth::sixteen ? deep : plain};
}

Image FrameQueue::take(int number) {
  std::unique_lock lock(mutex_);
  first_unsent_ = number;
  changed_.notify_all();
  changed_.wait(lock, [&] { return closed_ || waiting_.contains(number); });
  auto found = waiting_.extract(number);
  if (!found) throw Error(fmt::format("frame {} was not rendered", number));
  return std::move(found.mapped());
}

bool FrameQueue::feed(const Send& send) {
  for (int number = first_; number <= last_; ++number) {
    const Image frame = take(number);
    if (!send({reinterpret_cast<const char*>(frame.pixels.data()), frame.pixels.size()})) return false;
  }
  return true;
}

void FrameQueue::close() {
  const std::scoped_lock lock(mutex_);
  closed_ = true;
  changed_.notify_all();
}

}  // namespace flambeau::media
