#include "expr/lifetimes.hpp"

namespace flambeau::expr {

std::vector<std::int32_t> last_uses(const Code& code, const std::vector<bool>& inner) {
  std::vector<std::int32_t> last(code.size());
  std::vector<std::int32_t> open;
  for (std::int32_t i = 0; i < std::ssize(code); ++i) {
    last[i] = i;
    for (const std::int32_t operand : code[i].operands) {
      if (operand == Instruction::none) continue;
      last[operand] = i;
      if (inner[operand]) last[code[operand].operands[0]] = last[code[operand].operands[1]] = i;
    }
    if (opens_block(code[i].op)) open.push_back(i);
    if (!closes_block(code[i].op)) continue;
    const std::int32_t start = open.back();
    open.pop_back();
    last[start] = i;
    for (std::int32_t outer = 0; outer < start && code[i].op == Op::end_repeat; ++outer) {
      if (last[outer] > start) last[outer] = i;
    }
  }
  return last;
}

}  // namespace flambeau::expr
