#pragma once

#include "flambeau/flame.hpp"

namespace flambeau {

/// The part of `Flame::validate` that concerns one xform, so that a reader can report it with its line.
void validate(const Xform& xform);
/// `bytes` is the length of a flame's formulas, each counted wherever it is used.
void validate_formula_bytes(std::size_t bytes);

}  // namespace flambeau
