// For builds without Xbyak, or off x86-64.

#include "backend/cpu/native/compile.hpp"

#ifndef FLAMBEAU_XBYAK
void flambeau::cpu::compile_to_native(Executable<float>& /*executable*/, const expr::Routine& /*routine*/,
                                      std::span<const float> /*tables*/, std::span<const expr::Texture> /*textures*/) {}
#endif
