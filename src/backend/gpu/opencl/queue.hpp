#pragma once

#include "backend/gpu/opencl/programs.hpp"
#include "backend/gpu/queue.hpp"

namespace flambeau::opencl {

gpu::Dialect dialect(const Hardware& hardware);
/// With so much local memory.
gpu::Limits limits_of(const Hardware& hardware, std::size_t local_bytes);

class Queue final : public gpu::Queue {
 public:
  Queue(const Hardware& hardware, gpukit::KernelCache cache);

  const Hardware& hardware() const { return hardware_; }
  /// The local memory that a kernel can really have.
  std::size_t local_bytes();
  void trim() { programs_.trim(); }

  std::size_t spare_bytes(std::size_t histogram, std::size_t reused) override;
  gpu::Blocks blocks_of(const gpu::Kernel& kernel) const override;
  gpu::Buffer allocate(std::size_t bytes) override;
  void zero(const gpu::Buffer& buffer) override;
  void read(const gpu::Buffer& buffer, std::size_t offset, std::span<std::byte> bytes) override;
  void write(const gpu::Buffer& buffer, std::size_t offset, std::span<const std::byte> bytes) override;
  /// Only building a kernel tells how large its blocks can be, so it may throw BlockTooLarge.
  gpu::Kernel kernel(const std::string& text, const char* name, gpu::Block block) override;
  gpu::Buffer texture(std::span<const std::uint32_t> texels) override;
  void launch(const gpu::Kernel& kernel, std::size_t across, std::size_t down,
              const gpu::Arguments& arguments) override;
  void finish() override;

 private:
  bool can_fill(std::size_t local_bytes);

  Hardware hardware_;
  Shared<cl_context> context_;
  Shared<cl_command_queue> queue_;
  Programs programs_;
  std::size_t local_bytes_ = 0;
};

/// A kernel was built, and the device cannot run it in blocks so large. Smaller ones may do.
class BlockTooLarge : public gpukit::Error {
 public:
  using Error::Error;
};

}  // namespace flambeau::opencl
