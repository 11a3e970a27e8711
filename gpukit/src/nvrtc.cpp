#include <gpukit/nvrtc.hpp>

#include <memory>

#include "embedded_headers.hpp"
#include "nvrtc_search.hpp"

namespace gpukit::cuda {
namespace {

std::vector<char> read(const Nvrtc& api, const Nvrtc::Output& output, Program* program) {
  std::size_t size = 0;
  api.check(output.size(program, &size));
  std::vector<char> bytes(size);
  if (size > 0) api.check(output.copy(program, bytes.data()));
  return bytes;
}

std::string to_text(const std::vector<char>& terminated) { return terminated.empty() ? "" : terminated.data(); }

Target target_of(const CompileOptions& options) {
  if (options.architecture <= 0) throw Error("CompileOptions::architecture must be set, such as 90 for an H100");
  return find_target(options.architecture, options.driver);
}

std::string describe(const Target& target) {
  return "NVRTC " + version_text(target.compiler->version()) + " for " + target.name();
}

std::vector<char> build(std::string_view source, const CompileOptions& options, const Target& target) {
  const Nvrtc& api = *target.compiler;
  std::vector<const char*> names;
  std::vector<const char*> texts;
  for (const auto& header : gpukit::detail::embedded_headers()) {
    names.push_back(header.name);
    texts.push_back(header.text);
  }
  Program* created = nullptr;
  api.check(api.create(&created, std::string(source).c_str(), "kernel.cu", static_cast<int>(names.size()), texts.data(),
                       names.data()));
  const auto destroy = [&api](Program* finished) { api.destroy(&finished); };
  const std::unique_ptr<Program, decltype(destroy)> program(created, destroy);

  const std::string architecture = "-arch=" + target.name();
  std::vector<const char*> flags{architecture.c_str(), "-std=c++20"};
  for (const std::string& flag : options.flags) flags.push_back(flag.c_str());

  if (const int result = api.compile(program.get(), static_cast<int>(flags.size()), flags.data()); result != 0) {
    throw Error(describe(target) + " cannot compile (" + api.error_string(result) + "):\n" +
                to_text(read(api, api.log, program.get())));
  }
  return read(api, target.is_ptx ? api.ptx : api.cubin, program.get());
}

}  // namespace

std::vector<char> compile(std::string_view source, const CompileOptions& options) {
  return build(source, options, target_of(options));
}

std::string compile_to_ptx(std::string_view source, const CompileOptions& options) {
  Target target = target_of(options);
  target.is_ptx = true;
  return to_text(build(source, options, target));
}

std::string compiler_for(const CompileOptions& options) { return describe(target_of(options)); }

std::string nvrtc_version() { return version_text(find_target(0, 0).compiler->version()); }

}  // namespace gpukit::cuda
