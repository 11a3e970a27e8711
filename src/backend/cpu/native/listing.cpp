#include "backend/cpu/native/listing.hpp"

#include <set>
#include <utility>

#include "backend/cpu/elementary-inl.hpp"
#include "backend/cpu/machine.hpp"
#include "backend/cpu/native/builder.hpp"

namespace flambeau::cpu::native {
namespace {

using expr::Instruction;
using expr::Op;
using V = Builder::Value;
constexpr V none = Node::none;

/// Within a block all lanes work, and variables take their new values freely. Its end puts back the old ones in the
/// lanes that took no part. The two words of the random stream are variables too.
class Lowering {
 public:
  Lowering(const expr::Routine& routine, std::span<const float> tables, std::span<const expr::Texture> textures,
           int lanes)
      : code_(routine.code),
        constants_(expr::pack<float>(routine.constants)),
        tables_(tables),
        textures_(textures),
        stream_(static_cast<std::int32_t>(code_.size())),
        m_(lanes),
        values_(code_.size() + stream_slots.size(), none) {}

  Listing finish() && {
    for (std::int32_t i = 0; i < stream_; ++i) values_[i] = translate(i);
    for (std::size_t k = 0; k < stream_slots.size() && values_[stream_] != none; ++k)
      m_.numbered(Kind::store, values_[stream_ + k], stream_slots[k]);
    return std::move(m_).finish();
  }

 private:
  struct Block {
    V lanes;                                          ///< Those that take part.
    std::vector<std::pair<std::int32_t, V>> changed;  ///< Each variable from outside that it sets, and its node.
  };

  V load(std::uint64_t slot) { return m_.numbered(Kind::load, none, slot); }

  void load_stream() {
    for (std::size_t k = 0; k < stream_slots.size(); ++k) {
      if (values_[stream_ + k] == none) values_[stream_ + k] = load(stream_slots[k]);
    }
  }

  /// xoroshiro64*, as the interpreter has it.
  V draw() {
    load_stream();
    V &a = values_[stream_], &b = values_[stream_ + 1];
    const V result = m_.node(Kind::multiply_integers, a, m_.bits(static_cast<std::int32_t>(0x9E3779BBU)));
    const V mixed = m_.bit_xor(a, b);
    a = m_.bit_xor(m_.rotate_left(a, 26), mixed);
    a = m_.bit_xor(a, m_.shift_left(mixed, 9));
    b = m_.rotate_left(mixed, 13);
    return result;
  }

  Block start_block(std::int32_t start, V lanes) {
    std::set<std::int32_t> changed;
    for (std::int32_t i = start + 1, depth = 1; depth > 0; ++i) {
      const Instruction& inner = code_[i];
      depth += int{opens_block(inner.op)} - int{closes_block(inner.op)};
      if (inner.op == Op::assign && inner.operands[0] < start) changed.insert(inner.operands[0]);
      if (inner.op == Op::random) changed.insert({stream_, stream_ + 1});
    }
    if (changed.contains(stream_)) load_stream();
    Block block{lanes, {}};
    for (const std::int32_t variable : changed)
      block.changed.emplace_back(variable, values_[variable] = m_.node(Kind::variable, values_[variable]));
    return block;
  }

  void end_block() {
    const Block& block = blocks_.back();
    for (const auto& [variable, node] : block.changed)
      values_[variable] = m_.select(block.lanes, values_[variable], node);
    for (const auto& [variable, node] : block.changed)
      m_.node(Kind::update, node, std::exchange(values_[variable], node));
    blocks_.pop_back();
  }

  void mark_block(std::int32_t index, V condition) {
    const Instruction& instruction = code_[index];
    if (instruction.op == Op::when) {
      blocks_.push_back(start_block(index, blocks_.empty() ? condition : m_.both(condition, blocks_.back().lanes)));
      m_.open_when(blocks_.back().lanes);
    } else if (instruction.op == Op::end_when) {
      end_block();
      m_.close_when();
    } else if (instruction.op == Op::repeat) {
      blocks_.push_back(
          start_block(index, m_.node(Kind::variable, blocks_.empty() ? m_.bits(-1) : blocks_.back().lanes)));
      m_.open_repeat(static_cast<int>(instruction.number));
    } else {
      const V lanes = blocks_.back().lanes, again = m_.both(condition, lanes);
      end_block();
      m_.node(Kind::update, lanes, again);
      m_.close_repeat(again);
    }
  }

  V translate(std::int32_t index) {
    const auto& [op, type, operands, number] = code_[index];
    const auto operand = [&](std::int32_t at) { return at == Instruction::none ? none : values_[at]; };
    const V a = operand(operands[0]), b = operand(operands[1]), c = operand(operands[2]);
    const bool compares = op == Op::less || op == Op::equal;
    const bool on_reals = (compares ? code_[operands[0]].type : type) == expr::Type::real;
    const HWY_NAMESPACE::Elementary<Builder> math(m_);
    switch (op) {
      case Op::literal:
        return on_reals ? m_.all(static_cast<float>(number)) : m_.bits(static_cast<std::int32_t>(number));
      case Op::constant: return m_.all(constants_[static_cast<std::size_t>(number)]);
      case Op::input: return load(static_cast<std::uint64_t>(number));
      case Op::random: return draw();
      case Op::texel: return m_.look_up({texels_at(textures_.data(), *m_.known(b)), *m_.known(c) + 1}, a);
      case Op::lookup:
        return m_.look_up({reinterpret_cast<const std::uint32_t*>(&tables_[*m_.known(b)]), *m_.known(c) + 1}, a);
      case Op::add: return on_reals ? m_.add(a, b) : m_.add_bits(a, b);
      case Op::subtract: return on_reals ? m_.subtract(a, b) : m_.subtract_bits(a, b);
      case Op::multiply: return on_reals ? m_.multiply(a, b) : m_.node(Kind::multiply_integers, a, b);
      case Op::min: return on_reals ? m_.min(a, b) : m_.node(Kind::min_integers, a, b);
      case Op::max: return on_reals ? m_.max(a, b) : m_.node(Kind::max_integers, a, b);
      case Op::less: return on_reals ? m_.less(a, b) : m_.less_bits(a, b);
      case Op::equal: return on_reals ? m_.equal(a, b) : m_.equal_bits(a, b);
      case Op::less_equal: return m_.less_equal(a, b);
      case Op::select: return m_.select(a, b, c);
      case Op::divide: return m_.divide(a, b);
      case Op::negate: return m_.negate(a);
      case Op::abs: return m_.abs(a);
      case Op::floor: return m_.floor(a);
      case Op::trunc: return m_.trunc(a);
      case Op::sqrt: return m_.node(Kind::sqrt, a);
      case Op::sin:
      case Op::cos: return math.sine(reduced(operands[0]), op == Op::cos);
      case Op::exp: return math.exp(a);
      case Op::log: return math.log(a);
      case Op::atan2: return math.atan2(a, b);
      case Op::pow: return math.pow(a, b);
      case Op::multiply_add: return m_.multiply_add(a, b, c);
      case Op::multiply_subtract: return m_.multiply_subtract(a, b, c);
      case Op::negative_multiply_add: return m_.negative_multiply_add(a, b, c);
      case Op::bit_and: return m_.both(a, b);
      case Op::bit_or: return m_.either(a, b);
      case Op::bit_xor: return m_.bit_xor(a, b);
      case Op::shift_left: return m_.shift(Kind::shift_left, Kind::shift_left_by, a, b);
      case Op::shift_right: return m_.shift(Kind::shift_right, Kind::shift_right_by, a, b);
      case Op::shift_right_unsigned: return m_.shift(Kind::shift_right_unsigned, Kind::shift_right_unsigned_by, a, b);
      case Op::to_real: return m_.to_real(a);
      case Op::to_integer: return m_.to_integer(a);
      case Op::to_unit: return m_.multiply(m_.to_real(m_.shift_right_unsigned(a, 8)), m_.all(0x1p-24F));
      case Op::variable:
      case Op::read: return a;
      case Op::assign: return values_[operands[0]] = b;
      case Op::output:
        // The slot's old value may yet be wanted.
        load(static_cast<std::uint64_t>(number));
        return m_.numbered(Kind::store, a, static_cast<std::uint64_t>(number));
      default: mark_block(index, a); return none;
    }
  }

  /// A sine and a cosine outside all blocks share it.
  V reduced(std::int32_t angle) {
    if (const auto found = reduced_.find(angle); found != reduced_.end()) return found->second;
    const V result = HWY_NAMESPACE::Elementary<Builder>(m_).reduced(values_[angle]);
    if (blocks_.empty()) reduced_.emplace(angle, result);
    return result;
  }

  const expr::Code& code_;
  std::vector<float> constants_;
  std::span<const float> tables_;
  std::span<const expr::Texture> textures_;
  std::int32_t stream_;  ///< Where its words are among the values.
  Builder m_;
  std::vector<V> values_;  ///< Of each instruction; for a variable, what it holds now.
  std::vector<Block> blocks_;
  std::map<std::int32_t, V> reduced_;
};

}  // namespace

Listing lower(const expr::Routine& routine, std::span<const float> tables, std::span<const expr::Texture> textures,
              int lanes) {
  return Lowering(routine, tables, textures, lanes).finish();
}

std::vector<Node> interleaved(std::span<const Node> nodes, int vectors) {
  std::vector<bool> is_needed(nodes.size());
  for (std::size_t i = nodes.size(); i-- > 0;) {
    if (!has_result(nodes[i].kind)) is_needed[i] = true;
    for (const V operand : nodes[i].operands) {
      if (is_needed[i] && operand != none) is_needed[operand] = true;
    }
  }
  std::vector<Node> all;
  std::vector<V> firsts(nodes.size());
  const auto place = [&](V value, int vector) {
    return value == none ? none : firsts[value] + (nodes[value].kind == Kind::constant ? 0 : vector);
  };
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (!is_needed[i]) continue;
    firsts[i] = static_cast<V>(all.size());
    Node node = nodes[i];
    if (is_block_mark(node.kind)) {
      const V condition = node.operands[0];
      node.operands[0] = place(condition, 0);
      for (int vector = 1; vector < vectors && condition != none; ++vector) {
        all.push_back({Kind::bit_or, {node.operands[0], place(condition, vector), none}, 0, nodes[condition].is_mask});
        node.operands[0] = static_cast<V>(all.size() - 1);
      }
      all.push_back(node);
      continue;
    }
    for (; node.vector < (node.kind == Kind::constant ? 1 : vectors); ++node.vector) {
      for (std::size_t k = 0; k < node.operands.size(); ++k)
        node.operands[k] = place(nodes[i].operands[k], node.vector);
      all.push_back(node);
    }
  }
  return all;
}

}  // namespace flambeau::cpu::native
