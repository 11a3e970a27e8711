#pragma once

namespace flambeau::cpu {

/// For an argument that a hot loop reads. On Windows one of more than a word stays in the caller's memory, and would be
/// read again after every store.
template <class Argument>
Argument own_copy(const Argument& argument) {
  return argument;
}

}  // namespace flambeau::cpu
