#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace flambeau::media {

/// A video's frames as one stream of bytes, while they are still being rendered.
class FrameSource {
 public:
  /// False if the reader has gone.
  using Send = std::function<bool(std::string_view)>;

  FrameSource() = default;
  FrameSource(const FrameSource&) = delete;
  FrameSource& operator=(const FrameSource&) = delete;
  virtual ~FrameSource() = default;

  /// The options that tell ffmpeg what the bytes are.
  virtual std::vector<std::string> form() const = 0;
  /// Sends the frames in order, and waits for each. False if `send` was. Throws an Error if a frame cannot be had.
  virtual bool feed(const Send& send) = 0;
  /// Tells a `feed` on any thread that no more frames will come.
  virtual void close() = 0;
  /// Removes the files that need not stay, once nothing is fed.
  virtual void clear_away() noexcept {}
};

}  // namespace flambeau::media
