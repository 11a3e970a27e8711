#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "flambeau/checkpoint.hpp"
#include "flambeau/flame.hpp"
#include "flambeau/image.hpp"
#include "flambeau/region.hpp"
#include "flambeau/team.hpp"

namespace flambeau {

/// `automatic` takes single precision unless a pixel is too small for it, a variation needs double, or orbits would
/// underflow and stay at the origin.
enum class Precision : std::uint8_t { automatic, single, double_ };

/// How samples reach the histogram: each at once, or sorted by region first. The picture is the same.
enum class Plot : std::uint8_t { automatic, direct, binned };

/// Whether each sample in the frame shares its weight with many more, made by repeating its last moves. The picture
/// converges to the same. `automatic` steers where a short pilot says that it pays, as in zooms and crops. Solids are
/// never steered, and a checkpoint goes on as it began.
enum class Steer : std::uint8_t { automatic, on, off };

struct DeviceInfo {
  std::string id;           ///< What `Renderer` takes: "cpu", "cuda:0".
  std::string description;  ///< Or, where it is unavailable, why.
  bool available = true;
};

/// Every device, and each back end that has none with the reason.
std::vector<DeviceInfo> devices();
/// One line that says how to get a faster device than this, which `auto` has chosen. It is empty if there is no way.
std::string advice_on(const DeviceInfo& chosen);

/// Some rows of a picture. Strips come in order from the top.
struct Strip {
  Image rows;
  int top = 0;
  int picture_height = 0;
  double quality = 0;  ///< What the picture has reached.
};

struct RenderOptions {
  std::uint64_t seed = 0;  ///< One seed gives the same pixels on one device and build.
  Precision precision = Precision::automatic;
  Plot plot = Plot::automatic;
  bool y_up = false;
  /// Called now and then, on the rendering thread, with the share done. To cancel, throw from it.
  std::function<void(double)> progress{};

  PixelFormat format{};
  /// Smooths away grain, less and less as samples grow, in place of the flame's density estimation. It leaves the
  /// samples alone, and a solid too.
  bool denoise = false;
  std::optional<Region> crop{};  ///< Only these pixels of the picture.
  /// If set, it takes the picture as that is developed, and `Rendering::image` stays empty.
  std::function<void(Strip)> stream{};
  /// Bytes of the device's memory; 0 allows what is free. A picture that needs more is rendered in bands.
  std::uint64_t memory_limit = 0;

  /// Above 0, either ends the iterating when it is reached, and the flame's quality is only an upper limit.
  double seconds = 0;
  double noise = 0;  ///< As `RenderStats::noise`.

  /// Goes on from this file if it exists, and saves to it at intervals, when cancelled, and at the end.
  std::filesystem::path checkpoint{};
  double checkpoint_seconds = 300;
  /// Keeps the samples so that they can be developed with any palette, which takes many times the memory.
  /// It needs a `checkpoint`, which then stays so. A flame whose colours are not the palette's alone is an Error.
  bool recolorable = false;

  /// If set, it gives the flame so many frames later, and the picture is blurred as its shutter says. This cannot be
  /// combined with `seconds`, `noise`, `checkpoint` or `team`.
  std::function<Flame(double frames)> motion{};

  /// Its other ranks call `Renderer::assist`. The pixels are those of one renderer, if the devices are alike.
  Team* team = nullptr;

  Steer steer = Steer::automatic;
};

struct RenderStats {
  std::string device;  ///< "cpu", "cuda" or "opencl".
  Precision precision = Precision::single;
  std::uint64_t iterations = 0;  ///< Played by this call, without echoes. Each band plays them all again.
  std::uint64_t samples_plotted = 0;
  double compile_seconds = 0;  ///< Includes any wait for the device to start.
  double iterate_seconds = 0;  ///< Until every sample is in the histogram.
  double develop_seconds = 0;
  double quality = 0;  ///< Samples per pixel in the picture.
  /// If it was measured: half the root-mean-square difference between pictures of the two halves of the samples, in
  /// 8-bit levels, over the pixels that differ.
  double noise = 0;
  int bands = 1;
  bool steered = false;
};

struct Rendering {
  Image image;
  RenderStats stats;
};

/// Holds a device and renders flames on it, one at a time. Separate renderers work from separate threads. On a GPU it
/// keeps the memory of its last picture's histogram for the next.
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
  /// The pictures that `render` would give. Small flames are drawn many at a time, and a GPU compiles nothing for them.
  /// The options `crop`, `stream`, `seconds`, `noise`, `checkpoint`, `recolorable`, `motion` and `team` are an Error.
  /// `progress` may be called on any thread, but never on two at once.
  std::vector<Image> render_many(std::span<const Flame> flames, const RenderOptions& options = {});
  /// The picture of saved samples. `flame` may differ from the checkpoint's in its tone, filter and estimator, and in
  /// its palettes if that was `recolorable`. Only the options `progress`, `format`, `denoise`, `crop`, `stream` and
  /// `memory_limit` apply.
  Rendering develop(const Checkpoint& checkpoint, const Flame& flame, const RenderOptions& options = {});
  /// Does this rank's share of one `render` by the team's leader. If either throws, the team cannot be used again.
  void assist(Team& team);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace flambeau
