#pragma once

#include <atomic>
#include <chrono>

#include "media/frame_queue.hpp"

namespace flambeau::media {

/// A queue's frames, each no sooner than its time.
class PacedFrames final : public FrameSource {
 public:
  PacedFrames(FrameQueue& queue, double fps) : queue_(queue), period_(1 / fps) {}

  std::vector<std::string> form() const override { return queue_.form(); }
  bool feed(const Send& send) override;
  void close() override;

 private:
  FrameQueue& queue_;
  std::chrono::duration<double> period_;
  std::atomic<bool> closed_ = false;
};

}  // namespace flambeau::media
