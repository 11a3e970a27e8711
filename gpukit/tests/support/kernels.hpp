// The tests' device, and their CUDA source. Every source registers itself, so that a machine with no GPU still
// checks that it compiles.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include <gpukit/cuda.hpp>
#include <gpukit/nvrtc.hpp>

namespace gpukit::test {

inline const cuda::Context& gpu() {
  static const cuda::Context context(0);
  return context;
}

class KernelSource {
 public:
  explicit KernelSource(std::string text) : text_(std::move(text)) { all().push_back(text_); }

  static std::vector<std::string>& all() {
    static std::vector<std::string> texts;
    return texts;
  }

  const std::string& text() const { return text_; }

  cuda::Module load() const { return {gpu(), cuda::compile(text_, {.architecture = gpu().info().compute_capability})}; }

 private:
  std::string text_;
};

}  // namespace gpukit::test

/// Compiles the code here, and keeps its text in `name` for NVRTC.
#define SHARED_SOURCE(name, ...) \
  __VA_ARGS__                    \
  inline constexpr const char* name = #__VA_ARGS__;
