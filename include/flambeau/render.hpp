#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "flambeau/flame.hpp"
#include "flambeau/image.hpp"

namespace flambeau {

/// `automatic` takes single precision unless a pixel is too small for it, a variation needs double, or orbits would
/// underflow and stay at the origin.
enum class Precision : std::uint8_t { automatic, single, double_ };

/// How samples reach the histogram: each at once, or sorted by region first. The picture is the same.
enum class Plot : std::uint8_t { automatic, direct, binned };

struct DeviceInfo {
  std::string id;           ///< What `Renderer` takes: "cpu", "cuda:0".
  std::string description;  ///< Or, where it is unavailable, why.
  bool available = true;
};

/// Every device, and each back end that has none with the reason.
std::vector<DeviceInfo> devices();

struct RenderOptions {
  std::uint64_t seed = 0;  ///< One seed gives the same pixels on one device and build.
  Precision precision = Precision::automatic;
  Plot plot = Plot::automatic;
  bool y_up = false;
  /// Called now and then, on the rendering thread, with the share done. To cancel, throw from it.
  std::function<void(double)> progress{};
};

struct RenderStats {
  std::string device;  ///< "cpu", "cuda" or "opencl".
  Precision precision = Precision::single;
  std::uint64_t iterations = 0;
  std::uint64_t samples_plotted = 0;
  double compile_seconds = 0;  ///< Includes any wait for the device to start.
  double iterate_seconds = 0;  ///< Until every sample is in the histogram.
  double develop_seconds = 0;
};

struct Rendering {
  Image image;
  RenderStats stats;
};

/// Holds a device and renders flames on it, one at a time. Separate renderers work from separate threads.
class Renderer {
 public:
  /// `device` is "auto", "cpu", "cuda[:N]" or "opencl[:N]"; a named one that is missing is an Error. No `threads` means
  /// all.
  explicit Renderer(const std::string& device = "auto", int threads = 0);
  Renderer(Renderer&&) noexcept;
  Renderer& operator=(Renderer&&) noexcept;
  ~Renderer();

  DeviceInfo device() const;
  Rendering render(const Flame& flame, const RenderOptions& options = {});

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace flambeau
