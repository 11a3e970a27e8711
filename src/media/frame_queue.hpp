#pragma once

#include <condition_variable>
#include <map>
#include <mutex>

#include "flambeau/image.hpp"
#include "media/frame_source.hpp"

namespace flambeau::media {

/// Raw frames in memory, which any threads put in any order. They can be fed once.
class FrameQueue final : public FrameSource {
 public:
  /// For frames `first` to `last`, of 8 or 16 bits.
  FrameQueue(int width, int height, PixelFormat format, int first, int last);

  /// Waits until so few frames before this one are unsent that it may be made, which bounds the memory that they take.
  /// Meanwhile it calls `check` now and then; to give up, throw from that.
  void wait_for_room(int number, const std::function<void()>& check);
  void put(int number, Image frame);

  std::vector<std::string> form() const override;
  bool feed(const Send& send) override;
  void close() override;

 private:
  /// Waits for it.
  Image take(int number);

  int width_, height_;
  PixelFormat format_;
  int first_, last_;
  int room_;  ///< The most frames that are being made, waiting or being sent.
  std::mutex mutex_;
  std::condition_variable changed_;
  int first_unsent_;
  std::map<int, Image> waiting_;
  bool closed_ = false;
};

}  // namespace flambeau::media
