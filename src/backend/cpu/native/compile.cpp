#include "backend/cpu/native/compile.hpp"

#include <algorithm>
#include <cstddef>
#include <list>
#include <string_view>

#include "backend/cpu/native/registers.hpp"

namespace flambeau::cpu::native {
namespace {

using Xbyak::Reg64;
using Xbyak::Xmm;
using Xbyak::Ymm;

/// Writes a `NativeLoop`: one loop that takes several vectors a turn, and one for those left over.
class Compiler : public Xbyak::CodeGenerator {
 public:
  Compiler(const Listing& listing, int lanes, int vectors)
      : CodeGenerator(Xbyak::DEFAULT_MAX_CODE_SIZE, Xbyak::AutoGrow), lanes_(lanes), bytes_(lanes * sizeof(float)) {
    setDefaultJmpNEAR(true);
    memory_.words = listing.tables;
    const std::vector<Node> single = interleaved(listing.nodes, 1);
    const std::array saved{rbx, rbp, r12, r13, r14, r15};
    for (const Reg64& reg : saved) push(reg);
    mov(end_, rdx);
    mov(memory_.scratch, rcx);
    Xbyak::Label constants;
    lea(memory_.constants, ptr[rip + constants]);
    find_arrays(single);
    if (vectors > 1) write_loop(interleaved(single, vectors), vectors);
    write_loop(single, 1);
    vzeroupper();
    std::for_each(saved.rbegin(), saved.rend(), [this](const Reg64& reg) { pop(reg); });
    ret();
    while (getSize() % 64 != 0) db(0);
    L(constants);
    for (const std::uint32_t bits : memory_.words) dd(bits);
    readyRE();
  }

  std::size_t scratch_bytes() const { return memory_.scratch_bytes; }

 private:
  struct Block {
    Xbyak::Label start, end;
  };

  /// The first arrays' addresses stay in registers.
  void find_arrays(std::span<const Node> nodes) {
    const std::array spare{rbx, rbp, r10, r11, r12, r13, r14, r15};
    for (const Node& node : nodes) {
      if ((node.kind != Kind::load && node.kind != Kind::store) || bases_.size() == spare.size()) continue;
      const auto [entry, is_new] = bases_.try_emplace(node.number, spare[bases_.size()]);
      if (is_new) mov(entry->second, ptr[arrays_ + node.number * sizeof(void*)]);
    }
  }

  Xbyak::Address array(const Node& node) {
    const auto base = bases_.find(node.number);
    if (base == bases_.end() && node.vector == 0) mov(rax, ptr[arrays_ + node.number * sizeof(void*)]);
    return ptr[(base == bases_.end() ? rax : base->second) + at_ + node.vector * bytes_];
  }

  // The scratch starts with a vector of indexes, and then has the trips left to each block.
  Xbyak::Address trips() const { return dword[memory_.scratch + bytes_ + blocks_.size() * sizeof(int)]; }

  void write_loop(std::span<const Node> nodes, int vectors) {
    const auto marks = std::ranges::count_if(nodes, [](const Node& node) { return is_block_mark(node.kind); });
    Registers registers(*this, nodes, lanes_, memory_, bytes_ * (2 + marks / lanes_));
    Xbyak::Label top, test;
    jmp(test);
    while (getSize() % 32 != 0) db(0);
    L(top);
    for (std::int32_t i = 0; i < std::ssize(nodes); ++i) {
      if (nodes[i].kind == Kind::constant) continue;
      registers.begin(i);
      if (has_result(nodes[i].kind)) {
        registers.end(compute(nodes[i], registers));
      } else {
        perform(nodes[i], registers);
      }
    }
    add(at_, vectors * bytes_);
    L(test);
    lea(rax, ptr[at_ + (vectors - 1) * bytes_]);
    cmp(rax, end_);
    jb(top);
  }

  void test_any(int place) {
    lanes_ == 16 ? kortestw(Registers::mask(place), Registers::mask(place)) : vtestps(Ymm(place), Ymm(place));
  }

  void perform(const Node& node, Registers& r) {
    const auto [a, b, c] = node.operands;
    if (node.kind == Kind::store) {
      const Ymm& value = r.vector(r.get(a));
      vmovups(array(node), value);
    }
    if (node.kind == Kind::update) r.update(a, b);
    if (node.kind == Kind::when || node.kind == Kind::end_repeat) test_any(r.get(a));
    if (node.kind == Kind::end_when || node.kind == Kind::end_repeat) {
      r.close_block();
      if (node.kind == Kind::end_repeat) {
        jz(blocks_.back().end);
        dec(trips());
        jg(blocks_.back().start);
      }
      L(blocks_.back().end);
      blocks_.pop_back();
    }
    r.end({});
    if (node.kind == Kind::when || node.kind == Kind::repeat) {
      r.open_block();
      Block& block = blocks_.emplace_back();
      node.kind == Kind::when ? jz(block.end) : mov(trips(), node.number);
      L(block.start);
    }
  }

  /// Plain loads are faster than the gather instructions, but for Intel's in AVX-512.
  int gather(const Node& node, Registers& r) {
    mov(rax, node.number);
    if (lanes_ == 16 && __builtin_cpu_is("intel")) {
      const int indexes = r.get(node.operands[0]), result = r.spare();
      const Xbyak::Opmask wanted = Registers::mask(r.spare(true));
      kxnorw(wanted, k0, k0);
      vxorps(r.vector(result), r.vector(result), r.vector(result));
      vgatherdps(r.vector(result) | wanted, ptr[rax + r.vector(indexes) * sizeof(int)]);
      return result;
    }
    vmovups(ptr[memory_.scratch], r.vector(r.get(node.operands[0])));
    const int result = r.result(), spare = r.spare();
    for (int lane = 0; lane < lanes_; ++lane) {
      const Xmm quarter(lane < 4 ? result : spare);
      mov(index_.cvt32(), ptr[memory_.scratch + lane * sizeof(int)]);
      const Xbyak::Address source = ptr[rax + index_ * sizeof(int)];
      lane % 4 == 0 ? vmovss(quarter, source) : vinsertps(quarter, quarter, source, lane % 4 << 4);
      if (lane < 4 || lane % 4 != 3) continue;
      const Ymm& whole = r.vector(result);
      lanes_ == 16 ? vinsertf32x4(whole, whole, quarter, lane / 4) : vinsertf128(whole, whole, quarter, 1);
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
    using Form = void (CodeGenerator::*)(const Xmm&, const Xmm&, const Xbyak::Operand&);
    const auto write = [&](std::int32_t target, std::int32_t second, std::int32_t third, std::array<Form, 3> forms) {
      const Ymm& held = r.vector(r.get(second));
      const int result = r.copy(target);
      const Form form = forms[static_cast<int>(node.kind) - static_cast<int>(Kind::multiply_add)];
      (this->*form)(r.vector(result), held, r.operand(third));
      return result;
    };
    using G = CodeGenerator;
    if (into_sum) return write(c, a, b, {&G::vfmadd231ps, &G::vfmsub231ps, &G::vfnmadd231ps});
    if (r.holds(b)) return write(a, b, c, {&G::vfmadd213ps, &G::vfmsub213ps, &G::vfnmadd213ps});
    return write(a, c, b, {&G::vfmadd132ps, &G::vfmsub132ps, &G::vfnmadd132ps});
  }

  int select(const Node& node, Registers& r) {
    const int condition = r.get(node.operands[0]), otherwise = r.get(node.operands[2]), result = r.result();
    const Xbyak::Operand& chosen = r.operand(node.operands[1]);
    lanes_ == 16 ? vblendmps(r.vector(result) | Registers::mask(condition), r.vector(otherwise), chosen)
                 : vblendvps(r.vector(result), r.vector(otherwise), chosen, r.vector(condition));
    return result;
  }

  int unary(const Node& node, Registers& r) {
    const int source = r.get(node.operands[0]), result = r.result();
    const auto number = static_cast<std::uint8_t>(node.number);
    if (node.kind == Kind::to_mask) {
      vpmovd2m(Registers::mask(result), r.vector(source));
    } else if (node.kind == Kind::from_mask) {
      vpmovm2d(r.vector(result), Registers::mask(source));
    } else {
      const Ymm &to = r.vector(result), &a = r.vector(source);
      switch (node.kind) {
        case Kind::permute: vpermps(to, a, ptr[memory_.constants + node.number * sizeof(float)]); break;
        case Kind::shift_left_by: vpslld(to, a, number); break;
        case Kind::shift_right_by: vpsrad(to, a, number); break;
        case Kind::shift_right_unsigned_by: vpsrld(to, a, number); break;
        case Kind::rotate_left_by: vprold(to, a, number); break;
        case Kind::round: lanes_ == 16 ? vrndscaleps(to, a, number) : vroundps(to, a, number); break;
        case Kind::sqrt: vsqrtps(to, a); break;
        case Kind::to_real: vcvtdq2ps(to, a); break;
        default: vcvttps2dq(to, a);
      }
    }
    return result;
  }

  template <class Result>
  void compare(const Node& node, const Result& to, const Ymm& a, const Xbyak::Operand& b) {
    if (node.kind == Kind::compare) return vcmpps(to, a, b, static_cast<std::uint8_t>(node.number));
    node.kind == Kind::equal_integers ? vpcmpeqd(to, a, b) : vpcmpgtd(to, a, b);
  }

  void arithmetic(const Node& node, const Ymm& to, const Ymm& a, const Xbyak::Operand& b) {
    switch (node.kind) {
      case Kind::add: return vaddps(to, a, b);
      case Kind::subtract: return vsubps(to, a, b);
      case Kind::multiply: return vmulps(to, a, b);
      case Kind::divide: return vdivps(to, a, b);
      case Kind::min: return vminps(to, a, b);
      case Kind::max: return vmaxps(to, a, b);
      case Kind::add_integers: return vpaddd(to, a, b);
      case Kind::subtract_integers: return vpsubd(to, a, b);
      case Kind::multiply_integers: return vpmulld(to, a, b);
      case Kind::min_integers: return vpminsd(to, a, b);
      case Kind::max_integers: return vpmaxsd(to, a, b);
      case Kind::min_unsigned: return vpminud(to, a, b);
      case Kind::bit_and: return vandps(to, a, b);
      case Kind::bit_or: return vorps(to, a, b);
      case Kind::bit_xor: return vxorps(to, a, b);
      case Kind::and_not: return vandnps(to, a, b);
      case Kind::shift_left: return vpsllvd(to, a, b);
      case Kind::shift_right: return vpsravd(to, a, b);
      case Kind::shift_right_unsigned: return vpsrlvd(to, a, b);
      default: return compare(node, to, a, b);
    }
  }

  int binary(const Node& node, Registers& r) {
    auto [a, b, c] = node.operands;
    if (commutes(node.kind) && !r.holds(a)) std::swap(a, b);
    const int first = r.get(a);
    if (node.is_mask && node.kind >= Kind::bit_and && node.kind <= Kind::bit_xor) {
      const Xbyak::Opmask x = Registers::mask(first), y = Registers::mask(r.get(b));
      const int result = r.result();
      const Xbyak::Opmask to = Registers::mask(result);
      node.kind == Kind::bit_and ? kandw(to, x, y) : node.kind == Kind::bit_or ? korw(to, x, y) : kxorw(to, x, y);
      return result;
    }
    const int result = r.result();
    node.is_mask ? compare(node, Registers::mask(result), r.vector(first), r.operand(b))
                 : arithmetic(node, r.vector(result), r.vector(first), r.operand(b));
    return result;
  }

  /// Gives the register of the result.
  int compute(const Node& node, Registers& r) {
    if (node.kind == Kind::load) {
      const int result = r.result();
      vmovups(r.vector(result), array(node));
      return result;
    }
    if (node.kind == Kind::gather) return gather(node, r);
    if (node.kind == Kind::variable) return r.copy(node.operands[0]);
    if (node.kind == Kind::select) return select(node, r);
    if (node.operands[2] != Node::none) return multiply_add(node, r);
    return node.operands[1] != Node::none ? binary(node, r) : unary(node, r);
  }

  const Reg64 arrays_ = rdi, at_ = rsi, end_ = r8, index_ = r9;
  int lanes_;
  std::uint32_t bytes_;  ///< Of a vector.
  Memory memory_;
  std::map<std::uint64_t, Reg64> bases_;
  std::list<Block> blocks_;
};

}  // namespace
}  // namespace flambeau::cpu::native

void flambeau::cpu::compile_to_native(Executable<float>& executable, const expr::Routine& routine,
                                      std::span<const float> tables, std::span<const expr::Texture> textures) {
  const std::string_view set = instruction_set();
  const int lanes = set == "AVX-512" ? 16 : set == "AVX2" ? 8 : 0;
  const auto reads_sheets = [](const expr::Instruction& instruction) { return instruction.op == expr::Op::cell; };
  if (lanes == 0 || std::ranges::any_of(routine.code, reads_sheets)) return;
  const native::Listing listing = native::lower(routine, tables, textures, lanes);
  // A longer loop would crowd the instruction cache.
  constexpr std::size_t longest_interleaved = 800;
  const int vectors = listing.nodes.size() <= longest_interleaved ? 2 : 1;
  try {
    const auto code = std::make_shared<native::Compiler>(listing, lanes, vectors);
    executable.native = code->getCode<NativeLoop>();
    executable.native_code = code;
    executable.scratch = code->scratch_bytes() / sizeof(float);
  } catch (const Xbyak::Error&) {  // NOLINT(bugprone-empty-catch): the interpreter will run it.
  }
}
