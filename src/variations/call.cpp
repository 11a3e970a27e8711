#include "variations/call.hpp"

#include "expr/graph.hpp"

namespace flambeau::variations {

Var<Real>& Memory::take() { return variables_.emplace_back(input<Real>(next_slot_++)); }

void Memory::store() {
  int slot = next_slot_ - static_cast<int>(variables_.size());
  for (const Var<Real>& variable : variables_) output(slot++, variable.get());
  variables_.clear();
}

}  // namespace flambeau::variations
