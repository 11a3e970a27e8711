#include "backend/opencl/device.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "backend/gpu/cache.hpp"
#include "backend/opencl/crowd.hpp"
#include "backend/opencl/develop.hpp"
#include "backend/opencl/walk.hpp"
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

class OpenClDevice final : public Device {
 public:
  explicit OpenClDevice(const Hardware& hardware) : queue_(hardware), programs_(queue_, gpu::kernel_cache()) {}

  DeviceInfo info() const override { return describe(queue_.hardware()); }

  std::size_t room(std::size_t bytes) override {
    // OpenCL does not say what is free, so some is left for the desktop.
    const Hardware& hardware = queue_.hardware();
    return std::min({bytes, hardware.memory_bytes / 8 * 7, Histogram::slab_count * hardware.largest_buffer_bytes});
  }

  void prepare(std::span<const Pass> passes, const develop::Recipe& recipe, Layout layout) override {
    programs_.trim();
    for (const Pass& pass : passes) walk_of(pass, layout);
    fitted<Developer>(recipe);
  }

  void clear(Layout layout) override {
    if (!histogram_ || histogram_->layout() != layout) {
      log_memory_ = {};
      histogram_.emplace(queue_, layout);
    }
    histogram_->zero(queue_);
  }

  Tally iterate(const Pass& pass) override {
    return walk_of(pass, histogram().layout()).play(histogram(), log_memory_, queue_);
  }

  bool interprets(const Pass& pass) const override { return opencl::interprets(pass, queue_.hardware()); }
  std::vector<Tally> interpret(std::span<const Member> members) override {
    return opencl::interpret(members, histogram(), programs_, queue_);
  }

  Image develop(const develop::Recipe& recipe) override {
    return fitted<Developer>(recipe).develop(histogram(), queue_);
  }

  void read(std::size_t first, std::span<Cell> cells) override { histogram().read(queue_, first, cells); }
  void write(std::size_t first, std::span<const Cell> cells) override { histogram().write(queue_, first, cells); }

 private:
  const Histogram& histogram() const {
    if (!histogram_) throw std::logic_error("no histogram has been started");
    return *histogram_;
  }

  /// Only building a kernel tells how large its blocks can be.
  template <class Built, class... Arguments>
  Built fitted(const Arguments&... arguments) {
    for (Hardware hardware = queue_.hardware();; hardware.most_threads /= 2) {
      try {
        return Built(arguments..., hardware, programs_);
      } catch (const BlockTooLarge&) {
        if (hardware.most_threads == 1) throw;
      }
    }
  }

  Walk walk_of(const Pass& pass, Layout layout) {
    if (pass.run.precision == Precision::double_ && !queue_.hardware().has_double) {
      throw Error(fmt::format("{} ({}) has no double precision; ask for single precision, or render on the CPU",
                              info().id, queue_.hardware().name));
    }
    return fitted<Walk>(pass, layout);
  }

  Queue queue_;
  Programs programs_;
  std::optional<Histogram> histogram_;
  LogMemory log_memory_;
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
