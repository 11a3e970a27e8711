#include "backend/cpu/native/builder.hpp"

#include <algorithm>

namespace flambeau::cpu::native {

using V = Builder::Value;

namespace {

constexpr auto one = std::bit_cast<std::uint32_t>(1.0F);

}  // namespace

V Builder::intern(const Node& node) {
  const auto next = static_cast<V>(listing_.nodes.size());
  if (has_result(node.kind) && node.kind != Kind::variable) {
    if (const auto [entry, is_new] = known_.try_emplace(node, next); !is_new) return entry->second;
  }
  listing_.nodes.push_back(node);
  return next;
}

std::optional<std::uint32_t> Builder::known(V a) const {
  const Node& node = listing_.nodes[a];
  return node.kind == Kind::constant ? std::optional(static_cast<std::uint32_t>(node.number)) : std::nullopt;
}

V Builder::multiply(V a, V b) { return known(a) == one ? b : known(b) == one ? a : node(Kind::multiply, a, b); }

V Builder::multiply_add(V a, V b, V c) {
  return known(a) == one ? add(b, c) : known(b) == one ? add(a, c) : node(Kind::multiply_add, a, b, c);
}

V Builder::condition(Node test) {
  test.is_mask = is_wide();
  const V result = intern(test);
  return is_wide() ? node(Kind::from_mask, result) : result;
}

V Builder::mask(V condition) {
  if (!is_wide()) return condition;
  const Node& source = listing_.nodes[condition];
  return source.kind == Kind::from_mask ? source.operands[0]
                                        : intern({Kind::to_mask, {condition, none, none}, 0, true});
}

V Builder::logic(Kind kind, V a, V b) {
  const auto is_mask = [&](V value) { return listing_.nodes[value].kind == Kind::from_mask; };
  return is_mask(a) && is_mask(b) ? condition({kind, {mask(a), mask(b), none}}) : node(kind, a, b);
}

V Builder::bit_xor(V a, V b) {
  Node test = listing_.nodes[a];
  if (test.kind == Kind::from_mask) test = listing_.nodes[test.operands[0]];
  if (is_neon() || test.kind != Kind::compare || known(b) != ~0U) return logic(Kind::bit_xor, a, b);
  test.number ^= Predicate::opposite;
  return condition(test);
}

V Builder::select(V condition, V a, V b) {
  if (!is_wide() && known(b) == 0U) return node(Kind::bit_and, condition, a);
  if (!is_wide() && known(a) == 0U) return node(Kind::and_not, condition, b);
  return node(Kind::select, mask(condition), a, b);
}

V Builder::rarely(V condition, V usual, const std::function<V()>& unusual) {
  const V result = node(Kind::variable, usual);
  open_when(condition);
  node(Kind::update, result, select(condition, unusual(), result));
  close_when();
  return result;
}

V Builder::rotate_left(V a, int count) {
  if (is_wide()) return numbered(Kind::rotate_left_by, a, count);
  const V high = shift_left(a, count);
  return node(Kind::bit_or, high, shift_right_unsigned(a, 32 - count));
}

V Builder::shift(Kind by_lane, Kind by_number, V a, V count) {
  if (const auto number = known(count)) return numbered(by_number, a, *number & 31);
  const V bounded = both(count, bits(31));
  return node(by_lane, a, is_neon() && by_lane != Kind::shift_left ? subtract_bits(bits(0), bounded) : bounded);
}

V Builder::to_integer(V a) {
  const V is_wrong = is_neon() ? is_nan(a) : less_equal(all(0x1p31F), a);
  const V converted = node(Kind::to_integer, a);
  return select(is_wrong, bits(is_neon() ? INT32_MIN : INT32_MAX), converted);
}

V Builder::permute(std::span<const std::uint32_t> words, std::size_t first, V index) {
  const std::size_t start = listing_.tables.size(), end = std::min(first + lanes_, words.size());
  listing_.tables.insert(listing_.tables.end(), words.data() + first, words.data() + end);
  listing_.tables.resize(start + lanes_);
  const auto bytes_of_lane = [&] {
    const V lane = both(index, bits(3));
    const V first_byte = node(Kind::multiply_integers, lane, bits(0x04040404));
    return add_bits(first_byte, bits(0x03020100));
  };
  const V here = numbered(Kind::permute, is_neon() ? bytes_of_lane() : index, start);
  if (end == words.size()) return here;
  const V later = permute(words, end, index);
  return select(less_bits(bits(static_cast<std::int32_t>(end - 1)), index), later, here);
}

V Builder::look_up(std::span<const std::uint32_t> words, V index) {
  const std::size_t most_permutes = is_neon() ? 2 : 4;
  const V bounded = node(Kind::min_unsigned, index, bits(static_cast<std::int32_t>(words.size() - 1)));
  if (words.size() <= most_permutes * lanes_) return permute(words, 0, bounded);
  return numbered(Kind::gather, bounded, reinterpret_cast<std::uintptr_t>(words.data()));
}

void Builder::open_when(V condition) { open_blocks_.push_back(node(Kind::when, mask(condition))); }
void Builder::close_when() { close(Kind::end_when, none); }
void Builder::open_repeat(int most) { open_blocks_.push_back(numbered(Kind::repeat, none, most)); }
void Builder::close_repeat(V condition) { close(Kind::end_repeat, mask(condition)); }

void Builder::close(Kind end, V mask) {
  for (auto i = static_cast<std::size_t>(open_blocks_.back()); i < listing_.nodes.size(); ++i) {
    if (listing_.nodes[i].kind != Kind::constant) known_.erase(listing_.nodes[i]);
  }
  open_blocks_.pop_back();
  node(end, mask);
}

}  // namespace flambeau::cpu::native
