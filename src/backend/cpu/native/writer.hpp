#pragma once

// Writes a listing as a `NativeLoop`: one loop that takes several vectors a turn, and one for those left over. The
// instructions are a subclass's.

#include <memory>

#include <asmjit/core.h>

#include "backend/cpu/native/registers.hpp"

namespace flambeau::cpu::native {

class Writer : protected Moves {
 public:
  /// Gives the bytes of scratch that the loop needs.
  std::size_t write(const Listing& listing, int vectors, asmjit::CodeHolder& code);

 protected:
  using Label = asmjit::Label;

  Writer(int lanes, std::size_t most_bases) : lanes_(lanes), most_bases_(most_bases) {}

  int lanes() const { return lanes_; }
  int vector_bytes() const { return lanes_ * int{sizeof(float)}; }
  /// The first arrays' addresses stay in registers, which are numbered from 0.
  std::optional<std::size_t> base_of(std::uint64_t slot) const;

 private:
  struct Block {
    Label start, end;
  };

  virtual asmjit::BaseAssembler& assembler() = 0;
  virtual void enter(const Label& constants) = 0;
  virtual void leave() = 0;
  virtual void load_base(std::size_t base, std::uint64_t slot) = 0;
  virtual void jump(const Label& to) = 0;
  virtual void advance(int vectors) = 0;
  virtual void jump_if_left(int vectors, const Label& to) = 0;
  /// Gives the register of the result. The first vector of the scratch is free for it.
  virtual int compute(const Node& node, Registers& registers) = 0;
  virtual void store_in_array(const Node& node, int place) = 0;
  /// Sets the flags for `jump_if_none`.
  virtual void test_lanes(int place) = 0;
  virtual void jump_if_none(const Label& to) = 0;
  virtual void set_count(Home count, std::uint64_t number) = 0;
  /// Takes one off, and jumps if any are left.
  virtual void count_down(Home count, const Label& to) = 0;

  void write_loop(std::span<const Node> nodes, int vectors);
  void perform(const Node& node, Registers& registers);
  Home trips() const;

  int lanes_;
  std::size_t most_bases_;
  Memory memory_;
  std::map<std::uint64_t, std::size_t> bases_;
  std::vector<Block> blocks_;
};

/// For 8 lanes or 16. Plain loads are faster than the gather instructions, but for Intel's in AVX-512.
std::unique_ptr<Writer> x86_writer(int lanes, bool uses_gathers);
/// For at most two vectors a turn.
std::unique_ptr<Writer> neon_writer();

}  // namespace flambeau::cpu::native
