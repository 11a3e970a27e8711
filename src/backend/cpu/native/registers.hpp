#pragma once

// Keeps a listing's values in registers while its instructions are written, and in memory when those run out.

#include <bitset>
#include <map>
#include <optional>

#define XBYAK_NO_OP_NAMES
#include <xbyak/xbyak.h>

#include "backend/cpu/native/listing.hpp"

namespace flambeau::cpu::native {

/// The memory that a loop has besides its arrays.
struct Memory {
  const Xbyak::Reg64 constants = Xbyak::util::rcx, scratch = Xbyak::util::rdx;
  std::vector<std::uint32_t> words;             ///< At `constants`.
  std::map<std::uint32_t, std::size_t> places;  ///< Of each constant among them.
  std::size_t scratch_bytes = 0;
};

/// Registers are numbered: AVX-512's 32 vectors, and then its masks.
class Registers {
 public:
  /// Vectors are kept in the scratch from `first_byte` on.
  Registers(Xbyak::CodeGenerator& code, std::span<const Node> nodes, int lanes, Memory& memory, std::size_t first_byte);

  /// Xbyak's Zmm is a Ymm that remembers its width.
  const Xbyak::Ymm& vector(int number) const { return vectors_[number]; }
  static Xbyak::Opmask mask(int number) { return Xbyak::Opmask(number - first_mask); }

  /// All calls from `begin` to `end` are for that node, and the registers that they give stay good until then.
  void begin(std::int32_t node);
  /// Notes where its result is, if it has one.
  void end(std::optional<int> result);

  bool holds(std::int32_t value) const { return values_[value].place != nowhere; }
  /// Whether it is in a register that nothing will read after this node.
  bool is_spent(std::int32_t value) const { return holds(value) && values_[value].last_use == now_; }
  int get(std::int32_t value);
  /// Its register or its memory. Good until the next call.
  const Xbyak::Operand& operand(std::int32_t value);
  /// One with the value, to overwrite.
  int copy(std::int32_t value);
  int spare(bool is_mask = false);
  /// One for the result, which may be an operand's.
  int result();
  void update(std::int32_t variable, std::int32_t value);

  /// A block leaves the values from outside it where it found them, so that paths may join. Neither call changes flags.
  void open_block();
  void close_block();

 private:
  static constexpr int nowhere = -1, first_mask = 32, count = 40;
  using Holders = std::array<std::int32_t, count>;

  struct Value {
    int place = nowhere;
    bool is_stored = false;
    std::int32_t next_use = 0, last_use = 0;
    std::optional<std::size_t> home;  ///< In the scratch.
  };
  struct Block {
    std::int32_t start;
    Holders holders;
    std::bitset<count> stored;
  };

  bool is_constant(std::int32_t value) const { return nodes_[value].kind == Kind::constant; }
  void find_uses();
  Xbyak::RegExp home(std::int32_t value);
  void load(int place, std::int32_t value);
  void hold(int place, std::int32_t value);
  void drop(int place);
  void evict(int place);
  void forget(std::int32_t value);

  Xbyak::CodeGenerator& code_;
  std::span<const Node> nodes_;
  int lanes_;
  Memory& memory_;
  std::size_t end_byte_;
  std::vector<Xbyak::Ymm> vectors_;
  std::vector<Value> values_;
  std::vector<std::array<std::int32_t, 3>> following_uses_;  ///< Of each node's operands.
  std::vector<std::vector<std::int32_t>> dying_;             ///< At each node.
  std::vector<std::size_t> free_homes_;
  std::vector<Block> blocks_;
  Holders holders_;
  std::bitset<count> busy_;
  std::int32_t now_ = 0;
  std::optional<Xbyak::Address> address_;
};

}  // namespace flambeau::cpu::native
