#include "backend/gpu/cuda/queue.hpp"

#include <algorithm>

#include <gpukit/texture.hpp>

#include "backend/gpu/bands.hpp"
#include "backend/gpu/cache.hpp"
#include "backend/gpu/modules.hpp"

namespace flambeau::cuda {
namespace {

using gpu::Buffer;
using gpukit::cuda::CallersContext;
using Bytes = gpukit::cuda::Buffer<std::byte>;

template <class T>
std::shared_ptr<T> shared(T value) {
  return {new T(std::move(value)), [](const T* unused) {
            const CallersContext last_owners;
            delete unused;
          }};
}

Bytes& bytes_of(const Buffer& buffer) { return *static_cast<Bytes*>(buffer.owner.get()); }

const gpukit::cuda::Kernel& function_of(const gpu::Kernel& kernel) {
  return *static_cast<const gpukit::cuda::Kernel*>(kernel.owner.get());
}

}  // namespace

gpukit::cuda::CompileOptions compile_options(int architecture, int driver) {
  // The graph has fused what is to be fused. Leaving that to the compiler would let the plan change the picture.
  return {
      architecture, {"-default-device", "--fmad=false", "--ftz=true", "--prec-div=false", "--prec-sqrt=false"}, driver};
}

const gpu::Dialect& dialect() {
  static const gpu::Dialect cuda{.header = gpu::included("gpu/cuda/kernels/dialect.cuh"),
                                 .spread = gpu::included("gpu/cuda/kernels/spread.cuh"),
                                 .has_warps = true,
                                 .passes_words = true};
  return cuda;
}

gpu::Limits limits_of(const Hardware& hardware) {
  const std::size_t bytes = hardware.shared_memory_per_block;
  return {bytes, gpu::threads_for(bytes), 32, static_cast<unsigned>(hardware.multiprocessors)};
}

Queue::Queue(const Hardware& hardware)
    : gpu::Queue({.dialect = dialect(),
                  .multiprocessors = static_cast<unsigned>(hardware.multiprocessors),
                  .memory_bytes = hardware.total_memory,
                  .plane_bytes = hardware.total_memory,
                  .sheet = {gpu::piece_columns, 4}}),
      hardware_(hardware),
      options_(compile_options(hardware.compute_capability, gpukit::cuda::driver_version())),
      cache_(gpu::kernel_cache()),
      context_(
          std::async(std::launch::async, [ordinal = hardware.ordinal] { return gpukit::cuda::Context(ordinal); })) {}

std::size_t Queue::free_memory() {
  const CallersContext callers;
  return stream().context().free_memory();
}

std::size_t Queue::spare_bytes(std::size_t /*histogram*/, std::size_t reused) { return (free_memory() + reused) / 4; }

gpu::Blocks Queue::blocks_of(const gpu::Kernel& kernel) const {
  const CallersContext callers;
  const int each = function_of(kernel).blocks_per_multiprocessor(kernel.block.columns, kernel.block.shared_bytes);
  const std::uint64_t resident = static_cast<std::uint64_t>(std::max(each, 1)) * hardware_.multiprocessors;
  return {resident, resident, kernel.block.columns};
}

Queue::Module& Queue::request(const std::string& text) {
  if (const auto known = modules_.find(text); known != modules_.end()) return known->second;
  const auto compile = [cache = cache_, text, options = options_] {
    return gpukit::cuda::compile_cached(cache, text, options);
  };
  return modules_.emplace(text, Module{std::async(std::launch::async, compile)}).first->second;
}

const gpukit::cuda::Module& Queue::load(const std::string& text) {
  Module& module = request(text);
  const gpukit::cuda::Context& context = stream().context();
  return module.loaded ? *module.loaded : module.loaded.emplace(context, module.image.get());
}

void Queue::prepare(std::span<const std::string> texts) {
  constexpr std::size_t most = 128;
  const CallersContext callers;
  if (modules_.size() > most) modules_.clear();
  for (const std::string& text : texts) request(text);
  for (const std::string& text : texts) load(text);
}

void Queue::copy(const Buffer& from, std::size_t bytes, const Buffer& to, std::size_t offset) {
  write(to, offset, bytes_of(from).span(0, bytes));
}

Buffer Queue::allocate(std::size_t bytes) {
  const CallersContext callers;
  const std::shared_ptr<Bytes> memory = shared(Bytes(stream().context(), bytes));
  return {memory, memory->data(), bytes};
}

void Queue::zero(const Buffer& buffer) {
  const CallersContext callers;
  if (buffer.owner) bytes_of(buffer).zero(stream());
}

void Queue::read(const Buffer& buffer, std::size_t offset, std::span<std::byte> bytes) {
  const CallersContext callers;
  if (!bytes.empty()) bytes_of(buffer).download(bytes, stream(), offset);
  stream().synchronize();
}

void Queue::write(const Buffer& buffer, std::size_t offset, std::span<const std::byte> bytes) {
  const CallersContext callers;
  if (!bytes.empty()) bytes_of(buffer).upload(bytes, stream(), offset);
}

Buffer Queue::texture(std::span<const std::uint32_t> texels) {
  constexpr gpukit::TextureShape shape = gpukit::TextureShape::linear;
  const CallersContext callers;
  const auto texture = shared(gpukit::Texture(
      stream().context(), {.shape = shape, .type = gpukit::Channel::u32, .channels = 1, .width = texels.size()}, {}));
  texture->upload(texels);
  return {texture, reinterpret_cast<void*>(texture->view<shape, unsigned>().native()), texels.size_bytes()};
}

gpu::Kernel Queue::kernel(const std::string& text, const char* name, gpu::Block block) {
  const CallersContext callers;
  const auto function = shared(load(text).kernel(name));
  if (block.shared_bytes > 0) function->set_dynamic_shared(block.shared_bytes);
  return {function, block};
}

void Queue::launch(const gpu::Kernel& kernel, std::size_t across, std::size_t down, const gpu::Arguments& arguments) {
  const CallersContext callers;
  const std::vector<std::span<const std::byte>> values(arguments.values().begin(), arguments.values().end());
  const gpu::Block& block = kernel.block;
  function_of(kernel).launch_bytes({{across, down}, {block.columns, block.rows}, block.shared_bytes}, stream(), values);
}

void Queue::finish() {
  const CallersContext callers;
  stream().synchronize();
}

}  // namespace flambeau::cuda
