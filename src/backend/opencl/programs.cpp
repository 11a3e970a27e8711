#include "backend/opencl/programs.hpp"

#include <fmt/format.h>

#include <vector>

namespace flambeau::opencl {
namespace {

/// Without -w, some drivers write to the terminal.
constexpr const char* options = "-cl-std=CL1.2 -cl-denorms-are-zero -w";

Shared<cl_program> built(Shared<cl_program> program, const Hardware& hardware) {
  const cl_int status = api().BuildProgram(program.get(), 1, &hardware.handle, options, nullptr, nullptr);
  if (status == CL_BUILD_PROGRAM_FAILURE) {
    throw gpukit::Error(
        fmt::format("the OpenCL driver of {} could not build a kernel:\n{}", hardware.name,
                    ask_text(api().GetProgramBuildInfo, program.get(), hardware.handle, CL_PROGRAM_BUILD_LOG)));
  }
  check(status, "build a kernel");
  return program;
}

Shared<cl_program> from_text(const Queue& queue, const std::string& text) {
  const char* start = text.c_str();
  return built(
      make("read a kernel", api().CreateProgramWithSource, api().ReleaseProgram, queue.context(), 1, &start, nullptr),
      queue.hardware());
}

/// Null if the driver refuses it.
Shared<cl_program> from_binary(const Queue& queue, const std::vector<char>& binary) {
  const std::size_t size = binary.size();
  const auto* start = reinterpret_cast<const unsigned char*>(binary.data());
  try {
    return built(make("load a kernel", api().CreateProgramWithBinary, api().ReleaseProgram, queue.context(), 1,
                      &queue.hardware().handle, &size, &start, nullptr),
                 queue.hardware());
  } catch (const gpukit::Error&) {
    return nullptr;
  }
}

/// Empty if the driver keeps it to itself.
std::vector<char> binary_of(cl_program program) {
  std::size_t size = 0;
  if (api().GetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, nullptr) != CL_SUCCESS) return {};
  std::vector<char> binary(size);
  char* start = binary.data();
  if (api().GetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof start, &start, nullptr) != CL_SUCCESS) return {};
  return binary;
}

}  // namespace

Shared<cl_program> Programs::load(const std::string& text) const {
  Shared<cl_program> program;
  const std::string key = fmt::format("opencl\n{}\n{}\n{}", queue_.hardware().identity, options, text);
  const std::vector<char> binary = cache_.get_or_build(key, [&] {
    program = from_text(queue_, text);
    return binary_of(program.get());
  });
  if (!program) program = from_binary(queue_, binary);
  return program ? program : from_text(queue_, text);
}

Kernel Programs::kernel(const std::string& text, const char* name, int threads) {
  Shared<cl_program>& program = loaded_[text];
  if (!program) program = load(text);
  Kernel kernel{make("find a kernel", api().CreateKernel, api().ReleaseKernel, program.get(), name), threads};
  const Hardware& hardware = queue_.hardware();
  const auto limit =
      ask<std::size_t>(api().GetKernelWorkGroupInfo, kernel.handle.get(), hardware.handle, CL_KERNEL_WORK_GROUP_SIZE);
  if (static_cast<std::size_t>(threads) > limit && !hardware.understates_threads)
    throw BlockTooLarge(fmt::format("{} cannot run the kernel {} in blocks of {}", hardware.name, name, threads));
  return kernel;
}

void Programs::trim() {
  constexpr std::size_t most = 128;
  if (loaded_.size() > most) loaded_.clear();
}

}  // namespace flambeau::opencl
