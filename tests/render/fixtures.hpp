#pragma once

// Small flames, and a test fixture that runs one body on every back end.

#include <gtest/gtest.h>

#include <memory>
#include <string>
#include <vector>

#include <gpukit/cuda/context.hpp>

#include "backend/device.hpp"

namespace flambeau::testing {

inline const gpukit::cuda::DeviceInfo hopper{0, "Hopper", 90, 132, 80ULL << 30, 227 << 10, 228 << 10};

inline constexpr std::uint64_t one_hit = 65025;

/// A palette from red to blue, and a camera that shows -2 to 2 across 64 x 48 pixels.
Flame flame_of(std::vector<Xform> xforms);
/// Sends every point to (x, y).
Xform dot_at(double x, double y, double color = 0);
/// Five xforms of four shapes with xaos, opacities, a final xform, supersampling and density estimation.
Flame busy_flame();
/// The same, turned, in 60 x 200 pixels.
Flame tall_flame();
/// Every variation once, a few xforms to a flame.
std::vector<Flame> flames_of_all_variations();

/// Root mean square, in 8-bit levels.
double levels_apart(const Image& a, const Image& b);
Image cut(const Image& image, Region region);

struct Counted {
  backend::Layout layout{};
  std::vector<backend::Cell> cells;
  backend::Tally tally{};
  std::uint64_t iterations = 0;

  /// Of one channel, over all cells.
  double total(int channel = 3) const;
  bool same_cells(const Counted& other) const;
};

std::vector<backend::Cell> cells_of(backend::Device& device, backend::Layout layout);
/// The histogram of a flame.
Counted count(backend::Device& device, const Flame& flame, const RenderOptions& options = {});
Image draw(backend::Device& device, const Flame& flame, const RenderOptions& options = {});

/// Its parameter is the device's name. Tests are skipped where that is missing.
class OnDevice : public ::testing::TestWithParam<std::string> {
 protected:
  void SetUp() override;
  /// Whether it is OpenCL on a CPU, which is slow to compile and to run.
  bool emulates_a_gpu() const;
  Image draw(const Flame& flame, const RenderOptions& options = {}) { return testing::draw(*device, flame, options); }
  Counted count(const Flame& flame, const RenderOptions& options = {}) {
    return testing::count(*device, flame, options);
  }

  std::shared_ptr<backend::Device> device;
};

#define FLAMBEAU_ON_EVERY_DEVICE(Suite)                                           \
  INSTANTIATE_TEST_SUITE_P(On, Suite, ::testing::Values("cpu", "cuda", "opencl"), \
                           [](const auto& test) { return test.param; })

}  // namespace flambeau::testing
