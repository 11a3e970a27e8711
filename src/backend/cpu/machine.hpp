#pragma once

// Runs a routine over many lanes at once: each instruction is one short vector loop over a chunk of them.

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include <hwy/aligned_allocator.h>

#include "expr/routine.hpp"
#include "expr/texture.hpp"

namespace flambeau::cpu {

/// Lanes in a chunk; the registers of a typical routine then fit the first-level cache.
inline constexpr std::size_t chunk_lanes = 256;
/// Whole vectors are read and written, so every array of lanes needs this many more after its last.
inline constexpr std::size_t spare_lanes = 16;

/// Where a routine that draws random numbers finds the two words of each lane's stream.
inline constexpr std::array<int, 2> stream_slots{0, 1};

/// What native/compile.hpp makes. It takes the lanes between two byte offsets of the arrays.
#ifdef _WIN32
// The caller then saves the registers that Windows's convention preserves.
#define FLAMBEAU_SYSTEM_V __attribute__((sysv_abi))
#else
#define FLAMBEAU_SYSTEM_V
#endif
using NativeLoop = void(FLAMBEAU_SYSTEM_V*)(void* const* arrays, std::size_t begin, std::size_t end, void* scratch);

/// The texels from `start` on, counting through all the textures of a pool.
inline const std::uint32_t* texels_at(const expr::Texture* texture, std::size_t start) {
  for (; start > 0; ++texture) start -= texture->texels().size();
  return texture->texels().data();
}

/// A routine with registers assigned, for one precision. Threads may share it.
template <class Real>
struct Executable {
  /// An operand is a constant spread over one vector, a register, or the chunk's part of a slot's array.
  struct Operand {
    static constexpr std::uint32_t constants = 0, registers = 1, first_array = 2;
    std::uint32_t offset = 0;  ///< In Reals.
    std::uint32_t bank = constants;
    bool operator==(const Operand&) const = default;
  };
  /// One for each bank from `first_array` on.
  struct Array {
    int slot;
    std::size_t lane_bytes;
    bool operator==(const Array&) const = default;
  };
  struct Step {
    expr::Op op{};
    bool on_reals = false;      ///< Whether the values it works on are reals rather than 32-bit integers.
    bool masked = false;        ///< Whether only the lanes in `mask` may change.
    bool two_products = false;  ///< A `multiply_add` that gives a b + (d e + c).
    Operand result{}, a{}, b{}, c{}, d{}, e{}, mask{};
    std::int32_t number = 0;  ///< A sheet, a limit of trips or a step to jump to.
  };

  explicit Executable(const expr::Routine& routine);

  std::vector<Step> steps;
  std::vector<Array> arrays;
  hwy::AlignedFreeUniquePtr<Real[]> constants;
  std::size_t scratch = 0;      ///< The Reals that its registers take.
  NativeLoop native = nullptr;  ///< If set, it runs in place of the steps.
  std::shared_ptr<const void> native_code;
};

/// Planes of floats, in which lane i is the cell `first + i * step`. All lanes' fixed offsets must lie within them.
struct Sheets {
  const float* cells = nullptr;
  std::ptrdiff_t size = 0, pitch = 0;  ///< Of each plane, and of a row.
  std::ptrdiff_t first = 0, step = 1;
};

/// One array for each slot. An integer or boolean slot holds std::int32_t; a real one holds Real.
struct Lanes {
  void* const* arrays = nullptr;
  std::size_t begin = 0, end = 0;
  const Sheets* sheets = nullptr;
};

/// The registers of one thread.
template <class Real>
class Machine {
 public:
  /// Both are of the pool that the routines were recorded with, the tables packed; they must outlive the machine.
  explicit Machine(std::span<const Real> tables, std::span<const expr::Texture> textures = {})
      : tables_(tables.data()), textures_(textures.data()) {}

  /// Outputs replace inputs. Lanes past the end are spoilt, until their count is a multiple of `spare_lanes`.
  void run(const Executable<Real>& executable, const Lanes& lanes);

 private:
  const Real* tables_;
  const expr::Texture* textures_;
  hwy::AlignedFreeUniquePtr<Real[]> registers_;
  std::size_t scratch_ = 0;
  std::vector<void*> banks_;
};

/// The instruction set in use, as users know it: "AVX2" or "AVX-512", for example.
const char* instruction_set();

}  // namespace flambeau::cpu
