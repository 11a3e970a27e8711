#include "backend/cpu/native/compile.hpp"

#include <algorithm>
#include <string_view>

#include "backend/cpu/native/writer.hpp"

namespace flambeau::cpu {
namespace {

struct Failure : asmjit::ErrorHandler {
  bool happened = false;
  void handleError(asmjit::Error /*error*/, const char* /*message*/, asmjit::BaseEmitter* /*origin*/) override {
    happened = true;
  }
};

/// In pages of its own, which are never both writable and executable. Null if the system forbids that.
std::shared_ptr<void> installed(const asmjit::CodeBuffer& code) {
  namespace pages = asmjit::VirtMem;
  const std::size_t size = code.size();
  void* start = nullptr;
  if (pages::alloc(&start, size, pages::MemoryFlags::kAccessRW) != asmjit::kErrorOk) return nullptr;
  std::shared_ptr<void> owner(start, [size](void* place) { pages::release(place, size); });
  std::ranges::copy(code, static_cast<std::uint8_t*>(start));
  if (pages::protect(start, size, pages::MemoryFlags::kAccessRX) != asmjit::kErrorOk) return nullptr;
  pages::flushInstructionCache(start, size);
  return owner;
}

}  // namespace

void compile_to_native(Executable<float>& executable, const expr::Routine& routine, std::span<const float> tables,
                       std::span<const expr::Texture> textures) {
  const std::string_view set = instruction_set();
  const int lanes = set == "AVX-512" ? 16 : set == "AVX2" ? 8 : set == "NEON" ? 4 : 0;
  const auto reads_sheets = [](const expr::Instruction& instruction) { return instruction.op == expr::Op::cell; };
  if (lanes == 0 || std::ranges::any_of(routine.code, reads_sheets)) return;
  const native::Listing listing = native::lower(routine, tables, textures, lanes);
  // A longer loop would crowd the instruction cache.
  constexpr std::size_t longest_interleaved = 800;
  const int vectors = listing.nodes.size() <= longest_interleaved ? 2 : 1;

  Failure failure;
  asmjit::CodeHolder code;
  code.init(asmjit::Environment::host());
  code.setErrorHandler(&failure);
  const auto writer = lanes == 4 ? native::neon_writer()
                                 : native::x86_writer(lanes, lanes == 16 && asmjit::CpuInfo::host().isVendor("INTEL"));
  const std::size_t scratch_bytes = writer->write(listing, vectors, code);
  const std::shared_ptr<void> loop = failure.happened ? nullptr : installed(code.textSection()->buffer());
  if (!loop) return;
  executable.native = reinterpret_cast<NativeLoop>(loop.get());
  executable.native_code = loop;
  executable.scratch = scratch_bytes / sizeof(float);
}

}  // namespace flambeau::cpu
