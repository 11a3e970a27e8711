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
    bool is_recolorable = false;  ///< Whether its samples would outlast a change of palette.
    double landed = 0;            ///< As `Progressive::landed`, where that is known.
  };
  struct Order {
    double least;          ///< Samples are added up to this quality,
    double seconds = 0;    ///< and then for so long, or up to the flame's own.
    bool lasts = false;    ///< It is then recolourable, and steered where that pays.
    bool is_thin = false;  ///< Few samples land, so it is denoised at any quality.
  };
  /// Gives nothing if a newer request has come.
  std::optional<Frame> draw(const Flame& flame, const Order& order);
  /// The brightness at which few of the flame's pixels burn out. It keeps the samples of a picture that lasts.
  double best_brightness(Flame flame, double least_quality);
  /// A frame of an animation, at this quality or the flame's own; `motion` is as in RenderOptions. One that `hurries`
  /// follows the playhead.
  std::optional<Frame> draw(Flame flame, std::function<Flame(double)> motion, double quality, bool hurries);

 private:
  /// Throws if a later request than this one has come.
  void heed(std::uint64_t own) const;
  bool denoises(double quality, bool hurries) const;

  Progressive picture_;
  DeviceInfo device_;
  Renderer frames_;
  std::mutex mutex_;
  std::atomic<std::uint64_t> newest_ = 0;
};

}  // namespace flambeau::studio
