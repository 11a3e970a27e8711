#pragma once

#include <atomic>
#include <utility>

#include "media/frame_names.hpp"
#include "media/frame_source.hpp"

namespace flambeau::media {

/// Numbered PNG files, taken as they appear. Any process can supply them, they can outlast a failure, and they can be
/// fed twice.
class StoredFrames final : public FrameSource {
 public:
  StoredFrames(FrameNames names, int first, int last, bool stay)
      : names_(std::move(names)), first_(first), last_(last), stay_(stay) {}

  /// They need no longer stay.
  void release() { stay_ = false; }

  std::vector<std::string> form() const override { return {"-f", "image2pipe", "-c:v", "png"}; }
  bool feed(const Send& send) override;
  void close() override { closed_ = true; }
  void clear_away() noexcept override;

 private:
  FrameNames names_;
  int first_, last_;
  bool stay_;
  std::atomic<bool> closed_ = false;
};

}  // namespace flambeau::media
