#pragma once

#include "expr/routine.hpp"

namespace flambeau::expr {

/// The last instruction that needs each value. What a loop reads from outside lives until that loop ends. A product
/// that is marked `inner` is computed by its user, which therefore needs its factors.
std::vector<std::int32_t> last_uses(const Code& code, const std::vector<bool>& inner);

}  // namespace flambeau::expr
