// Turns a routine into steps over registers, reusing each register as soon as its value is dead.

#include <algorithm>
#include <cstring>
#include <new>

#include "backend/cpu/machine.hpp"

namespace flambeau::cpu {
namespace {

using expr::Code;
using expr::Instruction;
using expr::Op;
using expr::Type;
constexpr std::int32_t none = Instruction::none;

bool is_uniform(Op op) { return op == Op::literal || op == Op::constant; }
bool opens_block(Op op) { return op == Op::when || op == Op::repeat; }
bool closes_block(Op op) { return op == Op::end_when || op == Op::end_repeat; }

/// The last instruction that needs each value. What a loop reads from outside lives until that loop ends.
std::vector<std::int32_t> last_uses(const Code& code) {
  std::vector<std::int32_t> last(code.size());
  std::vector<std::int32_t> open;
  for (std::int32_t i = 0; i < std::ssize(code); ++i) {
    last[i] = i;
    for (const std::int32_t operand : code[i].operands) {
      if (operand != none) last[operand] = i;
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

template <class Real>
class Assembler {
 public:
  using Operand = typename Executable<Real>::Operand;
  using Step = typename Executable<Real>::Step;

  Assembler(const expr::Routine& routine, std::span<const std::pair<int, Type>> carried, StreamSlots stream)
      : code_(routine.code), places_(code_.size()) {
    const auto writes = [&](int slot) {
      return std::any_of(code_.begin(), code_.end(), [&](auto& i) { return i.op == Op::output && i.number == slot; });
    };
    const bool draws = std::any_of(code_.begin(), code_.end(), [](auto& i) { return i.op == Op::random; });
    for (const auto& [slot, type] : carried) {
      if (writes(slot) || (draws && (slot == stream.first || slot == stream.second))) continue;
      const Operand passing = take_register();
      steps.push_back({.op = Op::input, .on_reals = type == Type::real, .result = passing, .number = slot});
      steps.push_back({.op = Op::output, .on_reals = type == Type::real, .a = passing, .number = slot});
      free_.push_back(passing);
    }
    if (draws) {
      stream_ = {take_register(), take_register()};
      steps.push_back({.op = Op::input, .result = stream_[0], .number = stream.first});
      steps.push_back({.op = Op::input, .result = stream_[1], .number = stream.second});
    }
    translate(routine.constants);
    if (draws) {
      steps.push_back({.op = Op::output, .a = stream_[0], .number = stream.first});
      steps.push_back({.op = Op::output, .a = stream_[1], .number = stream.second});
    }
  }

  std::vector<Step> steps;
  std::vector<expr::Word> words{{}};
  std::size_t registers = 0;

 private:
  struct Block {
    Operand mask;
    std::size_t step;
  };

  Operand take_register() {
    if (free_.empty()) return {static_cast<std::uint32_t>(registers++ * (chunk_lanes + spare_lanes)), false};
    const Operand place = free_.back();
    free_.pop_back();
    return place;
  }

  void translate(const std::vector<expr::Word>& constants) {
    const std::vector<std::int32_t> last = last_uses(code_);
    std::vector<std::vector<std::int32_t>> dying(code_.size());
    for (std::size_t i = 0; i < code_.size(); ++i) {
      const Instruction& instruction = code_[i];
      if (is_uniform(instruction.op)) {
        places_[i] = {static_cast<std::uint32_t>(words.size() * spare_lanes), true};
        words.push_back(instruction.op == Op::literal ? expr::Word{instruction.type, instruction.number}
                                                      : constants[static_cast<std::size_t>(instruction.number)]);
        continue;
      }
      // A result never shares a register with an operand: in double precision their lanes may differ in width.
      places_[i] = take_register();
      dying[last[i]].push_back(static_cast<std::int32_t>(i));
      emit(instruction, places_[i]);
      for (const std::int32_t value : dying[i]) free_.push_back(places_[value]);
    }
  }

  void emit(const Instruction& instruction, Operand result) {
    const auto operand = [&](int k) {
      return instruction.operands[k] == none ? Operand{} : places_[instruction.operands[k]];
    };
    const bool compares = instruction.op == Op::less || instruction.op == Op::less_equal || instruction.op == Op::equal;
    const Type worked_on = compares ? code_[instruction.operands[0]].type : instruction.type;
    Step step{.op = instruction.op,
              .on_reals = worked_on == Type::real,
              .masked = !blocks_.empty(),
              .result = result,
              .a = operand(0),
              .b = operand(1),
              .c = operand(2),
              .mask = blocks_.empty() ? Operand{} : blocks_.back().mask,
              .number = static_cast<std::int32_t>(instruction.number)};
    if (instruction.op == Op::random) {
      step.a = stream_[0];
      step.b = stream_[1];
    }
    if (opens_block(instruction.op)) blocks_.push_back({result, steps.size()});
    if (closes_block(instruction.op)) {
      const std::size_t start = blocks_.back().step;
      blocks_.pop_back();
      if (instruction.op == Op::end_when) {
        steps[start].number = static_cast<std::int32_t>(steps.size());
        return;
      }
      step.number = static_cast<std::int32_t>(start + 1);
    }
    steps.push_back(step);
  }

  const Code& code_;
  std::vector<Operand> places_;
  std::vector<Operand> free_;
  std::vector<Block> blocks_;
  std::array<Operand, 2> stream_{};
};

}  // namespace

template <class Real>
Executable<Real>::Executable(const expr::Routine& routine, std::span<const std::pair<int, Type>> carried,
                             StreamSlots stream) {
  Assembler<Real> assembler(routine, carried, stream);
  steps = std::move(assembler.steps);
  registers = assembler.registers;
  constants = hwy::AllocateAligned<Real>(assembler.words.size() * spare_lanes);
  if (!constants) throw std::bad_alloc();
  const std::vector<Real> packed = expr::pack<Real>(assembler.words);
  for (std::size_t i = 0; i < packed.size(); ++i) {
    const std::size_t width = assembler.words[i].type == Type::real ? sizeof(Real) : sizeof(std::int32_t);
    auto* bytes = reinterpret_cast<std::byte*>(constants.get() + i * spare_lanes);
    for (std::size_t lane = 0; lane < spare_lanes; ++lane) std::memcpy(bytes + lane * width, &packed[i], width);
  }
}

template struct Executable<float>;
template struct Executable<double>;

}  // namespace flambeau::cpu
