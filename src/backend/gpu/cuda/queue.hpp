#pragma once

#include <future>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <gpukit/cuda.hpp>
#include <gpukit/cuda/driver.hpp>
#include <gpukit/kernel_cache.hpp>

#include "backend/gpu/queue.hpp"

namespace flambeau::cuda {

using Hardware = gpukit::cuda::DeviceInfo;

gpukit::cuda::CompileOptions compile_options(int architecture, int driver = 0);
const gpu::Dialect& dialect();
gpu::Limits limits_of(const Hardware& hardware);

/// It and all that it makes leave the calling thread's current context as it was.
class Queue final : public gpu::Queue {
 public:
  /// Returns while the device is still starting.
  explicit Queue(const Hardware& hardware);
  ~Queue() override { leaving_.emplace(); }

  const Hardware& hardware() const { return hardware_; }
  /// Whether anything has waited for the device to start.
  bool started() const { return stream_.has_value(); }
  std::size_t free_memory();
  /// Compiles all at once and loads them. Others are unloaded if there are many; kernels in use stay valid.
  void prepare(std::span<const std::string> texts);
  void copy(const gpu::Buffer& from, std::size_t bytes, const gpu::Buffer& to, std::size_t offset);

  std::size_t spare_bytes(std::size_t histogram, std::size_t reused) override;
  gpu::Blocks blocks_of(const gpu::Kernel& kernel) const override;
  gpu::Buffer allocate(std::size_t bytes) override;
  void zero(const gpu::Buffer& buffer) override;
  void read(const gpu::Buffer& buffer, std::size_t offset, std::span<std::byte> bytes) override;
  void write(const gpu::Buffer& buffer, std::size_t offset, std::span<const std::byte> bytes) override;
  gpu::Kernel kernel(const std::string& text, const char* name, gpu::Block block) override;
  gpu::Buffer texture(std::span<const std::uint32_t> texels) override;
  void launch(const gpu::Kernel& kernel, std::size_t across, std::size_t down,
              const gpu::Arguments& arguments) override;
  void finish() override;

 private:
  struct Module {
    std::shared_future<std::vector<char>> image;
    std::optional<gpukit::cuda::Module> loaded{};
  };

  gpukit::cuda::Stream& stream() { return stream_ ? *stream_ : stream_.emplace(context_.get()); }
  /// Starts compiling, unless that has been done.
  Module& request(const std::string& text);
  const gpukit::cuda::Module& load(const std::string& text);

  std::optional<gpukit::cuda::CallersContext> leaving_;  ///< First, so that it outlasts the members that free things.
  Hardware hardware_;
  gpukit::cuda::CompileOptions options_;
  gpukit::KernelCache cache_;
  std::shared_future<gpukit::cuda::Context> context_;
  std::optional<gpukit::cuda::Stream> stream_;
  std::map<std::string, Module> modules_;
};

}  // namespace flambeau::cuda
