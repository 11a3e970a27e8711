#include "backend/cuda/device.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <future>
#include <optional>

#include <gpukit/buffer_view.hpp>
#include <gpukit/cuda/driver.hpp>

#include "backend/cuda/crowd.hpp"
#include "backend/cuda/develop.hpp"
#include "backend/cuda/walk.hpp"
#include "backend/gpu/crowd.hpp"
#include "flambeau/error.hpp"

namespace flambeau::cuda {
namespace {

using namespace backend;
using gpukit::cuda::CallersContext;
using Hardware = gpukit::cuda::DeviceInfo;

constexpr int oldest_architecture = 75;

DeviceInfo describe(const Hardware& hardware) {
  const bool recent = hardware.compute_capability >= oldest_architecture;
  return {fmt::format("cuda:{}", hardware.ordinal),
          recent ? fmt::format("{}, {:.0f} GiB", hardware.name, static_cast<double>(hardware.total_memory) / 0x1p30)
                 : hardware.name + " is too old: compute capability 7.5 or later is needed",
          recent};
}

gpukit::cuda::CompileOptions options_for(const Hardware& hardware) {
  return compile_options(hardware.compute_capability, gpukit::cuda::driver_version());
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
      if (info.available) trial(options_for(hardware));
    } catch (const gpukit::Error& error) {
      info = {info.id, fmt::format("{}: {}", hardware.name, error.what()), false};
      std::ranges::replace(info.description, '\n', ' ');
    }
  }
  return found;
}

gpukit::BufferView view_of(const Cell* cells, std::size_t count) {
  return {const_cast<Cell*>(cells), count, sizeof(Cell), sizeof(Cell)};
}

/// It leaves the calling thread's current context as it was.
class CudaDevice final : public Device {
 public:
  explicit CudaDevice(const Hardware& hardware)
      : hardware_(hardware),
        context_(
            std::async(std::launch::async, [ordinal = hardware.ordinal] { return gpukit::cuda::Context(ordinal); })),
        modules_(options_for(hardware)) {}
  ~CudaDevice() override { leaving_.emplace(); }

  DeviceInfo info() const override { return describe(hardware_); }

  std::size_t room(std::size_t bytes) override {
    // Asking waits for the device to start, which would hold up the compiler.
    if (!stream_ && bytes <= hardware_.total_memory / 8) return bytes;
    const CallersContext callers;
    const auto available = [&] { return stream().context().free_memory() + histogram_.layout().size() * sizeof(Cell); };
    // Working memory counts only once it is given back, since the next picture may want it for something else.
    if (available() < bytes) scratch_ = {};
    return std::min(bytes, available());
  }

  void prepare(std::span<const Pass> passes, const develop::Recipe& recipe, Layout layout) override {
    std::vector<std::string> texts{develop_source(recipe).text};
    for (const Pass& pass : passes) {
      const WalkPlan plan(pass, layout, hardware_);
      texts.push_back(walk_source(pass.program, plan).text);
      if (plan.binned) texts.push_back(add_source(plan).text);
      if (plan.districts > 0) texts.push_back(pages_source(plan).text);
    }
    const CallersContext callers;
    modules_.trim();
    for (const std::string& text : texts) modules_.request(text);
    for (const std::string& text : texts) modules_.get(stream().context(), text);
  }

  void clear(Layout layout) override {
    const CallersContext callers;
    if (histogram_.created() && histogram_.layout() == layout) return histogram_.zero(stream());
    histogram_.release();
    scratch_ = {};
    histogram_ = {stream().context(), gpukit::MemoryKind::device, layout.width(), layout.height()};
  }

  Tally iterate(const Pass& pass) override {
    const CallersContext callers;
    return walk(pass, histogram_.view(), modules_, scratch_, stream(), callers);
  }

  bool interprets(const Pass& pass) const override { return gpu::suits_the_interpreter(pass); }
  std::vector<Tally> interpret(std::span<const Member> members) override {
    const CallersContext callers;
    return cuda::interpret(members, histogram_.view(), modules_, stream(), callers);
  }

  Image develop(const develop::Recipe& recipe) override {
    const CallersContext callers;
    Image image;
    cuda::develop(recipe, histogram_.view(), modules_, scratch_, stream(),
                  [&](auto& band, std::size_t bytes, std::size_t place) {
                    // The host clears its picture while the device works on the first band.
                    if (place == 0) image = recipe.blank_image();
                    band.download(std::span(image.pixels).subspan(place, bytes), stream());
                  });
    return image;
  }

  std::optional<CudaImage> develop_in_place(const develop::Recipe& recipe) override {
    const CallersContext callers;
    const std::shared_ptr<Buffer<std::uint8_t>> pixels(
        new Buffer<std::uint8_t>(stream().context(), recipe.format.bytes() * recipe.width * recipe.height),
        [](const Buffer<std::uint8_t>* unused) {
          const CallersContext last_owners;
          delete unused;
        });
    cuda::develop(recipe, histogram_.view(), modules_, scratch_, stream(),
                  [&](auto& band, std::size_t bytes, std::size_t place) {
                    pixels->upload(band.span(0, bytes), stream(), place);
                  });
    return CudaImage{recipe.width, recipe.height, recipe.format, hardware_.ordinal, {pixels, pixels->data()}};
  }

  void read(std::size_t first, std::span<Cell> cells) override {
    const CallersContext callers;
    gpukit::cuda::copy(stream().context(), view_of(histogram_.data() + first, cells.size()),
                       view_of(cells.data(), cells.size()));
  }

  void write(std::size_t first, std::span<const Cell> cells) override {
    const CallersContext callers;
    gpukit::cuda::copy(stream().context(), view_of(cells.data(), cells.size()),
                       view_of(histogram_.data() + first, cells.size()));
  }

 private:
  gpukit::cuda::Stream& stream() { return stream_ ? *stream_ : stream_.emplace(context_.get()); }

  std::optional<CallersContext> leaving_;  ///< First, so that it outlasts the members that free things.
  Hardware hardware_;
  std::shared_future<gpukit::cuda::Context> context_;
  std::optional<gpukit::cuda::Stream> stream_;
  Modules modules_;
  gpukit::Buffer2D<Cell, tile_bits> histogram_;
  Scratch scratch_;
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
