#include <gpukit/cuda/scan.hpp>

#include <cstdint>

#include <gpukit/cuda/driver.hpp>

namespace gpukit::cuda::detail {

ScanKernels compile_scan(const Context& context, std::string_view source, Size bytes, Size alignment,
                         const KernelCache& cache) {
  const auto name = [](std::size_t step) { return "gpukit_scan_" + std::to_string(step); };
  ScanKernels kernels;
  std::string text = "#include <gpukit/scan/kernels.hpp>\n#line 1\n" + std::string(source) +
                     "\nstatic_assert(sizeof(Value) == " + std::to_string(bytes) +
                     " && alignof(Value) == " + std::to_string(alignment) +
                     ", \"Value must have the size and alignment of the host's type\");\n";
  for (std::size_t step = 0; step < kernels.size(); ++step) {
    text += "extern \"C\" __global__ void __launch_bounds__(gpukit::detail::ScanShape<Value>::threads) " + name(step) +
            "(const gpukit::detail::ScanArguments<Value> job) {\n"
            "  gpukit::detail::scan_step<Value, Operator, gpukit::detail::ScanStep(" +
            std::to_string(step) + ")>(job);\n}\n";
  }
  const CompileOptions options{.architecture = context.info().compute_capability, .driver = driver_version()};
  const Module module(context, compile_cached(cache, text, options));
  for (std::size_t step = 0; step < kernels.size(); ++step) kernels[step] = module.kernel(name(step));
  return kernels;
}

std::string sum_source(bool floating, Size bytes) {
  const std::string integer = "gpukit::detail::Unsigned<" + std::to_string(bytes) + ">::Type";
  const std::string real = bytes == sizeof(float) ? "float" : "double";
  return "using Value = " + (floating ? real : integer) + ";\nusing Operator = gpukit::Sum;";
}

void check_scan_scratch(const void* scratch) {
  if (reinterpret_cast<std::uintptr_t>(scratch) % alignof(unsigned long long) != 0) {
    throw Error("the scan's scratch must be aligned to 8 bytes");
  }
}

}  // namespace gpukit::cuda::detail
