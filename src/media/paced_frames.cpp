#include "media/paced_frames.hpp"

#include <algorithm>
#include <thread>

namespace flambeau::media {

bool PacedFrames::feed(const Send& send) {
  using Clock = std::chrono::steady_clock;
  using Seconds = std::chrono::duration<double>;
  // A short delay is made up for. After a long one, such as before the first frame, frames must not come in a rush.
  constexpr Seconds longest_delay(0.25), longest_sleep(0.05);
  std::chrono::time_point<Clock, Seconds> due;
  return queue_.feed([&](std::string_view frame) {
    if (Clock::now() > due + longest_delay) due = Clock::now();
    while (!closed_ && Clock::now() < due)
      std::this_thread::sleep_for(std::min<Seconds>(due - Clock::now(), longest_sleep));
    due += period_;
    return send(frame);
  });
}

void PacedFrames::close() {
  closed_ = true;
  queue_.close();
}

}  // namespace flambeau::media
