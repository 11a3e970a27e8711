#pragma once

// A program as orders for kernels/interpret.h, which runs any flame without compiling it.

#include <optional>
#include <string>
#include <vector>

#include "backend/gpu/arguments.hpp"
#include "program/program.hpp"

namespace flambeau::gpu {

struct Bytecode {
  std::vector<Order> orders;
  std::vector<unsigned> entries;  ///< Of `start`, `finish` and each xform.
  std::vector<expr::Word> words;  ///< Operand `crowd_registers` is the first.
};

/// Nothing if it needs too many registers, is too long, or reads textures.
std::optional<Bytecode> assemble(const program::Program& program);

/// Declares the slots' numbers, and OPERATIONS: a `case` for each action that computes `result` from `a`, `b` and `c`.
std::string bytecode_declarations();

}  // namespace flambeau::gpu
