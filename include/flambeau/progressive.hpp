#pragma once

#include <memory>
#include <string>
#include <vector>

#include "flambeau/render.hpp"

namespace flambeau {

/// The samples as they fell, before any filter or tone.
struct Histogram {
  int width = 0, height = 0;  ///< The picture's, times its supersampling.
  /// Red, green, blue and hits for each cell, in rows from the top. An opaque white sample adds 1 to each.
  std::vector<double> cells{};
};

/// A finished picture that has stayed on a CUDA device, laid out as an `Image` is.
struct CudaImage {
  int width = 0, height = 0;
  PixelFormat format{};
  int device = 0;                  ///< The ordinal. The memory belongs to its primary context.
  std::shared_ptr<void> pixels{};  ///< A device address, valid while any copy of this pointer lives.
};

/// A picture that gains samples on demand, and can be looked at in between. It holds a device as a `Renderer` does,
/// and the whole histogram must fit there.
class Progressive {
 public:
  explicit Progressive(const std::string& device = "auto", int threads = 0);
  Progressive(Progressive&&) noexcept;
  Progressive& operator=(Progressive&&) noexcept;
  ~Progressive();

  DeviceInfo device() const;
  /// Chooses the flame; the functions below are an Error before that. The samples so far are kept if only its tone or
  /// quality has changed, and also its filter or estimator if they reach no further. Of the options, only `seed`,
  /// `precision`, `plot`, `y_up`, `denoise` and `recolorable` apply, and the others that `Renderer::render_many`
  /// refuses are an Error. Samples that were begun with `denoise` are kept when it is turned off and on again.
  ///
  /// With `recolorable` the samples outlast a change of palette too, where the flame and the memory allow. Colours are
  /// then within the noise of a render's, and lose some detail if `memory_limit` or the device leaves too little room.
  void show(const Flame& flame, const RenderOptions& options = {});
  /// Adds samples until there are so many for each pixel. The picture is then the one that `Renderer::render` gives at
  /// that quality. `progress` is as in RenderOptions; if it throws, the samples so far are kept.
  void refine(double quality, const std::function<void(double)>& progress = {});
  double quality() const;
  /// The samples for each pixel that fell in the frame. In a deep zoom they are far fewer than the quality.
  double landed() const;
  /// Whether the samples so far would outlast a change of palette.
  bool is_recolorable() const;

  /// `between` is called often, on any thread, during the slow parts: denoising on a CPU, and casting shadows. If it
  /// throws, the samples are kept.
  Image picture(
      PixelFormat format = {}, const std::function<void()>& between = [] {});
  /// Throws an Error on any other kind of device.
  CudaImage picture_on_cuda(PixelFormat format = {});
  Histogram histogram();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace flambeau
