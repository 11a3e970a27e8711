#include "backend/gpu/opencl/programs.hpp"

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

Shared<cl_program> Programs::from_text(const std::string& text) const {
  const char* start = text.c_str();
  return built(make("read a kernel", api().CreateProgramWithSource, api().ReleaseProgram, context_, 1, &start, nullptr),
               hardware_);
}

Shared<cl_program> Programs::from_binary(const std::vector<char>& binary) const {
  const std::size_t size = binary.size();
  const auto* start = reinterpret_cast<const unsigned char*>(binary.data());
  try {
    return built(make("load a kernel", api().CreateProgramWithBinary, api().ReleaseProgram, context_, 1,
                      &hardware_.handle, &size, &start, nullptr),
                 hardware_);
  } catch (const gpukit::Error&) {
    return nullptr;
  }
}

cl_program Programs::get(const std::string& text) {
  Shared<cl_program>& program = loaded_[text];
  if (program) return program.get();
  const std::string key = fmt::format("opencl\n{}\n{}\n{}", hardware_.identity, options, text);
  const std::vector<char> binary = cache_.get_or_build(key, [&] {
    program = from_text(text);
    return binary_of(program.get());
  });
  if (!program) program = from_binary(binary);
  if (!program) program = from_text(text);
  return program.get();
}

void Programs::trim() {
  constexpr std::size_t most = 128;
  if (loaded_.size() > most) loaded_.clear();
}

}  // namespace flambeau::opencl
