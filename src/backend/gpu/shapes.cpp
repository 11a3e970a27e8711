#include "backend/gpu/shapes.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <tuple>

namespace flambeau::gpu {
namespace {

using expr::Code;
using expr::Instruction;
using expr::Op;
using expr::Type;
using Indexes = std::vector<std::int32_t>;
constexpr std::int32_t none = Instruction::none;

bool is_arithmetic(const Instruction& instruction) {
  const Op op = instruction.op;
  return instruction.type == Type::real && op >= Op::add && op <= Op::negative_multiply_add && op != Op::lookup;
}

std::int32_t append(Code& code, const Instruction& instruction) {
  code.push_back(instruction);
  return static_cast<std::int32_t>(code.size()) - 1;
}

Instruction leaf(Op op, std::size_t number) { return {.op = op, .number = static_cast<double>(number)}; }
Instruction output(int slot, std::int32_t value) { return {Op::output, Type::real, {value, none, none}, 1.0 * slot}; }

/// Whether it does anything besides giving a value.
bool acts(Op op) { return op == Op::random || (op >= Op::variable && op != Op::read); }

/// Without what nothing uses. Constants are numbered anew, on from the shape's `sources`.
void prune(Shape& shape) {
  Code& code = shape.code;
  std::vector<bool> is_used(code.size());
  for (std::size_t i = code.size(); i-- > 0;) {
    if (acts(code[i].op)) is_used[i] = true;
    for (const std::int32_t operand : code[i].operands) {
      if (is_used[i] && operand != none) is_used[operand] = true;
    }
  }
  Code kept;
  Indexes moved(code.size());
  for (std::size_t i = 0; i < code.size(); ++i) {
    if (!is_used[i]) continue;
    Instruction instruction = code[i];
    for (std::int32_t& operand : instruction.operands) operand = operand == none ? none : moved[operand];
    if (instruction.op == Op::constant) {
      shape.sources.push_back(static_cast<int>(instruction.number));
      instruction.number = static_cast<double>(shape.sources.size() - 1);
    }
    moved[i] = append(kept, instruction);
  }
  code = std::move(kept);
}

class Splitter {
 public:
  explicit Splitter(Shapes& shapes) : shapes_(shapes) {}

  /// Takes out the arithmetic on inputs and constants alone that at least half of the shapes do.
  void take_front() {
    for (std::size_t shape = 0; shape < count(); ++shape) name_values(shape);
    Indexes in_front(values_.size(), none);
    for (std::size_t value = 0; value < values_.size(); ++value) {
      auto [instruction, places] = values_[value];
      const auto users = count() - static_cast<std::size_t>(std::ranges::count(places, none));
      if (users < 2 || 2 * users < count()) continue;
      for (std::size_t k = 0; k < instruction.operands.size(); ++k) {
        std::int32_t& operand = instruction.operands[k];
        if (operand == any_constant) {
          operand = append(shapes_.front, common_constant(operands_of(places, k)));
        } else if (operand != none) {
          operand = in_front[operand];
        }
      }
      in_front[value] = append(shapes_.front, instruction);
      if (!is_arithmetic(instruction)) continue;
      const int slot = shapes_.slots++;
      append(shapes_.front, output(slot, in_front[value]));
      for (std::size_t shape = 0; shape < count(); ++shape) {
        if (places[shape] != none) code(shape)[places[shape]] = leaf(Op::input, slot);
      }
    }
  }

  /// Takes out the last steps to each real output, as far as they are alike in all shapes and use constants.
  void take_back() {
    const Code first = code(0);
    for (const Instruction& ending : first) {
      if (ending.op != Op::output || ending.type != Type::real) continue;
      Indexes places;
      for (std::size_t shape = 0; shape < count(); ++shape) {
        const auto found = std::ranges::find_if(
            code(shape), [&](const Instruction& i) { return i.op == Op::output && i.number == ending.number; });
        if (found != code(shape).end()) places.push_back(static_cast<std::int32_t>(found - code(shape).begin()));
      }
      if (places.size() < count()) continue;
      append(shapes_.back, output(static_cast<int>(ending.number), in_back(operands_of(places, 0))));
      for (std::size_t shape = 0; shape < count(); ++shape) code(shape)[places[shape]] = {};
    }
  }

 private:
  static constexpr std::int32_t any_constant = -2;

  /// Its operands are other values, and `places` says where each shape has it.
  struct Value {
    Instruction instruction;
    Indexes places;
  };

  std::size_t count() const { return shapes_.all.size(); }
  Code& code(std::size_t shape) const { return shapes_.all[shape].code; }

  Indexes operands_of(Indexes places, std::size_t k) const {
    for (std::size_t shape = 0; shape < count(); ++shape) {
      if (places[shape] != none) places[shape] = code(shape)[places[shape]].operands[k];
    }
    return places;
  }

  Instruction common_constant(const Indexes& places) {
    for (std::size_t shape = 0; shape < count(); ++shape)
      shapes_.all[shape].sources.push_back(places[shape] == none ? -1
                                                                 : static_cast<int>(code(shape)[places[shape]].number));
    return leaf(Op::constant, shapes_.common_constants++);
  }

  /// Instructions that differ only in their constants are the same value, the second of a shape as the second of
  /// another.
  void name_values(std::size_t shape) {
    Indexes named(code(shape).size(), none);
    for (std::int32_t i = 0, depth = 0; i < std::ssize(named); ++i) {
      Instruction pattern = code(shape)[i];
      depth += int{opens_block(pattern.op)} - int{closes_block(pattern.op)};
      if (pattern.type != Type::real) continue;
      if (pattern.op == Op::constant) named[i] = any_constant;
      bool fits = pattern.op == Op::input || pattern.op == Op::literal || (depth == 0 && is_arithmetic(pattern));
      for (std::int32_t& operand : pattern.operands) {
        if (operand == none) continue;
        operand = named[operand];
        fits = fits && operand != none;
      }
      if (!fits) continue;
      Indexes& alike = known_[{pattern.op, pattern.operands, std::bit_cast<std::uint64_t>(pattern.number)}];
      const auto unused =
          std::ranges::find(alike, none, [&](std::int32_t value) { return values_[value].places[shape]; });
      if (unused != alike.end()) {
        named[i] = *unused;
      } else {
        named[i] = alike.emplace_back(static_cast<std::int32_t>(values_.size()));
        values_.push_back({pattern, Indexes(count(), none)});
      }
      values_[named[i]].places[shape] = i;
    }
  }

  bool are_all(const Indexes& places, Op op) const {
    for (std::size_t shape = 0; shape < count(); ++shape) {
      if (places[shape] == none || code(shape)[places[shape]].op != op) return false;
    }
    return true;
  }

  /// The instruction of `back` for the real that each shape has at its place.
  std::int32_t in_back(const Indexes& places) {
    if (const auto found = sunk_.find(places); found != sunk_.end()) return found->second;
    Instruction instruction = code(0)[places[0]];
    const bool has_constant =
        is_arithmetic(instruction) && instruction.op != Op::select && are_all(places, instruction.op) &&
        (are_all(operands_of(places, 0), Op::constant) || are_all(operands_of(places, 1), Op::constant));
    if (are_all(places, Op::constant)) {
      instruction = common_constant(places);
    } else if (has_constant) {
      for (std::size_t k = 0; k < instruction.operands.size(); ++k) {
        if (instruction.operands[k] != none) instruction.operands[k] = in_back(operands_of(places, k));
      }
    } else {
      instruction = leaf(Op::input, shapes_.slots);
      for (std::size_t shape = 0; shape < count(); ++shape) append(code(shape), output(shapes_.slots, places[shape]));
      ++shapes_.slots;
    }
    return sunk_[places] = append(shapes_.back, instruction);
  }

  Shapes& shapes_;
  std::vector<Value> values_;
  std::map<std::tuple<Op, std::array<std::int32_t, 3>, std::uint64_t>, Indexes> known_;
  std::map<Indexes, std::int32_t> sunk_;
};

}  // namespace

Shapes::Shapes(const program::Program& program) : slots(program.slots) {
  for (std::size_t xform = 0; xform < program.xforms.size(); ++xform) {
    const Code& code = program.xforms[xform].code;
    const auto same = std::ranges::find(all, code, &Shape::code);
    (same == all.end() ? all.emplace_back(Shape{{}, code, {}}) : *same).xforms.push_back(xform);
  }
  if (all.size() > 1) {
    Splitter splitter(*this);
    splitter.take_front();
    splitter.take_back();
  }
  for (Shape& shape : all) prune(shape);
}

}  // namespace flambeau::gpu
