#pragma once

// Writes a listing, sharing repeated work. Its operations include those that `Elementary` is written in.

#include <bit>
#include <functional>
#include <map>
#include <optional>

#include "backend/cpu/native/listing.hpp"

namespace flambeau::cpu::native {

/// A value is a node's index. A condition is a value with all bits or none in each lane.
class Builder {
 public:
  using Real = float;
  using Value = std::int32_t;
  using V = Value;
  static constexpr V none = Node::none;
  static constexpr bool has_library = false;

  explicit Builder(int lanes) : lanes_(lanes) {}

  V node(Kind kind, V a = none, V b = none, V c = none) { return intern({kind, {a, b, c}}); }
  V numbered(Kind kind, V a, std::uint64_t number) { return intern({kind, {a, none, none}, number}); }
  std::optional<std::uint32_t> known(V a) const;
  Listing finish() && { return std::move(listing_); }

  V bits(std::int32_t value) { return numbered(Kind::constant, none, static_cast<std::uint32_t>(value)); }
  V all(float value) { return bits(std::bit_cast<std::int32_t>(value)); }

  V add(V a, V b) { return node(Kind::add, a, b); }
  V subtract(V a, V b) { return node(Kind::subtract, a, b); }
  V multiply(V a, V b);
  V divide(V a, V b) { return node(Kind::divide, a, b); }
  V multiply_add(V a, V b, V c);
  V multiply_subtract(V a, V b, V c) {
    return is_neon() ? multiply_add(a, b, negate(c)) : node(Kind::multiply_subtract, a, b, c);
  }
  V negative_multiply_add(V a, V b, V c) { return node(Kind::negative_multiply_add, a, b, c); }
  V negate(V a) { return bit_xor(a, all(-0.0F)); }
  V abs(V a) { return both(a, bits(0x7FFFFFFF)); }
  V round(V a) { return numbered(Kind::round, a, Rounding::nearest); }
  V floor(V a) { return numbered(Kind::round, a, Rounding::down); }
  V trunc(V a) { return numbered(Kind::round, a, Rounding::to_zero); }
  V min(V a, V b) { return is_neon() ? select(less(a, b), a, b) : node(Kind::min, a, b); }
  V max(V a, V b) { return is_neon() ? select(less(b, a), a, b) : node(Kind::max, a, b); }
  V at_most(V a, V limit) { return min(limit, a); }
  V at_least(V a, V limit) { return max(limit, a); }

  V less(V a, V b) {
    return is_neon() || known(a) ? compare(b, a, Predicate::greater) : compare(a, b, Predicate::less);
  }
  V less_equal(V a, V b) {
    return is_neon() || known(a) ? compare(b, a, Predicate::greater_equal) : compare(a, b, Predicate::less_equal);
  }
  V equal(V a, V b) { return compare(a, b, Predicate::equal); }
  V is_nan(V a) { return is_neon() ? bit_xor(equal(a, a), bits(-1)) : compare(a, a, Predicate::unordered); }
  V has_sign(V a) { return is_wide() ? condition({Kind::to_mask, {a, none, none}}) : shift_right(a, 31); }
  V both(V a, V b) { return known(b) == ~0U ? a : logic(Kind::bit_and, a, b); }
  V either(V a, V b) { return logic(Kind::bit_or, a, b); }
  V select(V condition, V a, V b);
  V rarely(V condition, V usual, const std::function<V()>& unusual);

  V bit_xor(V a, V b);
  V add_bits(V a, V b) { return node(Kind::add_integers, a, b); }
  V subtract_bits(V a, V b) { return node(Kind::subtract_integers, a, b); }
  V shift_left(V a, int count) { return numbered(Kind::shift_left_by, a, count); }
  V shift_right(V a, int count) { return numbered(Kind::shift_right_by, a, count); }
  V shift_right_unsigned(V a, int count) { return numbered(Kind::shift_right_unsigned_by, a, count); }
  V rotate_left(V a, int count);
  /// By the low five bits of each lane's count.
  V shift(Kind by_lane, Kind by_number, V a, V count);
  V less_bits(V a, V b) { return condition({Kind::greater_integers, {b, a, none}}); }
  V equal_bits(V a, V b) { return condition({Kind::equal_integers, {a, b, none}}); }
  V to_real(V a) { return node(Kind::to_real, a); }
  /// The nearest that fits, and the least for NaN.
  V to_integer(V a);

  /// An index beyond the words reads the last. Unless they are few, they must outlive the listing's code.
  V look_up(std::span<const std::uint32_t> words, V index);

  /// What is made in a block may not be used after it, except through a variable.
  void open_when(V condition);
  void close_when();
  void open_repeat(int most);
  void close_repeat(V condition);

 private:
  bool is_neon() const { return lanes_ == 4; }
  bool is_wide() const { return lanes_ == 16; }
  V intern(const Node& node);
  V condition(Node test);
  V compare(V a, V b, std::uint8_t predicate) { return condition({Kind::compare, {a, b, none}, predicate}); }
  /// A condition as instructions take it.
  V mask(V condition);
  V logic(Kind kind, V a, V b);
  V permute(std::span<const std::uint32_t> words, std::size_t first, V index);
  void close(Kind end, V mask);

  int lanes_;
  Listing listing_;
  std::map<Node, V> known_;
  std::vector<V> open_blocks_;
};

}  // namespace flambeau::cpu::native
