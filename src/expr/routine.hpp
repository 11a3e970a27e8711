#pragma once

// The finished form of an expression graph: what the back ends print or run.

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

namespace flambeau::expr {

/// Integers have 32 bits and wrap. Reals are float or double, as the back end chooses.
enum class Type : std::uint8_t { real, integer, boolean };

enum class Op : std::uint8_t {
  // Leaves. `number` is the value of a literal, the index of a constant, or the slot of an input.
  literal,
  constant,
  input,
  random,  ///< The next 32 bits of the lane's stream.
  // Textures.
  texel,  ///< As `lookup`, among the texels of all the textures.
  // Sheets.
  cell,  ///< Of sheet `number`, a to the right of the lane's own and b below it.
  // Reals and integers.
  add,
  subtract,
  multiply,
  min,
  max,
  less,
  equal,
  select,  ///< a ? b : c
  lookup,  ///< Table word b + a, where an a beyond 0..c reads word b + c.
  // Reals.
  divide,
  negate,
  abs,
  floor,
  trunc,
  sqrt,
  sin,
  cos,
  exp,
  log,
  atan2,
  pow,
  less_equal,
  multiply_add,           ///< a b + c
  multiply_subtract,      ///< a b - c
  negative_multiply_add,  ///< c - a b
  // Integers, and booleans for the first three.
  bit_and,
  bit_or,
  bit_xor,
  shift_left,
  shift_right,
  shift_right_unsigned,
  // Conversions.
  to_real,
  to_integer,
  to_unit,  ///< Random bits as a real in [0, 1).
  // Statements.
  variable,  ///< Declares one, starting at a.
  read,      ///< What variable a holds now.
  assign,    ///< Variable a takes b.
  when,      ///< Up to its `end_when`, only lanes where a holds take part.
  end_when,
  repeat,      ///< Runs at most `number` times,
  end_repeat,  ///< and again only for lanes where a holds.
  output,      ///< Slot `number` takes a.
};

inline bool opens_block(Op op) { return op == Op::when || op == Op::repeat; }
inline bool closes_block(Op op) { return op == Op::end_when || op == Op::end_repeat; }

/// Operands are indexes of earlier instructions.
struct Instruction {
  static constexpr std::int32_t none = -1;

  Op op = Op::literal;
  Type type = Type::real;
  std::array<std::int32_t, 3> operands{none, none, none};
  double number = 0;
  bool operator==(const Instruction&) const = default;
};

using Code = std::vector<Instruction>;

/// A value that the host computed and a routine reads. A true boolean is -1.
struct Word {
  Type type = Type::real;
  double value = 0;
  bool operator==(const Word&) const = default;
};

/// Code reads and writes numbered slots of one lane: a walker, a cell or a pixel. Routines that differ only in the
/// values of their uniforms have equal code.
struct Routine {
  Code code;
  std::vector<Word> constants;
};

inline bool reads(const Routine& routine, int slot) {
  return std::ranges::any_of(routine.code, [&](const Instruction& i) { return i.op == Op::input && i.number == slot; });
}

/// Lays words out for a device: one Real each, an integer's bits at the start of its place.
template <class Real>
std::vector<Real> pack(std::span<const Word> words) {
  std::vector<Real> packed(words.size());
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (words[i].type == Type::real) {
      packed[i] = static_cast<Real>(words[i].value);
    } else {
      const auto bits = static_cast<std::int32_t>(words[i].value);
      std::memcpy(&packed[i], &bits, sizeof bits);
    }
  }
  return packed;
}

}  // namespace flambeau::expr
