// Stands in for NVRTC. The build defines VERSION, as 12000 for 12.0, and the NEWEST architecture that it knows. Its
// code is a line such as "cubin 12000 86". With $STUB_NVRTC_FAILS it compiles nothing, as when its built-ins are
// missing.

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>
#include <string>

namespace {

constexpr std::array architectures{75, 80, 86, 89, 90, 100, 120};
const auto* const known_end = std::upper_bound(architectures.begin(), architectures.end(), NEWEST);

int size_of(const std::string* text, std::size_t* size) {
  *size = text->size() + 1;
  return 0;
}

int copy_of(const std::string* text, char* copy) {
  std::memcpy(copy, text->c_str(), text->size() + 1);
  return 0;
}

}  // namespace

// A program is its one result: code, or else a log.
extern "C" {

const char* nvrtcGetErrorString(int) { return "NVRTC_ERROR_COMPILATION"; }

int nvrtcVersion(int* major, int* minor) {
  *major = VERSION / 1000;
  *minor = VERSION % 1000 / 10;
  return 0;
}

int nvrtcGetNumSupportedArchs(int* count) {
  *count = static_cast<int>(known_end - architectures.begin());
  return 0;
}

int nvrtcGetSupportedArchs(int* known) {
  std::copy(architectures.begin(), known_end, known);
  return 0;
}

int nvrtcCreateProgram(std::string** program, const char*, const char*, int, const char* const*, const char* const*) {
  *program = new std::string;
  return 0;
}

int nvrtcDestroyProgram(std::string** program) {
  delete *program;
  return 0;
}

int nvrtcCompileProgram(std::string* program, int, const char* const* options) {
  const std::string target = options[0];
  const int architecture = std::stoi(target.substr(target.find('_') + 1));
  if (std::getenv("STUB_NVRTC_FAILS")) *program = "failed to open libnvrtc-builtins.so";
  if (VERSION < 12000) *program = "invalid value for --std";
  if (architecture > NEWEST) *program = "invalid value for --gpu-architecture";
  if (!program->empty()) return 1;
  *program = (target.starts_with("-arch=sm_") ? "cubin " : "ptx ") + std::to_string(VERSION) + " " +
             std::to_string(architecture);
  return 0;
}

int nvrtcGetProgramLogSize(const std::string* program, std::size_t* size) { return size_of(program, size); }
int nvrtcGetCUBINSize(const std::string* program, std::size_t* size) { return size_of(program, size); }
int nvrtcGetPTXSize(const std::string* program, std::size_t* size) { return size_of(program, size); }
int nvrtcGetProgramLog(const std::string* program, char* log) { return copy_of(program, log); }
int nvrtcGetCUBIN(const std::string* program, char* code) { return copy_of(program, code); }
int nvrtcGetPTX(const std::string* program, char* code) { return copy_of(program, code); }
}
