#include "backend/gpu/cuda/device.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "backend/gpu/cuda/queue.hpp"
#include "backend/gpu/develop.hpp"
#include "backend/gpu/device.hpp"
#include "backend/gpu/modules.hpp"
#include "flambeau/error.hpp"

namespace flambeau::cuda {
namespace {

using namespace backend;

constexpr int oldest_architecture = 75;

DeviceInfo describe(const Hardware& hardware) {
  const bool recent = hardware.compute_capability >= oldest_architecture;
  return {fmt::format("cuda:{}", hardware.ordinal),
          recent ? fmt::format("{}, {:.0f} GiB", hardware.name, static_cast<double>(hardware.total_memory) / 0x1p30)
                 : hardware.name + " is too old: compute capability 7.5 or later is needed",
          recent};
}

/// A device is unavailable if `trial` throws for its options.
template <class Trial>
std::vector<DeviceInfo> examined(Trial trial) {
  std::vector<Hardware> all;
  try {
    all = gpukit::cuda::devices();
  } catch (const gpukit::Error& error) {
    return {{"cuda", error.what(), false}};
  }
  if (all.empty()) return {{"cuda", "the NVIDIA driver finds no device", false}};
  std::vector<DeviceInfo> found;
  for (const Hardware& hardware : all) {
    DeviceInfo& info = found.emplace_back(describe(hardware));
    try {
      if (info.available) trial(compile_options(hardware.compute_capability, gpukit::cuda::driver_version()));
    } catch (const gpukit::Error& error) {
      info = {info.id, fmt::format("{}: {}", hardware.name, error.what()), false};
      std::ranges::replace(info.description, '\n', ' ');
    }
  }
  return found;
}

class CudaDevice final : public gpu::Device {
 public:
  explicit CudaDevice(const Hardware& hardware)
      : Device(std::make_unique<Queue>(hardware)), queue_(static_cast<Queue&>(workspace().queue)) {}

  DeviceInfo info() const override { return describe(queue_.hardware()); }

  std::size_t room(std::size_t bytes) override {
    // Asking waits for the device to start, which would hold up the compiler.
    if (!queue_.started() && bytes <= queue_.hardware().total_memory / 8) return bytes;
    const auto available = [&] {
      return queue_.free_memory() + workspace().histogram.bytes() + workspace().mixed.bytes();
    };
    // Working memory counts only once it is given back, since the next picture may want it for something else.
    if (available() < bytes) workspace().scratch = {};
    return std::min(bytes, available());
  }

  std::optional<CudaImage> develop_in_place(const develop::Recipe& recipe) override {
    const gpu::Buffer pixels = queue_.allocate(recipe.format.bytes() * recipe.width * recipe.height);
    const auto take = [&](const gpu::Buffer& band, std::size_t bytes, std::size_t place) {
      queue_.copy(band, bytes, pixels, place);
    };
    gpu::Developer(recipe, queue_).develop(workspace(), take);
    return CudaImage{recipe.width,
                     recipe.height,
                     recipe.format,
                     queue_.hardware().ordinal,
                     {pixels.owner, static_cast<std::uint8_t*>(pixels.handle)}};
  }

 private:
  void build(std::span<const Pass> passes, const develop::Recipe& recipe, Layout layout) override {
    std::vector<std::string> texts{gpu::develop_module(dialect(), recipe).text};
    if (recipe.denoises) texts.push_back(gpu::denoise_module(dialect()));
    for (const Pass& pass : passes) {
      std::ranges::move(gpu::Walk::texts(pass, layout, limits_of(queue_.hardware()), dialect()),
                        std::back_inserter(texts));
    }
    queue_.prepare(texts);
  }

  gpu::Walk walk_of(const Pass& pass, Layout layout) override {
    return {pass, layout, limits_of(queue_.hardware()), queue_};
  }

  Queue& queue_;
};

}  // namespace

std::vector<DeviceInfo> devices() {
  return examined([](const auto& options) { gpukit::cuda::compile("__global__ void nothing() {}", options); });
}

std::vector<std::string> gpus() {
  std::vector<std::string> ids;
  for (const DeviceInfo& info : examined(gpukit::cuda::compiler_for)) {
    if (info.available) ids.push_back(info.id);
  }
  return ids;
}

std::string missing_compiler() {
  std::string fault;
  examined([&](const auto& options) {
    try {
      gpukit::cuda::compiler_for(options);
    } catch (const gpukit::Error& error) {
      fault = error.what();
    }
  });
  return fault;
}

std::unique_ptr<Device> open_device(int ordinal) {
  try {
    const std::vector<Hardware> all = gpukit::cuda::devices();
    if (ordinal >= std::ssize(all))
      throw gpukit::Error(fmt::format("the NVIDIA driver finds {} device(s)", all.size()));
    if (const DeviceInfo info = describe(all[ordinal]); !info.available) throw gpukit::Error(info.description);
    return std::make_unique<CudaDevice>(all[ordinal]);
  } catch (const gpukit::Error& error) {
    throw Error(fmt::format("the device cuda:{} is not available: {}", ordinal, error.what()));
  }
}

}  // namespace flambeau::cuda
