#pragma once

// The interpreter takes each value through memory. With AVX2 or AVX-512, runs of short steps are compiled into single
// loops that keep values in the processor's registers. Results are the same to the bit.

#include "backend/cpu/machine.hpp"

namespace flambeau::cpu {

/// Replaces what steps it can. Changes nothing on other instruction sets, or where code may not be generated.
void compile_to_native(Executable<float>& executable);

}  // namespace flambeau::cpu
