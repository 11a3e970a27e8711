#include "backend/cpu/native/writer.hpp"

#include <algorithm>

namespace flambeau::cpu::native {

std::size_t Writer::write(const Listing& listing, int vectors, asmjit::CodeHolder& code) {
  asmjit::BaseAssembler& out = assembler();
  code.attach(&out);
  memory_.words = listing.tables;
  const std::vector<Node> single = interleaved(listing.nodes, 1);
  const Label constants = out.newLabel();
  enter(constants);
  for (const Node& node : single) {
    if ((node.kind != Kind::load && node.kind != Kind::store) || bases_.size() == most_bases_) continue;
    const auto [entry, is_new] = bases_.try_emplace(node.number, bases_.size());
    if (is_new) load_base(entry->second, node.number);
  }
  if (vectors > 1) write_loop(interleaved(single, vectors), vectors);
  write_loop(single, 1);
  leave();
  out.align(asmjit::AlignMode::kZero, 64);
  out.bind(constants);
  out.embed(memory_.words.data(), memory_.words.size() * sizeof(std::uint32_t));
  return memory_.scratch_bytes;
}

std::optional<std::size_t> Writer::base_of(std::uint64_t slot) const {
  const auto found = bases_.find(slot);
  return found == bases_.end() ? std::nullopt : std::optional(found->second);
}

/// After the scratch's first vector come the trips left to each block.
Home Writer::trips() const { return {.byte = vector_bytes() + blocks_.size() * sizeof(int)}; }

void Writer::write_loop(std::span<const Node> nodes, int vectors) {
  asmjit::BaseAssembler& out = assembler();
  const auto marks = std::ranges::count_if(nodes, [](const Node& node) { return is_block_mark(node.kind); });
  Registers registers(*this, nodes, lanes_, memory_, vector_bytes() * (2 + marks / lanes_));
  const Label top = out.newLabel(), test = out.newLabel();
  jump(test);
  out.align(asmjit::AlignMode::kCode, 32);
  out.bind(top);
  for (std::int32_t i = 0; i < std::ssize(nodes); ++i) {
    if (nodes[i].kind == Kind::constant) continue;
    registers.begin(i);
    if (nodes[i].kind == Kind::variable) {
      registers.end(registers.copy(nodes[i].operands[0]));
    } else if (has_result(nodes[i].kind)) {
      registers.end(compute(nodes[i], registers));
    } else {
      perform(nodes[i], registers);
    }
  }
  advance(vectors);
  out.bind(test);
  jump_if_left(vectors, top);
}

void Writer::perform(const Node& node, Registers& registers) {
  asmjit::BaseAssembler& out = assembler();
  const auto [a, b, c] = node.operands;
  if (node.kind == Kind::store) store_in_array(node, registers.get(a));
  if (node.kind == Kind::update) registers.update(a, b);
  if (node.kind == Kind::when || node.kind == Kind::end_repeat) test_lanes(registers.get(a));
  if (node.kind == Kind::end_when || node.kind == Kind::end_repeat) {
    registers.close_block();
    if (node.kind == Kind::end_repeat) {
      jump_if_none(blocks_.back().end);
      count_down(trips(), blocks_.back().start);
    }
    out.bind(blocks_.back().end);
    blocks_.pop_back();
  }
  registers.end({});
  if (node.kind == Kind::when || node.kind == Kind::repeat) {
    registers.open_block();
    blocks_.push_back({out.newLabel(), out.newLabel()});
    node.kind == Kind::when ? jump_if_none(blocks_.back().end) : set_count(trips(), node.number);
    out.bind(blocks_.back().start);
  }
}

}  // namespace flambeau::cpu::native
