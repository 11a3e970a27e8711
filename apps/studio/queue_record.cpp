#include "studio/queue_record.hpp"

#include <chrono>

namespace flambeau::studio::queue {

std::int64_t milliseconds_now() {
  return std::chrono::system_clock::now().time_since_epoch() / std::chrono::milliseconds(1);
}

void Record::end(State how) {
  state = how;
  ended = milliseconds_now();
  // These may yet go on from their work.
  if (how == State::failed || how == State::blocked) return;
  ++attempt;
  untidy = true;
  keeps = false;
  share = seconds_left = 0;
  error.clear();
}

}  // namespace flambeau::studio::queue
