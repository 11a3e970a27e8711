#pragma once

#include <atomic>
#include <mutex>
#include <optional>

#include "flambeau/progressive.hpp"

namespace flambeau::studio {

/// The one large picture. Only the newest request counts: any before it ends at its next pause.
class Preview {
 public:
  Preview(const std::string& device, int threads);

  const DeviceInfo& device() const { return device_; }
  /// As many as make a picture that can follow the mouse.
  double quick_samples() const;

  struct Frame {
    Image image;
    double quality;
  };
  /// Adds samples up to the `least` quality, and then for so many `seconds` or up to the flame's own. Gives nothing if
  /// a newer request has come.
  std::optional<Frame> draw(const Flame& flame, double least, double seconds);

 private:
  Progressive picture_;
  DeviceInfo device_;
  std::mutex mutex_;
  std::atomic<std::uint64_t> newest_ = 0;
};

}  // namespace flambeau::studio
