#pragma once

#include <functional>
#include <map>
#include <memory>
#include <set>
#include <tuple>
#include <vector>

#include "expr/routine.hpp"
#include "expr/texture.hpp"
#include "expr/value.hpp"

namespace flambeau::expr {

/// The words of every table that a set of routines looks up, end to end, and likewise its textures.
class TablePool {
 public:
  /// Where `table` starts, adding it if it is new.
  std::int32_t place(const std::shared_ptr<const std::vector<Word>>& table);
  const std::vector<Word>& words() const { return words_; }
  /// Equal textures share a place. Throws an Error beyond `most_texels`.
  std::int32_t place(const Texture& texture);
  const std::vector<Texture>& textures() const { return textures_; }

 private:
  std::vector<Word> words_;
  std::map<std::shared_ptr<const std::vector<Word>>, std::int32_t> starts_;
  std::vector<Texture> textures_;
};

/// What a formula did, in order, with repeated work shared.
class Graph {
 public:
  /// Runs `formula`, which uses `input` and `output`, and keeps what it did.
  Graph(TablePool& tables, const std::function<void()>& formula);

  /// The work that the outputs to `wanted` slots need, and nothing else, with multiplications fused into additions.
  Routine finish(const std::set<int>& wanted) const;
  /// The same for all outputs.
  Routine finish() const;

  /// The graph that this thread is recording.
  static Graph& current();
  /// Appends a node, or finds an equal one that has no effects.
  Value add(Op op, Type type, std::initializer_list<Value> operands = {}, double number = 0);
  Value variable(std::uint32_t node) const;
  TablePool& tables() const { return *tables_; }

 private:
  struct Node {
    Instruction instruction;
    std::int32_t block;  ///< The `when` or `repeat` that it is in, or none.
  };

  std::int32_t node_of(Value value);
  std::int32_t intern(const Instruction& instruction, std::uint64_t identity, std::int32_t block);
  bool is_open(std::int32_t block) const;
  std::vector<bool> needed(const std::set<int>& wanted) const;

  TablePool* tables_;
  std::vector<Node> nodes_;
  std::vector<std::int32_t> open_blocks_{Instruction::none};
  std::map<std::tuple<Op, Type, std::array<std::int32_t, 3>, std::uint64_t>, std::int32_t> known_;
};

/// A slot as it was when the routine began. Inputs and outputs stand outside `when` and `repeat`.
template <class T>
T input(int slot) {
  return T(Graph::current().add(Op::input, T().value.type, {}, slot));
}

template <class T>
void output(int slot, T value) {
  Graph::current().add(Op::output, value.value.type, {value.value}, slot);
}

}  // namespace flambeau::expr
