#pragma once

// The interpreter takes each value through memory. With AVX2, AVX-512 or NEON, a whole routine is compiled into one
// loop that keeps values in the processor's registers. Results are the same to the bit, but for which NaN a NaN is.

#include <type_traits>

#include "backend/cpu/machine.hpp"

namespace flambeau::cpu {

/// Gives `executable` the loop for its `routine`. The tables and textures are those of the machines that will run it,
/// and must outlive it. Changes nothing on other instruction sets, for a routine that reads sheets, or where code may
/// not be generated.
void compile_to_native(Executable<float>& executable, const expr::Routine& routine, std::span<const float> tables,
                       std::span<const expr::Texture> textures);

/// Compiled if it can be, and if it will run on enough `lanes` in all to pay for that.
template <class Real>
Executable<Real> quickest(const expr::Routine& routine, std::span<const Real> tables,
                          std::span<const expr::Texture> textures, std::uint64_t lanes) {
  constexpr std::uint64_t enough = 16384;
  Executable<Real> executable(routine);
  if constexpr (std::is_same_v<Real, float>) {
    if (lanes >= enough) compile_to_native(executable, routine, tables, textures);
  }
  return executable;
}

}  // namespace flambeau::cpu
