// A loop's instructions in AVX2 or AVX-512, for the System V calling convention.

#include <algorithm>

#include <asmjit/x86.h>

#include "backend/cpu/native/writer.hpp"

namespace flambeau::cpu::native {
namespace {

namespace x86 = asmjit::x86;
namespace Inst = x86::Inst;

constexpr x86::Gp arrays = x86::rdi, at = x86::rsi, end = x86::r8, constants = x86::rcx, scratch = x86::rdx;
constexpr x86::Gp address = x86::rax, lane_index = x86::r9;
constexpr std::array bases{x86::rbx, x86::rbp, x86::r10, x86::r11, x86::r12, x86::r13, x86::r14, x86::r15};
constexpr std::array saved{x86::rbx, x86::rbp, x86::r12, x86::r13, x86::r14, x86::r15};

x86::Mem memory(Home home) { return x86::ptr(home.is_constant ? constants : scratch, static_cast<int>(home.byte)); }
x86::Mem slot_pointer(std::uint64_t slot) { return x86::ptr(arrays, static_cast<int>(slot * sizeof(void*))); }
x86::KReg mask(int place) { return x86::k(place - Registers::first_mask); }
bool is_mask(int place) { return place >= Registers::first_mask; }

class X86Writer final : public Writer {
 public:
  X86Writer(int lanes, bool uses_gathers) : Writer(lanes, bases.size()), uses_gathers_(uses_gathers) {}

 private:
  bool is_wide() const { return lanes() == 16; }
  x86::Vec vector(int place) const { return is_wide() ? x86::Vec(x86::zmm(place)) : x86::Vec(x86::ymm(place)); }
  asmjit::Operand either(int place) const { return is_mask(place) ? asmjit::Operand(mask(place)) : vector(place); }

  /// Its register or its memory.
  asmjit::Operand operand(std::int32_t value, Registers& r) const {
    if (r.holds(value)) return vector(r.get(value));
    const Home home = r.home(value);
    return home.is_constant && is_wide() ? memory(home)._1to16() : memory(home);
  }

  asmjit::BaseAssembler& assembler() override { return out_; }

  void enter(const Label& words) override {
    for (const x86::Gp& one : saved) out_.push(one);
    out_.mov(end, x86::rdx);
    out_.mov(scratch, x86::rcx);
    out_.lea(constants, x86::ptr(words));
  }

  void leave() override {
    out_.vzeroupper();
    std::for_each(saved.rbegin(), saved.rend(), [this](const x86::Gp& one) { out_.pop(one); });
    out_.ret();
  }

  void load(int place, Home home) override {
    const Inst::Id id = is_mask(place) ? Inst::kIdKmovw : home.is_constant ? Inst::kIdVbroadcastss : Inst::kIdVmovups;
    out_.emit(id, either(place), memory(home));
  }
  void store(Home home, int place) override {
    out_.emit(is_mask(place) ? Inst::kIdKmovw : Inst::kIdVmovups, memory(home), either(place));
  }
  void move(int to, int from) override { out_.vmovaps(vector(to), vector(from)); }

  void load_base(std::size_t base, std::uint64_t slot) override { out_.mov(bases[base], slot_pointer(slot)); }
  x86::Mem array(const Node& node) {
    const std::optional<std::size_t> base = base_of(node.number);
    if (!base && node.vector == 0) out_.mov(address, slot_pointer(node.number));
    return x86::ptr(base ? bases[*base] : address, at, 0, node.vector * vector_bytes());
  }
  void store_in_array(const Node& node, int place) override { out_.vmovups(array(node), vector(place)); }

  void jump(const Label& to) override { out_.jmp(to); }
  void advance(int vectors) override { out_.add(at, vectors * vector_bytes()); }
  void jump_if_left(int vectors, const Label& to) override {
    out_.lea(address, x86::ptr(at, (vectors - 1) * vector_bytes()));
    out_.cmp(address, end);
    out_.jb(to);
  }
  void test_lanes(int place) override {
    out_.emit(is_wide() ? Inst::kIdKortestw : Inst::kIdVtestps, either(place), either(place));
  }
  void jump_if_none(const Label& to) override { out_.jz(to); }
  static x86::Mem word(Home home) { return x86::dword_ptr(scratch, static_cast<int>(home.byte)); }
  void set_count(Home count, std::uint64_t number) override { out_.mov(word(count), number); }
  void count_down(Home count, const Label& to) override {
    out_.dec(word(count));
    out_.jg(to);
  }

  int gather(const Node& node, Registers& r) {
    out_.mov(address, node.number);
    const x86::Vec indexes = vector(r.get(node.operands[0]));
    if (uses_gathers_) {
      const int result = r.spare();
      const x86::KReg wanted = mask(r.spare(true));
      out_.kxnorw(wanted, x86::k0, x86::k0);
      out_.vxorps(vector(result), vector(result), vector(result));
      out_.k(wanted).vgatherdps(vector(result), x86::ptr(address, indexes, 2));
      return result;
    }
    out_.vmovups(x86::ptr(scratch), indexes);
    const int result = r.result(), spare = r.spare();
    for (int lane = 0; lane < lanes(); ++lane) {
      const auto quarter = x86::xmm(lane < 4 ? result : spare);
      out_.mov(lane_index.r32(), x86::ptr(scratch, lane * 4));
      const x86::Mem source = x86::ptr(address, lane_index, 2);
      lane % 4 == 0 ? out_.vmovss(quarter, source) : out_.vinsertps(quarter, quarter, source, lane % 4 << 4);
      if (lane < 4 || lane % 4 != 3) continue;
      out_.emit(is_wide() ? Inst::kIdVinsertf32x4 : Inst::kIdVinsertf128, vector(result), vector(result), quarter,
                lane / 4);
    }
    return result;
  }

  /// The instruction overwrites one operand, and may read one of the others from memory.
  int multiply_add(const Node& node, Registers& r) {
    auto [a, b, c] = node.operands;
    const auto cost = [&](std::int32_t value) { return r.is_spent(value) ? 0 : r.holds(value) ? 2 : 1; };
    if (cost(b) < cost(a)) std::swap(a, b);
    const bool into_sum = cost(c) <= cost(a);
    if (into_sum && !r.holds(a)) std::swap(a, b);
    const auto emit = [&](std::int32_t target, std::int32_t second, std::int32_t third, std::array<Inst::Id, 3> ids) {
      const x86::Vec held = vector(r.get(second));
      const int result = r.copy(target);
      out_.emit(ids[static_cast<int>(node.kind) - static_cast<int>(Kind::multiply_add)], vector(result), held,
                operand(third, r));
      return result;
    };
    if (into_sum) return emit(c, a, b, {Inst::kIdVfmadd231ps, Inst::kIdVfmsub231ps, Inst::kIdVfnmadd231ps});
    if (r.holds(b)) return emit(a, b, c, {Inst::kIdVfmadd213ps, Inst::kIdVfmsub213ps, Inst::kIdVfnmadd213ps});
    return emit(a, c, b, {Inst::kIdVfmadd132ps, Inst::kIdVfmsub132ps, Inst::kIdVfnmadd132ps});
  }

  int select(const Node& node, Registers& r) {
    const int condition = r.get(node.operands[0]), otherwise = r.get(node.operands[2]), result = r.result();
    const asmjit::Operand chosen = operand(node.operands[1], r);
    is_wide() ? out_.k(mask(condition)).emit(Inst::kIdVblendmps, vector(result), vector(otherwise), chosen)
              : out_.emit(Inst::kIdVblendvps, vector(result), vector(otherwise), chosen, vector(condition));
    return result;
  }

  Inst::Id instruction(const Node& node) const {
    switch (node.kind) {
      case Kind::permute: return Inst::kIdVpermps;
      case Kind::add: return Inst::kIdVaddps;
      case Kind::multiply: return Inst::kIdVmulps;
      case Kind::add_integers: return Inst::kIdVpaddd;
      case Kind::multiply_integers: return Inst::kIdVpmulld;
      case Kind::min_integers: return Inst::kIdVpminsd;
      case Kind::max_integers: return Inst::kIdVpmaxsd;
      case Kind::min_unsigned: return Inst::kIdVpminud;
      case Kind::equal_integers: return Inst::kIdVpcmpeqd;
      case Kind::bit_and: return node.is_mask ? Inst::kIdKandw : Inst::kIdVandps;
      case Kind::bit_or: return node.is_mask ? Inst::kIdKorw : Inst::kIdVorps;
      case Kind::bit_xor: return node.is_mask ? Inst::kIdKxorw : Inst::kIdVxorps;
      case Kind::subtract: return Inst::kIdVsubps;
      case Kind::divide: return Inst::kIdVdivps;
      case Kind::min: return Inst::kIdVminps;
      case Kind::max: return Inst::kIdVmaxps;
      case Kind::compare: return Inst::kIdVcmpps;
      case Kind::subtract_integers: return Inst::kIdVpsubd;
      case Kind::greater_integers: return Inst::kIdVpcmpgtd;
      case Kind::and_not: return Inst::kIdVandnps;
      case Kind::shift_left: return Inst::kIdVpsllvd;
      case Kind::shift_right: return Inst::kIdVpsravd;
      case Kind::shift_right_unsigned: return Inst::kIdVpsrlvd;
      case Kind::shift_left_by: return Inst::kIdVpslld;
      case Kind::shift_right_by: return Inst::kIdVpsrad;
      case Kind::shift_right_unsigned_by: return Inst::kIdVpsrld;
      case Kind::rotate_left_by: return Inst::kIdVprold;
      case Kind::round: return is_wide() ? Inst::kIdVrndscaleps : Inst::kIdVroundps;
      case Kind::sqrt: return Inst::kIdVsqrtps;
      case Kind::to_real: return Inst::kIdVcvtdq2ps;
      case Kind::to_integer: return Inst::kIdVcvttps2dq;
      case Kind::to_mask: return Inst::kIdVpmovd2m;
      case Kind::from_mask: return Inst::kIdVpmovm2d;
      default: return Inst::kIdNone;
    }
  }

  int unary(const Node& node, Registers& r) {
    const int source = r.get(node.operands[0]), result = r.result();
    asmjit::Operand last;
    if (node.kind == Kind::permute) last = memory({.is_constant = true, .byte = node.number * sizeof(float)});
    if (node.kind >= Kind::shift_left_by && node.kind <= Kind::round) last = asmjit::imm(node.number);
    out_.emit(instruction(node), either(result), either(source), last);
    return result;
  }

  int binary(const Node& node, Registers& r) {
    auto [a, b, c] = node.operands;
    if (commutes(node.kind) && !r.holds(a)) std::swap(a, b);
    const int first = r.get(a);
    const std::optional<int> other_mask = is_mask(first) ? std::optional(r.get(b)) : std::nullopt;
    const int result = r.result();
    const asmjit::Operand second = other_mask ? mask(*other_mask) : operand(b, r);
    node.kind == Kind::compare ? out_.emit(instruction(node), either(result), either(first), second, node.number)
                               : out_.emit(instruction(node), either(result), either(first), second);
    return result;
  }

  int compute(const Node& node, Registers& r) override {
    if (node.kind == Kind::load) {
      const int result = r.result();
      out_.vmovups(vector(result), array(node));
      return result;
    }
    if (node.kind == Kind::gather) return gather(node, r);
    if (node.kind == Kind::select) return select(node, r);
    if (node.operands[2] != Node::none) return multiply_add(node, r);
    return node.operands[1] != Node::none ? binary(node, r) : unary(node, r);
  }

  x86::Assembler out_;
  bool uses_gathers_;
};

}  // namespace

std::unique_ptr<Writer> x86_writer(int lanes, bool uses_gathers) {
  return std::make_unique<X86Writer>(lanes, uses_gathers);
}

}  // namespace flambeau::cpu::native
