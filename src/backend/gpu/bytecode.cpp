#include "backend/gpu/bytecode.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bitset>
#include <limits>

#include "expr/lifetimes.hpp"
#include "expr/print.hpp"

namespace flambeau::gpu {
namespace {

using expr::Instruction;
using expr::Op;
using expr::Type;

/// Booleans are integers here, 0 or -1, so an operation has at most two forms.
unsigned char action_of(Op op, bool on_reals) {
  return static_cast<unsigned char>(first_operation + 2 * static_cast<int>(op) + (on_reals ? 0 : 1));
}

class Assembler {
 public:
  Assembler(const expr::Routine& routine, int slots, Bytecode& out)
      : routine_(routine),
        code_(routine.code),
        out_(out),
        places_(code_.size()),
        last_(expr::last_uses(code_, std::vector<bool>(code_.size()))) {
    for (int slot = 0; slot < slots; ++slot) taken_.set(slot);
    // Outputs are written at the end, so inputs can be read from their slots throughout.
    for (const Instruction& instruction : code_) {
      if (instruction.op == Op::output) last_[instruction.operands[0]] = std::numeric_limits<std::int32_t>::max();
    }
  }

  bool run() {
    for (std::size_t i = 0; i < code_.size() && fits_; ++i) translate(static_cast<std::int32_t>(i));
    out_.orders.insert(out_.orders.end(), outputs_.begin(), outputs_.end());
    out_.orders.push_back({action_stop, 0, 0, 0, 0});
    return fits_;
  }

 private:
  unsigned short word(expr::Word value) {
    out_.words.push_back(value);
    return static_cast<unsigned short>(crowd_registers + out_.words.size() - 1);
  }

  unsigned char take_register() {
    unsigned char free = 0;
    while (free < crowd_registers && taken_[free]) ++free;
    fits_ = fits_ && free < crowd_registers;
    return fits_ ? (taken_.set(free), free) : 0;
  }

  unsigned short copied(unsigned short from) {
    const unsigned char to = take_register();
    out_.orders.push_back({action_copy, to, from, 0, 0});
    return to;
  }

  void release_after(std::int32_t now) {
    std::erase_if(alive_,
                  [&](std::int32_t value) { return last_[value] <= now && (taken_.reset(places_[value]), true); });
  }

  void translate(std::int32_t i) {
    const auto& [op, type, operands, number] = code_[i];
    const auto operand = [this, &at = operands](int k) { return at[k] == Instruction::none ? 0 : places_[at[k]]; };
    const auto a = static_cast<unsigned short>(operand(0)), b = static_cast<unsigned short>(operand(1));
    const auto here = static_cast<unsigned short>(out_.orders.size());
    switch (op) {
      case Op::literal: places_[i] = word({type, number}); break;
      case Op::constant: places_[i] = word(routine_.constants[static_cast<std::size_t>(number)]); break;
      case Op::input: places_[i] = static_cast<unsigned short>(number); break;
      case Op::output: {
        const auto slot = static_cast<unsigned char>(number);
        if (a != slot)
          outputs_.push_back({action_copy, slot, code_[operands[0]].op == Op::input ? copied(a) : a, 0, 0});
        break;
      }
      case Op::assign: out_.orders.push_back({action_copy, static_cast<unsigned char>(a), b, 0, 0}); break;
      case Op::when:
        open_.push_back(here);
        out_.orders.push_back({action_skip_unless, 0, a, 0, 0});
        break;
      case Op::repeat:
        open_.push_back(here);
        places_[i] = copied(word({Type::integer, number}));
        alive_.push_back(i);
        break;
      case Op::end_when:
      case Op::end_repeat: close_block(op, a); break;
      default: compute(i, a, b, static_cast<unsigned short>(operand(2)));
    }
    release_after(i);
  }

  /// A jump's target is its `c`.
  void close_block(Op op, unsigned short again) {
    const unsigned short start = open_.back();
    open_.pop_back();
    if (op == Op::end_when) {
      out_.orders[start].c = static_cast<unsigned short>(out_.orders.size());
    } else {
      const unsigned char trips = out_.orders[start].result;
      out_.orders.push_back({action_repeat_if, trips, again, trips, static_cast<unsigned short>(start + 1)});
    }
  }

  void compute(std::int32_t i, unsigned short a, unsigned short b, unsigned short c) {
    const Instruction& instruction = code_[i];
    unsigned char action = action_copy;
    if (instruction.op == Op::random) {
      action = action_draw;
    } else if (instruction.op == Op::lookup) {
      action = action_look_up;
    } else if (instruction.op < Op::variable) {
      action = action_of(instruction.op,
                         code_[instruction.operands[instruction.op == Op::select ? 1 : 0]].type == Type::real);
    }
    // An order reads before it writes, so its result may take an operand's register.
    release_after(i);
    places_[i] = take_register();
    alive_.push_back(i);
    out_.orders.push_back({action, static_cast<unsigned char>(places_[i]), a, b, c});
  }

  const expr::Routine& routine_;
  const expr::Code& code_;
  Bytecode& out_;
  std::vector<unsigned short> places_, open_;
  std::vector<std::int32_t> last_, alive_;
  std::vector<Order> outputs_;
  std::bitset<crowd_registers> taken_;
  bool fits_ = true;
};

std::string operation_case(Op op, bool on_reals) {
  const bool compares = op == Op::less || op == Op::less_equal || op == Op::equal;
  const bool gives_real = op == Op::to_real || op == Op::to_unit || (on_reals && !compares && op != Op::to_integer);
  const std::string member = on_reals ? ".real" : ".integer";
  const std::string value = fmt::format(fmt::runtime(expr::pattern(op, !on_reals)),
                                        op == Op::select ? "a.integer" : 'a' + member, 'b' + member, 'c' + member);
  return fmt::format(" case {}: result.{} = {}({}); break;", action_of(op, on_reals), gives_real ? "real" : "integer",
                     compares ? "-(int)" : "", value);
}

}  // namespace

std::optional<Bytecode> assemble(const program::Program& program) {
  if (program.slots > static_cast<int>(crowd_registers) || !program.textures.empty()) return std::nullopt;
  Bytecode bytecode;
  const auto add = [&](const expr::Routine& routine) {
    bytecode.entries.push_back(static_cast<unsigned>(bytecode.orders.size()));
    constexpr std::size_t most = std::numeric_limits<unsigned short>::max() - crowd_registers;
    return Assembler(routine, program.slots, bytecode).run() && bytecode.orders.size() < most &&
           bytecode.words.size() < most;
  };
  if (add(program.start) && add(program.finish) && std::all_of(program.xforms.begin(), program.xforms.end(), add)) {
    return bytecode;
  }
  return std::nullopt;
}

std::string bytecode_declarations() {
  namespace slot = program::slot;
  std::string text = fmt::format(
      "enum {{ slot_stream_first = {}, slot_stream_second = {}, slot_xform = {}, slot_column = {}, slot_row = {}, "
      "slot_shade = {}, slot_detail = {} }};\n#define OPERATIONS",
      int{slot::stream_first}, int{slot::stream_second}, int{slot::xform}, int{slot::column}, int{slot::row},
      int{slot::shade}, int{slot::detail});
  for (int number = static_cast<int>(Op::add); number < static_cast<int>(Op::variable); ++number) {
    const auto op = static_cast<Op>(number);
    const bool for_both = op < Op::lookup, for_reals = (op > Op::lookup && op < Op::bit_and) || op == Op::to_integer;
    if (for_both || for_reals) text += operation_case(op, true);
    if (op != Op::lookup && !for_reals) text += operation_case(op, false);
  }
  return text + '\n';
}

}  // namespace flambeau::gpu
