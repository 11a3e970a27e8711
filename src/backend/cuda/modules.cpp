#include "backend/cuda/modules.hpp"

#include <algorithm>

#include "backend/gpu/cache.hpp"

namespace flambeau::cuda {

gpukit::cuda::CompileOptions compile_options(int architecture, int driver) {
  // The graph has fused what is to be fused. Leaving that to the compiler would let the plan change the picture.
  return {
      architecture, {"-default-device", "--fmad=false", "--ftz=true", "--prec-div=false", "--prec-sqrt=false"}, driver};
}

Modules::Modules(gpukit::cuda::CompileOptions options) : options_(std::move(options)), cache_(gpu::kernel_cache()) {}

void Modules::request(const std::string& text) {
  if (entries_.contains(text)) return;
  const auto compile = [cache = cache_, text, options = options_] {
    return gpukit::cuda::compile_cached(cache, text, options);
  };
  entries_.emplace(text, Entry{std::async(std::launch::async, compile)});
}

gpukit::cuda::Module Modules::get(const gpukit::cuda::Context& context, const std::string& text) {
  request(text);
  Entry& entry = entries_.at(text);
  if (!entry.module) entry.module.emplace(context, entry.image.get());
  return *entry.module;
}

void Modules::trim() {
  constexpr std::size_t most = 128;
  if (entries_.size() > most) entries_.clear();
}

LoadedWords::LoadedWords(std::span<const expr::Word> words, Precision precision, Scratch& scratch,
                         gpukit::cuda::Stream& stream) {
  const std::vector<std::byte> bytes = gpu::packed(words, precision);
  std::copy_n(reinterpret_cast<const unsigned char*>(bytes.data()), std::min(bytes.size(), sizeof fast.bytes),
              fast.bytes);
  all = store(scratch.words, bytes, stream);
}

}  // namespace flambeau::cuda
