#include "backend/cpu/machine.hpp"

#include <algorithm>
#include <new>
#include <type_traits>
#include <utility>

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "backend/cpu/machine.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

#include "backend/cpu/vector_math-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flambeau::cpu::HWY_NAMESPACE {

using expr::Op;

/// One chunk of lanes on its way through an executable.
template <class Real>
class Chunk {
 public:
  Chunk(const Executable<Real>& executable, const Lanes& lanes, Real* registers, const Real* tables)
      : executable_(executable),
        lanes_(lanes),
        registers_(registers),
        tables_(tables),
        count_(lanes.end - lanes.begin) {}

  void run() {
    const Step* const first = executable_.steps.data();
    for (const Step *step = first, *end = first + executable_.steps.size(); step != end;) {
      if (step->op >= Op::when && step->op <= Op::end_repeat) {
        step = jumps(*step) ? first + step->number : step + 1;
      } else if (step->on_reals) {
        on_reals(*step++);
      } else {
        on_integers(*step++);
      }
    }
  }

 private:
  using Step = typename Executable<Real>::Step;
  using Operand = typename Executable<Real>::Operand;
  using Math = VectorMath<Real>;
  using Int = std::int32_t;
  using DR = hn::ScalableTag<Real>;
  using DI = hn::Rebind<Int, DR>;
  using DU = hn::Rebind<std::uint32_t, DR>;
  using R = hn::Vec<DR>;
  using I = hn::Vec<DI>;
  using U = hn::Vec<DU>;
  static constexpr bool is_single = std::is_same_v<Real, float>;

  /// Walks an operand a vector at a time; a constant stays in place.
  template <class D>
  struct Reader {
    const hn::TFromD<D>* at;
    std::size_t stride;
    HWY_INLINE hn::Vec<D> next() { return hn::Load(D(), std::exchange(at, at + stride)); }
  };

  template <class T>
  HWY_INLINE T* place(Operand operand) const {
    return reinterpret_cast<T*>((operand.is_constant ? executable_.constants.get() : registers_) + operand.offset);
  }
  template <class D>
  HWY_INLINE Reader<D> reader(D d, Operand operand) const {
    return {place<hn::TFromD<D>>(operand), operand.is_constant ? 0 : hn::Lanes(d)};
  }
  HWY_INLINE Reader<DR> reals(Operand operand) const { return reader(DR(), operand); }
  HWY_INLINE Reader<DI> integers(Operand operand) const { return reader(DI(), operand); }

  template <class F, class... Readers>
  HWY_INLINE void map(Operand result, F f, Readers... readers) const {
    using D = hn::DFromV<decltype(f(readers.next()...))>;
    for (auto *out = place<hn::TFromD<D>>(result), *end = out + count_; out < end; out += hn::Lanes(D())) {
      hn::Store(f(readers.next()...), D(), out);
    }
  }

  // Integers stay 32 bits wide in double precision, so their vectors are half the size of the reals'.
  static HWY_INLINE auto widened(I a) {
    if constexpr (is_single) {
      return a;
    } else {
      return hn::PromoteTo(hn::RebindToSigned<DR>(), a);
    }
  }
  static HWY_INLINE R real_of(I a) {
    if constexpr (is_single) {
      return hn::ConvertTo(DR(), a);
    } else {
      return hn::PromoteTo(DR(), a);
    }
  }
  static HWY_INLINE I integer_of(R a) {
    if constexpr (is_single) {
      return hn::ConvertTo(DI(), a);
    } else {
      return hn::DemoteTo(DI(), a);
    }
  }
  static HWY_INLINE I truth(hn::Mask<DR> mask) {
    if constexpr (is_single) {
      return hn::BitCast(DI(), hn::VecFromMask(DR(), mask));
    } else {
      return integer_of(hn::IfThenElseZero(mask, Math::all(-1)));
    }
  }
  static HWY_INLINE R blend(I mask, R a, R b) { return hn::IfVecThenElse(hn::BitCast(DR(), widened(mask)), a, b); }
  static HWY_INLINE I blend(I mask, I a, I b) { return hn::IfVecThenElse(mask, a, b); }
  static HWY_INLINE U bits(I a) { return hn::BitCast(DU(), a); }
  static HWY_INLINE I integer(U a) { return hn::BitCast(DI(), a); }

  static HWY_INLINE R unit(I random) {
    if constexpr (is_single) {
      return hn::Mul(real_of(integer(hn::ShiftRight<8>(bits(random)))), Math::all(0x1p-24));
    } else {
      // Unsigned, as above, so that both precisions draw the same numbers.
      return hn::MulAdd(real_of(hn::Xor(random, hn::SignBit(DI()))), Math::all(0x1p-32), Math::all(0.5));
    }
  }

  /// What is the same for reals and integers; false if the step is something else.
  template <class D>
  HWY_INLINE void on_either(D d, const Step& s) const {
    using V = hn::Vec<D>;
    const auto a = [&] { return reader(d, s.a); };
    const auto b = [&] { return reader(d, s.b); };
    const auto pick = [](I mask, V x, V y) { return blend(mask, x, y); };
    switch (s.op) {
      case Op::add:
        return map(
            s.result, [](V x, V y) { return hn::Add(x, y); }, a(), b());
      case Op::subtract:
        return map(
            s.result, [](V x, V y) { return hn::Sub(x, y); }, a(), b());
      case Op::multiply:
        return map(
            s.result, [](V x, V y) { return hn::Mul(x, y); }, a(), b());
      case Op::min:
        return map(
            s.result, [](V x, V y) { return hn::Min(x, y); }, a(), b());
      case Op::max:
        return map(
            s.result, [](V x, V y) { return hn::Max(x, y); }, a(), b());
      case Op::select: return map(s.result, pick, integers(s.a), b(), reader(d, s.c));
      case Op::variable:
      case Op::read:
        return map(
            s.result, [](V x) { return x; }, a());
      case Op::assign:
        return s.masked ? map(s.a, pick, integers(s.mask), b(), a())
                        : map(
                              s.a, [](V x) { return x; }, b());
      case Op::lookup: return look_up<hn::TFromD<D>>(s);
      case Op::input: return load(d, s);
      default: return store(d, s);
    }
  }

  HWY_INLINE void on_reals(const Step& s) const {
    const auto unary = [&](auto f) { map(s.result, f, reals(s.a)); };
    const auto binary = [&](auto f) { map(s.result, f, reals(s.a), reals(s.b)); };
    const auto ternary = [&](auto f) { map(s.result, f, reals(s.a), reals(s.b), reals(s.c)); };
    switch (s.op) {
      case Op::multiply_add: return ternary([](R a, R b, R c) { return hn::MulAdd(a, b, c); });
      case Op::multiply_subtract: return ternary([](R a, R b, R c) { return hn::MulSub(a, b, c); });
      case Op::negative_multiply_add: return ternary([](R a, R b, R c) { return hn::NegMulAdd(a, b, c); });
      case Op::divide: return binary([](R a, R b) { return hn::Div(a, b); });
      case Op::atan2: return binary([](R a, R b) { return Math::atan2(a, b); });
      case Op::pow: return binary([](R a, R b) { return Math::pow(a, b); });
      case Op::less: return binary([](R a, R b) { return truth(hn::Lt(a, b)); });
      case Op::less_equal: return binary([](R a, R b) { return truth(hn::Le(a, b)); });
      case Op::equal: return binary([](R a, R b) { return truth(hn::Eq(a, b)); });
      case Op::negate: return unary([](R a) { return hn::Neg(a); });
      case Op::abs: return unary([](R a) { return hn::Abs(a); });
      case Op::floor: return unary([](R a) { return hn::Floor(a); });
      case Op::trunc: return unary([](R a) { return hn::Trunc(a); });
      case Op::sqrt: return unary([](R a) { return hn::Sqrt(a); });
      case Op::sin: return unary([](R a) { return Math::sin(a); });
      case Op::cos: return unary([](R a) { return Math::cos(a); });
      case Op::exp: return unary([](R a) { return Math::exp(a); });
      case Op::log: return unary([](R a) { return Math::log(a); });
      case Op::to_real:
        return map(
            s.result, [](I a) { return real_of(a); }, integers(s.a));
      case Op::to_unit:
        return map(
            s.result, [](I a) { return unit(a); }, integers(s.a));
      default: return on_either(DR(), s);
    }
  }

  HWY_INLINE void on_integers(const Step& s) const {
    const auto binary = [&](auto f) { map(s.result, f, integers(s.a), integers(s.b)); };
    switch (s.op) {
      case Op::bit_and: return binary([](I a, I b) { return hn::And(a, b); });
      case Op::bit_or: return binary([](I a, I b) { return hn::Or(a, b); });
      case Op::bit_xor: return binary([](I a, I b) { return hn::Xor(a, b); });
      case Op::shift_left: return binary([](I a, I b) { return integer(hn::Shl(bits(a), count(b))); });
      case Op::shift_right: return binary([](I a, I b) { return hn::Shr(a, integer(count(b))); });
      case Op::shift_right_unsigned: return binary([](I a, I b) { return integer(hn::Shr(bits(a), count(b))); });
      case Op::less: return binary([](I a, I b) { return hn::VecFromMask(DI(), hn::Lt(a, b)); });
      case Op::equal: return binary([](I a, I b) { return hn::VecFromMask(DI(), hn::Eq(a, b)); });
      case Op::to_integer:
        return map(
            s.result, [](R a) { return integer_of(a); }, reals(s.a));
      case Op::random: return draw(s);
      default: return on_either(DI(), s);
    }
  }

  static HWY_INLINE U count(I shift) { return hn::And(bits(shift), hn::Set(DU(), 31)); }

  /// xoroshiro64*, by Blackman and Vigna. A masked lane keeps its state, so no lane's stream depends on another's.
  void draw(const Step& s) const {
    const DI d;
    Int* const result = place<Int>(s.result);
    Int* const first = place<Int>(s.a);
    Int* const second = place<Int>(s.b);
    const Int* const mask = s.masked ? place<Int>(s.mask) : nullptr;
    for (std::size_t i = 0, end = count_; i < end; i += hn::Lanes(d)) {
      const I a = hn::Load(d, first + i);
      const I b = hn::Load(d, second + i);
      const U mixed = bits(hn::Xor(a, b));
      I next_a = integer(hn::Xor(hn::Xor(hn::RotateRight<6>(bits(a)), mixed), hn::ShiftLeft<9>(mixed)));
      I next_b = integer(hn::RotateRight<19>(mixed));
      if (mask != nullptr) {
        next_a = blend(hn::Load(d, mask + i), next_a, a);
        next_b = blend(hn::Load(d, mask + i), next_b, b);
      }
      hn::Store(integer(hn::Mul(bits(a), hn::Set(DU(), 0x9E3779BBU))), d, result + i);
      hn::Store(next_a, d, first + i);
      hn::Store(next_b, d, second + i);
    }
  }

  /// Plain loads: as fast as the gather instructions where those are fast, and far faster elsewhere.
  template <class T, class Fetch>
  HWY_INLINE void gather(T* HWY_RESTRICT out, Fetch fetch) const {
    constexpr std::size_t group = hn::MaxLanes(DR());
    for (std::size_t i = 0, end = count_; i < end; i += group) {
      HWY_UNROLL(16)
      for (std::size_t k = 0; k < group; ++k) out[i + k] = fetch(i + k);
    }
  }

  template <class T>
  void look_up(const Step& s) const {
    const T* const table = reinterpret_cast<const T*>(tables_ + *place<Int>(s.b));
    const auto last = *place<std::uint32_t>(s.c);
    const auto* const index = place<std::uint32_t>(s.a);
    gather(place<T>(s.result),
           [=](std::size_t i) { return table[std::min(index[i], last) * (sizeof(Real) / sizeof(T))]; });
  }

  template <class D>
  void load(D d, const Step& s) const {
    using T = hn::TFromD<D>;
    const T* const source = static_cast<const T*>(lanes_.inputs[s.number]);
    T* const out = place<T>(s.result);
    if (lanes_.order != nullptr) {
      const auto* const order = reinterpret_cast<const std::uint32_t*>(lanes_.order + lanes_.begin);
      return gather(out, [=](std::size_t i) { return source[order[i]]; });
    }
    const T* const in = source + lanes_.begin;
    for (std::size_t i = 0, end = count_; i < end; i += hn::Lanes(d)) hn::Store(hn::LoadU(d, in + i), d, out + i);
  }

  template <class D>
  void store(D d, const Step& s) const {
    auto* const out = static_cast<hn::TFromD<D>*>(lanes_.outputs[s.number]) + lanes_.begin;
    Reader<D> value = reader(d, s.a);
    for (std::size_t i = 0, end = count_; i < end; i += hn::Lanes(d)) hn::StoreU(value.next(), d, out + i);
  }

  bool any(Operand mask) const {
    I found = hn::Zero(DI());
    Reader<DI> lanes = integers(mask);
    for (std::size_t i = 0; i < count_; i += hn::Lanes(DI())) found = hn::Or(found, lanes.next());
    return !hn::AllFalse(DI(), hn::MaskFromVec(found));
  }

  /// A block's register holds its mask, and after the lanes the trips that a loop has left.
  bool jumps(const Step& s) const {
    const auto both = [](I a, I b) { return hn::And(a, b); };
    const auto same = [](I a) { return a; };
    if (s.op == Op::when) {
      s.masked ? map(s.result, both, integers(s.a), integers(s.mask)) : map(s.result, same, integers(s.a));
      return !any(s.result);
    }
    if (s.op == Op::repeat) {
      s.masked ? map(s.result, same, integers(s.mask)) : map(s.result, [] { return hn::Set(DI(), -1); });
      place<Int>(s.result)[chunk_lanes] = s.number;
      return false;
    }
    map(s.mask, both, integers(s.a), integers(s.mask));
    return --place<Int>(s.mask)[chunk_lanes] > 0 && any(s.mask);
  }

  const Executable<Real>& executable_;
  const Lanes& lanes_;
  Real* const registers_;
  const Real* const tables_;
  const std::size_t count_;
};

HWY_FLATTEN void run_single(const Executable<float>& executable, const Lanes& lanes, float* registers,
                            const float* tables) {
  Chunk<float>(executable, lanes, registers, tables).run();
}

HWY_FLATTEN void run_double(const Executable<double>& executable, const Lanes& lanes, double* registers,
                            const double* tables) {
  Chunk<double>(executable, lanes, registers, tables).run();
}

const char* target_name() { return hwy::TargetName(HWY_TARGET); }

}  // namespace flambeau::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace flambeau::cpu {

HWY_EXPORT(run_single);
HWY_EXPORT(run_double);
HWY_EXPORT(target_name);

template <class Real>
void Machine<Real>::run(const Executable<Real>& executable, const Lanes& lanes) {
  if (executable.registers > register_count_) {
    registers_ = hwy::AllocateAligned<Real>(executable.registers * (chunk_lanes + spare_lanes));
    if (!registers_) throw std::bad_alloc();
    register_count_ = executable.registers;
  }
  Lanes chunk = lanes;
  for (; chunk.begin < lanes.end; chunk.begin = chunk.end) {
    chunk.end = std::min(chunk.begin + chunk_lanes, lanes.end);
    if constexpr (std::is_same_v<Real, float>) {
      HWY_DYNAMIC_DISPATCH(run_single)(executable, chunk, registers_.get(), tables_);
    } else {
      HWY_DYNAMIC_DISPATCH(run_double)(executable, chunk, registers_.get(), tables_);
    }
  }
}

template class Machine<float>;
template class Machine<double>;

const char* instruction_set() { return HWY_DYNAMIC_DISPATCH(target_name)(); }

}  // namespace flambeau::cpu
#endif
