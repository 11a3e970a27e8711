#pragma once

// Keeps a listing's values in registers while its instructions are written, and in memory when those run out.

#include <bitset>
#include <map>
#include <optional>

#include "backend/cpu/native/listing.hpp"

namespace flambeau::cpu::native {

/// The memory that a loop has besides its arrays.
struct Memory {
  std::vector<std::uint32_t> words;             ///< Its constants and tables.
  std::map<std::uint32_t, std::size_t> places;  ///< Of each constant among them.
  std::size_t scratch_bytes = 0;
};

/// A place in `Memory`: among its words, or else in the scratch.
struct Home {
  bool is_constant = false;
  std::size_t byte = 0;
};

/// Writes the instructions that move values. None changes flags.
class Moves {
 public:
  virtual ~Moves() = default;
  virtual void load(int place, Home home) = 0;
  virtual void store(Home home, int place) = 0;
  virtual void move(int to, int from) = 0;
};

/// Registers are numbered: up to 32 vectors, and then AVX-512's masks.
class Registers {
 public:
  static constexpr int first_mask = 32;

  /// Vectors are kept in the scratch from `first_byte` on.
  Registers(Moves& moves, std::span<const Node> nodes, int lanes, Memory& memory, std::size_t first_byte);

  /// All calls from `begin` to `end` are for that node, and the registers that they give stay good until then.
  void begin(std::int32_t node);
  /// Notes where its result is, if it has one.
  void end(std::optional<int> result);

  bool holds(std::int32_t value) const { return values_[value].place != nowhere; }
  /// Whether it is in a register that nothing will read after this node.
  bool is_spent(std::int32_t value) const { return holds(value) && values_[value].last_use == now_; }
  int get(std::int32_t value);
  /// Where it is when no register holds it.
  Home home(std::int32_t value);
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
  static constexpr int nowhere = -1, count = 40;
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
  void hold(int place, std::int32_t value);
  void drop(int place);
  void evict(int place);
  void forget(std::int32_t value);

  Moves& moves_;
  std::span<const Node> nodes_;
  int lanes_;
  Memory& memory_;
  std::size_t end_byte_;
  std::vector<Value> values_;
  std::vector<std::array<std::int32_t, 3>> following_uses_;  ///< Of each node's operands.
  std::vector<std::vector<std::int32_t>> dying_;             ///< At each node.
  std::vector<std::size_t> free_homes_;
  std::vector<Block> blocks_;
  Holders holders_;
  std::bitset<count> busy_;
  std::int32_t now_ = 0;
};

}  // namespace flambeau::cpu::native
