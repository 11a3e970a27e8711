#include <gpukit/cuda/module.hpp>

#include <climits>
#include <vector>

#include "driver.hpp"

namespace gpukit::cuda {
namespace {

// Values of CUfunction_attribute.
constexpr int registers_attribute = 4;
constexpr int dynamic_shared_attribute = 8;

std::string to_text(const Dim3& d) {
  const auto text = [](std::size_t extent) { return std::to_string(static_cast<std::ptrdiff_t>(extent)); };
  return text(d.x) + "x" + text(d.y) + "x" + text(d.z);
}

bool fits_driver(const Dim3& d) { return (d.x | d.y | d.z) <= INT_MAX; }

}  // namespace

struct Kernel::State {
  Context context;
  std::shared_ptr<CUmod_st> module;
  CUfunc_st* function;
  std::string name;
};

Module::Module(const Context& context, std::span<const char> image) : context_(context) {
  const std::string terminated(image.begin(), image.end());
  CUmod_st* module = nullptr;
  if (const Result result = driver(context).module_load(&module, terminated.c_str()); result != success) {
    throw_error(result, "load compiled code onto " + context.info().name +
                            " (it must be for this architecture, from an NVRTC no newer than the driver)");
  }
  handle_.reset(module, [context](CUmod_st* loaded) {
    const Driver& api = ContextAccess::quietly(context);
    api.context_synchronize();  // its kernels may still be queued
    api.module_unload(loaded);
  });
}

Kernel Module::kernel(const std::string& name) const {
  CUfunc_st* function = nullptr;
  check(driver(context_).module_function(&function, handle_.get(), name.c_str()), "find the kernel '" + name + "'");
  Kernel found;
  found.state_ = std::make_shared<Kernel::State>(Kernel::State{context_, handle_, function, name});
  return found;
}

Kernel detail::linked_kernel(const Context& context, CUfunc_st* function, const std::string& name) {
  Kernel linked;
  linked.state_ = std::make_shared<Kernel::State>(Kernel::State{context, nullptr, function, name});
  return linked;
}

const Kernel::State& Kernel::current() const {
  if (!state_) throw Error("the kernel is empty: take one from a Module");
  state_->context.make_current();
  return *state_;
}

void Kernel::set_dynamic_shared(std::size_t bytes) {
  const State& state = current();
  const std::string action = "give '" + state.name + "' " + std::to_string(bytes) + " bytes of shared memory";
  const std::size_t limit = state.context.info().shared_memory_per_block;
  if (bytes > limit) throw Error("cannot " + action + ": the device allows " + std::to_string(limit));
  check(driver().function_set(state.function, dynamic_shared_attribute, static_cast<int>(bytes)), action);
}

int Kernel::blocks_per_multiprocessor(int threads, std::size_t shared) const {
  const State& state = current();
  int blocks = 0;
  check(driver().occupancy(&blocks, state.function, threads, shared), "find the occupancy of '" + state.name + "'");
  return blocks;
}

int Kernel::registers_per_thread() const {
  const State& state = current();
  int registers = 0;
  check(driver().function_get(&registers, registers_attribute, state.function), "query '" + state.name + "'");
  return registers;
}

void Kernel::launch_bytes(const Launch& shape, Stream& stream,
                          std::span<const std::span<const std::byte>> arguments) const {
  const State& state = current();
  const Driver& api = driver();
  const auto action = [&] {
    return "launch '" + state.name + "' with " + std::to_string(arguments.size()) + " arguments, grid " +
           to_text(shape.grid) + ", block " + to_text(shape.block) + " and " + std::to_string(shape.shared) +
           " bytes of shared memory";
  };
  if (!fits_driver(shape.grid) || !fits_driver(shape.block) || shape.shared > INT_MAX) {
    throw Error("cannot " + action() + ": a size is out of range");
  }

  // The driver reads one address per parameter. The null after the last makes it refuse too few arguments.
  std::vector<const void*> addresses(arguments.size() + 1, nullptr);
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    addresses[i] = arguments[i].data();
    if (!api.function_parameter) continue;
    std::size_t offset = 0;
    std::size_t bytes = 0;
    const Result result = api.function_parameter(state.function, i, &offset, &bytes);
    if (result == invalid_value) throw Error("cannot " + action() + ": it takes " + std::to_string(i));
    if (result != success) throw_error(result, action());
    if (bytes != arguments[i].size()) {
      throw Error("cannot " + action() + ": argument " + std::to_string(i + 1) + " has " +
                  std::to_string(arguments[i].size()) + " bytes, and the kernel takes " + std::to_string(bytes));
    }
  }

  if (shape.grid.x == 0 || shape.grid.y == 0 || shape.grid.z == 0) return;
  const Result result =
      api.launch(state.function, shape.grid.x, shape.grid.y, shape.grid.z, shape.block.x, shape.block.y, shape.block.z,
                 shape.shared, stream.native(), addresses.data(), nullptr);
  if (result != success) throw_error(result, action());
}

}  // namespace gpukit::cuda
