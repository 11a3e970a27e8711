// Turns a routine into steps. A value stays in its slot's array where it can, to save copying; otherwise it takes a
// register, which is reused as soon as the value is dead.

#include <algorithm>
#include <cstring>
#include <map>
#include <new>

#include "backend/cpu/machine.hpp"
#include "expr/lifetimes.hpp"

namespace flambeau::cpu {
namespace {

using expr::Code;
using expr::Instruction;
using expr::Op;
using expr::Type;
constexpr std::int32_t none = Instruction::none;

bool is_uniform(Op op) { return op == Op::literal || op == Op::constant; }

/// Marks the products, and products plus a constant, that are only added to another product. Each becomes part of that
/// one's step.
std::vector<bool> inner_products(const Code& code) {
  std::vector<int> uses(code.size());
  for (const Instruction& instruction : code) {
    for (const std::int32_t operand : instruction.operands) {
      if (operand != none) ++uses[operand];
    }
  }
  std::vector<bool> inner(code.size());
  for (const Instruction& outer : code) {
    if (outer.op != Op::multiply_add) continue;
    const Instruction& addend = code[outer.operands[2]];
    const bool fits =
        addend.op == Op::multiply || (addend.op == Op::multiply_add && is_uniform(code[addend.operands[2]].op));
    inner[outer.operands[2]] = fits && uses[outer.operands[2]] == 1;
  }
  return inner;
}

/// Where nothing assigns a variable after it is read, users of the reading may use the variable itself.
Code without_final_reads(Code code) {
  std::vector<std::int32_t> last_assign(code.size(), none), stand_in(code.size(), none);
  for (std::int32_t i = 0; i < std::ssize(code); ++i) {
    if (code[i].op == Op::assign) last_assign[code[i].operands[0]] = i;
  }
  for (std::int32_t i = 0, depth = 0; i < std::ssize(code); ++i) {
    for (std::int32_t& operand : code[i].operands) {
      if (operand != none && stand_in[operand] != none) operand = stand_in[operand];
    }
    depth += int{opens_block(code[i].op)} - int{closes_block(code[i].op)};
    if (code[i].op == Op::read && depth == 0 && last_assign[code[i].operands[0]] < i) {
      stand_in[i] = code[i].operands[0];
      code[i] = {};
    }
  }
  return code;
}

template <class Real>
class Assembler {
 public:
  using Operand = typename Executable<Real>::Operand;
  using Step = typename Executable<Real>::Step;

  explicit Assembler(const expr::Routine& routine)
      : code_(without_final_reads(routine.code)),
        inner_(inner_products(code_)),
        last_(last_uses(code_, inner_)),
        places_(code_.size()) {
    for (std::int32_t i = 0; i < std::ssize(code_); ++i) {
      if (code_[i].op == Op::input) inputs_[slot_of(i)] = i;
      if (code_[i].op == Op::output) outputs_[slot_of(i)] = i;
    }
    place_in_arrays();
    translate(routine.constants);
  }

  std::vector<Step> steps;
  std::vector<typename Executable<Real>::Array> arrays;
  std::vector<expr::Word> words{{Type::real, -0.0}};  ///< A missing operand reads the first, which adds nothing.
  std::size_t registers = 0;

 private:
  struct Block {
    Operand mask;
    std::size_t step;
  };

  int slot_of(std::int32_t instruction) const { return static_cast<int>(code_[instruction].number); }
  bool in_array(std::int32_t value) const { return places_[value].bank >= Operand::first_array; }

  Operand array(int slot, Type type) {
    const typename Executable<Real>::Array wanted{slot, type == Type::real ? sizeof(Real) : sizeof(std::int32_t)};
    const auto index = std::find(arrays.begin(), arrays.end(), wanted) - arrays.begin();
    if (index == std::ssize(arrays)) arrays.push_back(wanted);
    return {0, static_cast<std::uint32_t>(Operand::first_array + index)};
  }

  Operand take_register() {
    if (free_.empty())
      return {static_cast<std::uint32_t>(registers++ * (chunk_lanes + spare_lanes)), Operand::registers};
    const Operand place = free_.back();
    free_.pop_back();
    return place;
  }

  void copy(Operand from, Operand to, Type type) {
    if (from.bank == to.bank && from.offset == to.offset) return;
    steps.push_back({.op = Op::read, .on_reals = type == Type::real, .result = to, .a = from});
  }

  /// What is read from a slot must be dead before the slot is written.
  void place_in_arrays() {
    const auto dead_by = [&](int slot, std::int32_t instruction) {
      return !inputs_.contains(slot) || last_[inputs_.at(slot)] <= instruction;
    };
    for (const auto& [slot, input] : inputs_) {
      if (!outputs_.contains(slot) || dead_by(slot, outputs_.at(slot))) {
        places_[input] = array(slot, code_[input].type);
      }
    }
    for (const auto& [slot, output] : outputs_) {
      const std::int32_t value = code_[output].operands[0];
      if (!is_uniform(code_[value].op) && !in_array(value) && dead_by(slot, value)) {
        places_[value] = array(slot, code_[value].type);
      }
    }
  }

  void translate(const std::vector<expr::Word>& constants) {
    std::vector<std::vector<std::int32_t>> dying(code_.size());
    for (std::int32_t i = 0; i < std::ssize(code_); ++i) {
      const Instruction& instruction = code_[i];
      if (is_uniform(instruction.op)) {
        places_[i] = {static_cast<std::uint32_t>(words.size() * spare_lanes), Operand::constants};
        words.push_back(instruction.op == Op::literal ? expr::Word{instruction.type, instruction.number}
                                                      : constants[static_cast<std::size_t>(instruction.number)]);
        continue;
      }
      if (inner_[i]) continue;
      // A result never shares a register with an operand: in double precision their lanes may differ in width.
      if (!in_array(i)) {
        places_[i] = take_register();
        dying[last_[i]].push_back(i);
      }
      if (instruction.op == Op::input) {
        copy(array(slot_of(i), instruction.type), places_[i], instruction.type);
      } else if (instruction.op == Op::output) {
        copy(places_[instruction.operands[0]], array(slot_of(i), instruction.type), instruction.type);
      } else {
        emit(instruction, places_[i]);
      }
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
    if (instruction.op == Op::multiply_add && inner_[instruction.operands[2]]) {
      const auto [d, e, c] = code_[instruction.operands[2]].operands;
      step.two_products = true;
      step.c = c == none ? Operand{} : places_[c];
      step.d = places_[d];
      step.e = places_[e];
      if (step.b.bank == Operand::constants) std::swap(step.a, step.b);
      if (step.e.bank == Operand::constants) std::swap(step.d, step.e);
    }
    if (instruction.op == Op::random) {
      step.a = array(stream_slots[0], Type::integer);
      step.b = array(stream_slots[1], Type::integer);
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

  Code code_;
  std::vector<bool> inner_;
  std::vector<std::int32_t> last_;
  std::map<int, std::int32_t> inputs_, outputs_;  ///< The instruction for each slot.
  std::vector<Operand> places_;
  std::vector<Operand> free_;
  std::vector<Block> blocks_;
};

}  // namespace

template <class Real>
Executable<Real>::Executable(const expr::Routine& routine) {
  Assembler<Real> assembler(routine);
  steps = std::move(assembler.steps);
  arrays = std::move(assembler.arrays);
  scratch = assembler.registers * (chunk_lanes + spare_lanes);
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
