#pragma once

// A routine as vector instructions, before their values have registers. `Builder` makes only the kinds that the
// processor has.

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "expr/routine.hpp"
#include "expr/texture.hpp"

namespace flambeau::cpu::native {

enum class Kind : std::uint8_t {
  constant,  ///< The bits in `number`, in every lane.
  load,      ///< From the array of slot `number`,
  store,     ///< and a to it.
  gather,    ///< Word a of those at the address `number`.
  permute,   ///< Lane a of the vector at `Listing::tables[number]`. For NEON, a has the numbers of its bytes.
  // Of a and b, in either order.
  add,
  multiply,
  add_integers,
  multiply_integers,
  min_integers,
  max_integers,
  min_unsigned,
  equal_integers,
  bit_and,
  bit_or,
  bit_xor,
  // Of a and b.
  subtract,
  divide,
  min,      ///< b if either is NaN,
  max,      ///< and likewise.
  compare,  ///< By the predicate `number`.
  subtract_integers,
  greater_integers,
  and_not,  ///< b without the bits of a.
  shift_left,
  shift_right,           ///< For NEON, b is negated,
  shift_right_unsigned,  ///< and likewise.
  // Of a, and for the first five `number`.
  shift_left_by,
  shift_right_by,
  shift_right_unsigned_by,
  rotate_left_by,
  round,
  sqrt,
  to_real,
  to_integer,  ///< What does not fit gives x86's least integer, but NEON's nearest, or 0 for NaN.
  to_mask,
  from_mask,
  // Of a, b and c, as in `expr::Op`.
  multiply_add,
  multiply_subtract,
  negative_multiply_add,
  select,
  // Statements. Blocks take whole vectors: it is `select`s that keep lanes out of them.
  variable,  ///< Starts as a. It is the only value that changes,
  update,    ///< when a is the variable and b its new value.
  when,      ///< Skipped unless a holds in some lane.
  end_when,
  repeat,      ///< Runs at most `number` times,
  end_repeat,  ///< while a holds in some lane.
};

/// As `vcmpps` numbers them. Flipping the bit `opposite` negates one. NEON has `equal` and the last two.
struct Predicate {
  static constexpr std::uint8_t equal = 0, unordered = 3, less = 17, less_equal = 18, greater_equal = 29, greater = 30;
  static constexpr std::uint8_t opposite = 4;
};

/// As `vroundps` numbers them.
struct Rounding {
  static constexpr std::uint8_t nearest = 8, down = 9, to_zero = 11;
};

inline bool commutes(Kind kind) { return kind >= Kind::add && kind <= Kind::bit_xor; }
inline bool is_block_mark(Kind kind) { return kind >= Kind::when; }
inline bool has_result(Kind kind) { return kind != Kind::store && kind <= Kind::variable; }

/// Operands are indexes of earlier nodes.
struct Node {
  static constexpr std::int32_t none = -1;

  Kind kind = Kind::constant;
  std::array<std::int32_t, 3> operands{none, none, none};
  std::uint64_t number = 0;
  bool is_mask = false;  ///< Whether the result is in one of AVX-512's mask registers.
  int vector = 0;        ///< Which of a turn's vectors it works on.
  auto operator<=>(const Node&) const = default;
};

struct Listing {
  std::vector<Node> nodes;
  std::vector<std::uint32_t> tables;
};

/// For vectors of 4 lanes with NEON, 8 with AVX2 or 16 with AVX-512.
Listing lower(const expr::Routine& routine, std::span<const float> tables, std::span<const expr::Texture> textures,
              int lanes);

/// The nodes that have some effect, each for so many vectors in a row, whose work a processor can overlap.
std::vector<Node> interleaved(std::span<const Node> nodes, int vectors);

}  // namespace flambeau::cpu::native
