// A loop's instructions for 64-bit ARM.

#include <asmjit/arm/a64assembler.h>

#include "backend/cpu/native/writer.hpp"

namespace flambeau::cpu::native {
namespace {

namespace a64 = asmjit::a64;
using a64::Inst;

constexpr a64::Gp arrays = a64::x0, end = a64::x2, scratch = a64::x3, constants = a64::x5;
constexpr a64::Gp address = a64::x6, spare = a64::x7;
/// Of each of a turn's vectors.
constexpr std::array offsets{a64::x1, a64::x4};
constexpr std::array bases{a64::x8, a64::x9, a64::x10, a64::x11, a64::x12, a64::x13, a64::x14, a64::x15};
/// Callers keep the lower halves of eight vectors, from this one on.
constexpr int first_saved = 8;

a64::Vec words(int place) { return a64::v(place).s4(); }
a64::Vec bytes(int place) { return a64::v(place).b16(); }
a64::Mem slot_pointer(std::uint64_t slot) { return a64::ptr(arrays, static_cast<int>(slot * sizeof(void*))); }

Inst::Id instruction(const Node& node) {
  switch (node.kind) {
    case Kind::add: return Inst::kIdFadd_v;
    case Kind::multiply: return Inst::kIdFmul_v;
    case Kind::add_integers: return Inst::kIdAdd_v;
    case Kind::multiply_integers: return Inst::kIdMul_v;
    case Kind::min_integers: return Inst::kIdSmin_v;
    case Kind::max_integers: return Inst::kIdSmax_v;
    case Kind::min_unsigned: return Inst::kIdUmin_v;
    case Kind::equal_integers: return Inst::kIdCmeq_v;
    case Kind::bit_and: return Inst::kIdAnd_v;
    case Kind::bit_or: return Inst::kIdOrr_v;
    case Kind::bit_xor: return Inst::kIdEor_v;
    case Kind::subtract: return Inst::kIdFsub_v;
    case Kind::divide: return Inst::kIdFdiv_v;
    case Kind::compare:
      if (node.number == Predicate::equal) return Inst::kIdFcmeq_v;
      return node.number == Predicate::greater ? Inst::kIdFcmgt_v : Inst::kIdFcmge_v;
    case Kind::subtract_integers: return Inst::kIdSub_v;
    case Kind::greater_integers: return Inst::kIdCmgt_v;
    case Kind::and_not: return Inst::kIdBic_v;
    case Kind::shift_right: return Inst::kIdSshl_v;
    case Kind::shift_left:
    case Kind::shift_right_unsigned: return Inst::kIdUshl_v;
    case Kind::shift_left_by: return Inst::kIdShl_v;
    case Kind::shift_right_by: return Inst::kIdSshr_v;
    case Kind::shift_right_unsigned_by: return Inst::kIdUshr_v;
    case Kind::round:
      if (node.number == Rounding::nearest) return Inst::kIdFrintn_v;
      return node.number == Rounding::down ? Inst::kIdFrintm_v : Inst::kIdFrintz_v;
    case Kind::sqrt: return Inst::kIdFsqrt_v;
    case Kind::to_real: return Inst::kIdScvtf_v;
    case Kind::to_integer: return Inst::kIdFcvtzs_v;
    case Kind::multiply_add: return Inst::kIdFmla_v;
    case Kind::negative_multiply_add: return Inst::kIdFmls_v;
    default: return Inst::kIdNone;
  }
}

class NeonWriter final : public Writer {
 public:
  NeonWriter() : Writer(4, bases.size()) {}

 private:
  asmjit::BaseAssembler& assembler() override { return out_; }

  void enter(const Label& pool) override {
    for (int i = first_saved; i < first_saved + 8; i += 2)
      out_.stp(a64::d(i), a64::d(i + 1), a64::ptr_pre(a64::sp, -16));
    out_.adr(constants, pool);
  }

  void leave() override {
    for (int i = first_saved + 6; i >= first_saved; i -= 2)
      out_.ldp(a64::d(i), a64::d(i + 1), a64::ptr_post(a64::sp, 16));
    out_.ret(a64::x30);
  }

  /// An instruction has room for 4,095 times the size of what it moves.
  a64::Mem memory(Home home, std::size_t size = 16) {
    const a64::Gp base = home.is_constant ? constants : scratch;
    if (home.byte < 4096 * size) return a64::ptr(base, static_cast<int>(home.byte));
    out_.mov(spare, home.byte);
    return a64::ptr(base, spare);
  }
  void load(int place, Home home) override { out_.ldr(a64::v(place).q(), memory(home)); }
  void store(Home home, int place) override { out_.str(a64::v(place).q(), memory(home)); }
  void move(int to, int from) override { out_.mov(bytes(to), bytes(from)); }

  void load_base(std::size_t base, std::uint64_t slot) override { out_.ldr(bases[base], slot_pointer(slot)); }
  a64::Mem array(const Node& node) {
    const std::optional<std::size_t> base = base_of(node.number);
    if (!base && node.vector == 0) out_.ldr(address, slot_pointer(node.number));
    return a64::ptr(base ? bases[*base] : address, offsets.at(node.vector));
  }
  void store_in_array(const Node& node, int place) override { out_.str(a64::v(place).q(), array(node)); }

  void jump(const Label& to) override { out_.b(to); }
  void advance(int vectors) override { out_.add(offsets[0], offsets[0], vectors * vector_bytes()); }
  void jump_if_left(int vectors, const Label& to) override {
    if (vectors > 1) out_.add(offsets[1], offsets[0], vector_bytes());
    out_.cmp(offsets.at(vectors - 1), end);
    out_.b_lo(to);
  }
  /// The halves of a condition add up to 0 only if both are 0.
  void test_lanes(int place) override {
    out_.umov(address, a64::v(place).d(0));
    out_.umov(spare, a64::v(place).d(1));
    out_.cmn(address, spare);
  }
  void jump_if_none(const Label& to) override { out_.b_eq(to); }
  void set_count(Home count, std::uint64_t number) override {
    out_.mov(address.w(), number);
    out_.str(address.w(), memory(count, 4));
  }
  void count_down(Home count, const Label& to) override {
    const a64::Mem left = memory(count, 4);
    out_.ldr(address.w(), left);
    out_.subs(address.w(), address.w(), 1);
    out_.str(address.w(), left);
    out_.b_gt(to);
  }

  int gather(const Node& node, Registers& r) {
    const int indexes = r.get(node.operands[0]), result = r.result();
    out_.mov(address, node.number);
    for (int lane = 0; lane < lanes(); ++lane) {
      out_.umov(spare.w(), a64::v(indexes).s(lane));
      out_.add(spare, address, spare, a64::lsl(2));
      out_.ld1(a64::v(result).s(lane), a64::ptr(spare));
    }
    return result;
  }

  int permute(const Node& node, Registers& r) {
    const int places = r.get(node.operands[0]), result = r.spare();
    load(result, {.is_constant = true, .byte = node.number * sizeof(float)});
    out_.tbl(bytes(result), bytes(result), bytes(places));
    return result;
  }

  /// There is an instruction for whichever operand may be overwritten.
  int select(const Node& node, Registers& r) {
    const auto emit = [&](Inst::Id id, std::int32_t target, std::int32_t second, std::int32_t third) {
      const int x = r.get(second), y = r.get(third), result = r.copy(target);
      out_.emit(id, bytes(result), bytes(x), bytes(y));
      return result;
    };
    const auto [condition, a, b] = node.operands;
    const auto is_free = [&](std::int32_t value) { return r.is_spent(value) || !r.holds(value); };
    if (is_free(a)) return emit(Inst::kIdBif_v, a, b, condition);
    return is_free(b) ? emit(Inst::kIdBit_v, b, a, condition) : emit(Inst::kIdBsl_v, condition, a, b);
  }

  int unary(const Node& node, Registers& r) {
    const bool shifts = node.kind >= Kind::shift_left_by && node.kind <= Kind::shift_right_unsigned_by;
    // No instruction shifts right by nothing.
    if (shifts && node.number == 0) return r.copy(node.operands[0]);
    const int source = r.get(node.operands[0]), result = r.result();
    shifts ? out_.emit(instruction(node), words(result), words(source), node.number)
           : out_.emit(instruction(node), words(result), words(source));
    return result;
  }

  int compute(const Node& node, Registers& r) override {
    if (node.kind == Kind::load) {
      const int result = r.result();
      out_.ldr(a64::v(result).q(), array(node));
      return result;
    }
    if (node.kind == Kind::gather) return gather(node, r);
    if (node.kind == Kind::permute) return permute(node, r);
    if (node.kind == Kind::select) return select(node, r);
    auto [a, b, sum] = node.operands;
    if (b == Node::none) return unary(node, r);
    if (node.kind == Kind::and_not) std::swap(a, b);
    const int first = r.get(a), second = r.get(b), result = sum == Node::none ? r.result() : r.copy(sum);
    const auto as =
        (node.kind >= Kind::bit_and && node.kind <= Kind::bit_xor) || node.kind == Kind::and_not ? bytes : words;
    out_.emit(instruction(node), as(result), as(first), as(second));
    return result;
  }

  a64::Assembler out_;
};

}  // namespace

std::unique_ptr<Writer> neon_writer() { return std::make_unique<NeonWriter>(); }

}  // namespace flambeau::cpu::native
