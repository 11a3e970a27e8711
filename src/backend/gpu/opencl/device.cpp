#include "backend/gpu/opencl/device.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "backend/gpu/cache.hpp"
#include "backend/gpu/develop.hpp"
#include "backend/gpu/device.hpp"
#include "backend/gpu/opencl/queue.hpp"
#include "backend/gpu/walk_plan.hpp"
#include "flambeau/error.hpp"

namespace flambeau::opencl {
namespace {

using namespace backend;

DeviceInfo describe(const Hardware& hardware) {
  const std::string id = fmt::format("opencl:{}", hardware.ordinal);
  if (!hardware.defect.empty()) return {id, fmt::format("{}: {}", hardware.name, hardware.defect), false};
  return {id, fmt::format("{}, {:.0f} GiB{}{}", hardware.name, static_cast<double>(hardware.memory_bytes) / 0x1p30,
                          hardware.is_gpu ? "" : ", not a GPU", hardware.has_double ? "" : ", single precision only")};
}

class OpenClDevice final : public gpu::Device {
 public:
  explicit OpenClDevice(const Hardware& hardware)
      : Device(std::make_unique<Queue>(hardware, gpu::kernel_cache())),
        queue_(static_cast<Queue&>(workspace().queue)) {}

  DeviceInfo info() const override { return describe(queue_.hardware()); }

  std::size_t room(std::size_t bytes) override {
    // OpenCL does not say what is free, so some is left for the desktop.
    const Hardware& hardware = queue_.hardware();
    return std::min(
        {bytes, hardware.memory_bytes / 8 * 7, queue_.traits().dialect.slabs * hardware.largest_buffer_bytes});
  }

  bool interprets(const Pass& pass) const override {
    const Hardware& hardware = queue_.hardware();
    const Precision precision = pass.run.precision;
    return (precision == Precision::single || hardware.has_double) &&
           hardware.most_threads >= static_cast<int>(gpu::crowd_threads) &&
           hardware.local_bytes >= gpu::word_bytes(precision) * gpu::crowd_registers * gpu::crowd_threads &&
           Device::interprets(pass);
  }

 private:
  void build(std::span<const Pass> passes, const develop::Recipe& recipe, Layout layout) override {
    queue_.trim();
    for (const Pass& pass : passes) walk_of(pass, layout);
    const gpu::Developer built(recipe, queue_);
  }

  gpu::Walk walk_of(const Pass& pass, Layout layout) override {
    if (pass.run.precision == Precision::double_ && !queue_.hardware().has_double) {
      throw Error(fmt::format("{} ({}) has no double precision; ask for single precision, or render on the CPU",
                              info().id, queue_.hardware().name));
    }
    if (pass.program.record == film::Record::nearest && !queue_.hardware().has_long_atomics) {
      throw Error(fmt::format("{} ({}) cannot draw a solid, since it lacks 64-bit atomics; render on the CPU",
                              info().id, queue_.hardware().name));
    }
    for (gpu::Limits limits = limits_of(queue_.hardware(), queue_.local_bytes());; limits.threads /= 2) {
      try {
        return {pass, layout, limits, queue_};
      } catch (const BlockTooLarge&) {
        if (limits.threads == 1) throw;
      }
    }
  }

  Queue& queue_;
};

}  // namespace

std::vector<DeviceInfo> devices() {
  try {
    std::vector<DeviceInfo> found;
    for (const Hardware& hardware : find_hardware()) found.push_back(describe(hardware));
    return found;
  } catch (const gpukit::Error& error) {
    return {{"opencl", error.what(), false}};
  }
}

std::vector<std::string> gpus() {
  try {
    std::vector<std::string> ids;
    for (const Hardware& hardware : find_hardware()) {
      if (hardware.is_gpu) ids.push_back(describe(hardware).id);
    }
    return ids;
  } catch (const gpukit::Error&) {
    return {};
  }
}

std::unique_ptr<Device> open_device(int ordinal) {
  try {
    const std::vector<Hardware> all = find_hardware();
    if (ordinal >= std::ssize(all)) throw gpukit::Error(fmt::format("OpenCL finds {} device(s)", all.size()));
    if (const DeviceInfo info = describe(all[ordinal]); !info.available) throw gpukit::Error(info.description);
    return open_device(all[ordinal]);
  } catch (const gpukit::Error& error) {
    throw Error(fmt::format("the device opencl:{} is not available: {}", ordinal, error.what()));
  }
}

std::unique_ptr<Device> open_device(const Hardware& hardware) { return std::make_unique<OpenClDevice>(hardware); }

}  // namespace flambeau::opencl
