#include "backend/cuda/modules.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <filesystem>

namespace flambeau::cuda {
namespace {

std::filesystem::path cache_folder() {
  if (const char* chosen = std::getenv("FLAMBEAU_CACHE")) return chosen;
  if (const char* base = std::getenv("XDG_CACHE_HOME"); base && *base) return std::filesystem::path(base) / "flambeau";
  if (const char* home = std::getenv("HOME"); home && *home) return std::filesystem::path(home) / ".cache/flambeau";
  return {};
}

}  // namespace

gpukit::cuda::CompileOptions compile_options(int architecture) {
  // The graph has fused what is to be fused. Leaving that to the compiler would let the plan change the picture.
  return {architecture, {"-default-device", "--fmad=false", "--ftz=true", "--prec-div=false", "--prec-sqrt=false"}};
}

Modules::Modules(int architecture) : architecture_(architecture), cache_(cache_folder()) {}

void Modules::request(const std::string& text) {
  if (entries_.contains(text)) return;
  const auto compile = [cache = cache_, text, options = compile_options(architecture_)] {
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

LoadedWords::LoadedWords(std::span<const expr::Word> words, Precision precision, gpukit::cuda::Stream& stream) {
  const auto load = [&](const auto& packed) {
    const std::span<const std::byte> bytes = std::as_bytes(std::span(packed));
    std::memcpy(fast.bytes, bytes.data(), std::min<std::size_t>(bytes.size(), FastWords::size));
    all = uploaded(bytes, stream);
  };
  precision == Precision::double_ ? load(expr::pack<double>(words)) : load(expr::pack<float>(words));
}

}  // namespace flambeau::cuda
