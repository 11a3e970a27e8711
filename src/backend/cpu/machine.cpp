#include "backend/cpu/machine.hpp"

#include <algorithm>
#include <limits>
#include <new>
#include <type_traits>
#include <utility>

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "backend/cpu/machine.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

#include "backend/cpu/elementary-inl.hpp"
#include "backend/cpu/vector_math-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flambeau::cpu::HWY_NAMESPACE {

using expr::Op;

/// One chunk of lanes on its way through an executable.
template <class Real>
class Chunk {
 public:
  Chunk(const Executable<Real>& executable, const Lanes& lanes, void* const* banks, const Real* tables,
        const expr::Texture* textures)
      : executable_(executable),
        lanes_(lanes),
        banks_(banks),
        tables_(tables),
        textures_(textures),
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

  template <class T>
  HWY_INLINE T* place(Operand operand) const {
    return reinterpret_cast<T*>(static_cast<Real*>(banks_[operand.bank]) + operand.offset);
  }

  // Three ways to read an operand: whatever it is, and the two that a loop can be made for.
  template <class D>
  struct Reader {
    const hn::TFromD<D>* at;
    std::size_t index_mask;
    HWY_INLINE bool varies() const { return index_mask != 0; }
    HWY_INLINE hn::Vec<D> operator[](std::size_t i) const { return hn::LoadU(D(), at + (i & index_mask)); }
  };
  template <class D>
  struct Varying {
    const hn::TFromD<D>* at;
    HWY_INLINE hn::Vec<D> operator[](std::size_t i) const { return hn::LoadU(D(), at + i); }
  };
  template <class D>
  struct Constant {
    hn::Vec<D> value;
    HWY_INLINE hn::Vec<D> operator[](std::size_t /*i*/) const { return value; }
  };

  template <class D>
  HWY_INLINE Reader<D> reader(D /*d*/, Operand operand) const {
    return {place<hn::TFromD<D>>(operand), operand.bank == Operand::constants ? 0 : ~std::size_t{0}};
  }
  HWY_INLINE Reader<DR> reals(Operand operand) const { return reader(DR(), operand); }
  HWY_INLINE Reader<DI> integers(Operand operand) const { return reader(DI(), operand); }

  template <bool Short = false, class F, class... Readers>
  HWY_INLINE void map(Operand result, F f, Readers... readers) const {
    using D = hn::DFromV<decltype(f(readers[0]...))>;
    auto* const out = place<hn::TFromD<D>>(result);
    std::size_t i = 0;
    const std::size_t end = count_;
    // Where the spare lanes allow, two vectors a turn halve the cost of the loop itself.
    constexpr std::size_t width = hn::MaxLanes(D()), turn = Short && 2 * width <= spare_lanes ? 2 * width : width;
    do {
      hn::StoreU(f(readers[i]...), D(), out + i);
      if constexpr (turn > width) hn::StoreU(f(readers[i + width]...), D(), out + i + width);
    } while ((i += turn) < end);
  }

  /// For an operation so short that the loop around it counts: one loop for each choice of constant operands. It
  /// takes `Left` readers in turn from the front and puts their special forms at the back.
  template <int Left, class F, class D, class... Rest>
  HWY_INLINE void map_specially(Operand result, F f, Reader<D> first, Rest... rest) const {
    const auto go_on = [&](auto special) {
      if constexpr (Left == 1) {
        map<true>(result, f, rest..., special);
      } else {
        map_specially<Left - 1>(result, f, rest..., special);
      }
    };
    first.varies() ? go_on(Varying<D>{first.at}) : go_on(Constant<D>{first[0]});
  }
  template <class F, class... Readers>
  HWY_INLINE void map_short(Operand result, F f, Readers... readers) const {
    if constexpr (is_single && hn::MaxLanes(DR()) >= 4 && HWY_TARGET != HWY_EMU128) {
      map_specially<sizeof...(Readers)>(result, f, readers...);
    } else {
      map(result, f, readers...);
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
      // A NaN's sign is a matter of chance, and must not show.
      return hn::ConvertTo(DI(), Math::select(Math::is_nan(a), Math::all(-std::numeric_limits<Real>::max()), a));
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
  // Both give b if either is NaN, as x86 does.
  template <class V>
  static HWY_INLINE V least(V a, V b) {
    return HWY_ARCH_X86 || std::is_same_v<V, I> ? hn::Min(a, b) : hn::IfThenElse(hn::Lt(a, b), a, b);
  }
  template <class V>
  static HWY_INLINE V greatest(V a, V b) {
    return HWY_ARCH_X86 || std::is_same_v<V, I> ? hn::Max(a, b) : hn::IfThenElse(hn::Lt(b, a), a, b);
  }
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

  /// What is the same for reals and integers.
  template <class D>
  HWY_INLINE void on_either(D d, const Step& s) const {
    using V = hn::Vec<D>;
    const auto binary = [&](auto f) { map_short(s.result, f, reader(d, s.a), reader(d, s.b)); };
    const auto pick = [](I mask, V x, V y) { return blend(mask, x, y); };
    switch (s.op) {
      case Op::add: return binary([](V a, V b) { return hn::Add(a, b); });
      case Op::subtract: return binary([](V a, V b) { return hn::Sub(a, b); });
      case Op::multiply: return binary([](V a, V b) { return hn::Mul(a, b); });
      case Op::min: return binary([](V a, V b) { return least(a, b); });
      case Op::max: return binary([](V a, V b) { return greatest(a, b); });
      case Op::select: return map<true>(s.result, pick, integers(s.a), reader(d, s.b), reader(d, s.c));
      case Op::assign:
        return s.masked ? map(s.a, pick, integers(s.mask), reader(d, s.b), reader(d, s.a)) : copy(d, s.b, s.a);
      case Op::lookup: return look_up(d, s);
      default: return copy(d, s.a, s.result);
    }
  }

  template <class D>
  HWY_INLINE void copy(D d, Operand from, Operand to) const {
    const auto same = [](hn::Vec<D> a) { return a; };
    if (place<Real>(from) != place<Real>(to)) map<true>(to, same, reader(d, from));
  }

  /// Most are a row of an affine map or a sum of squares.
  HWY_INLINE void add_two_products(const Step& s) const {
    const auto sum = [](R a, R b, R c, R d, R e) { return hn::MulAdd(a, b, hn::MulAdd(d, e, c)); };
    const Reader<DR> a = reals(s.a), b = reals(s.b), c = reals(s.c), d = reals(s.d), e = reals(s.e);
    using Fixed = Constant<DR>;
    using Free = Varying<DR>;
    if (c.varies() || !b.varies() || !e.varies() || a.varies() != d.varies()) return map(s.result, sum, a, b, c, d, e);
    if (a.varies()) return map<true>(s.result, sum, Free{a.at}, Free{b.at}, Fixed{c[0]}, Free{d.at}, Free{e.at});
    map<true>(s.result, sum, Fixed{a[0]}, Free{b.at}, Fixed{c[0]}, Fixed{d[0]}, Free{e.at});
  }

  HWY_INLINE void on_reals(const Step& s) const {
    const auto unary = [&](auto f) { map(s.result, f, reals(s.a)); };
    const auto binary = [&](auto f) { map(s.result, f, reals(s.a), reals(s.b)); };
    const auto comparison = [&](auto f) { map_short(s.result, f, reals(s.a), reals(s.b)); };
    Math operations;
    const Elementary<Math> math(operations);
    const auto ternary = [&](auto f) { map_short(s.result, f, reals(s.a), reals(s.b), reals(s.c)); };
    switch (s.op) {
      case Op::multiply_add:
        if (s.two_products) return add_two_products(s);
        return ternary([](R a, R b, R c) { return hn::MulAdd(a, b, c); });
      case Op::multiply_subtract: return ternary([](R a, R b, R c) { return hn::MulSub(a, b, c); });
      case Op::negative_multiply_add: return ternary([](R a, R b, R c) { return hn::NegMulAdd(a, b, c); });
      case Op::divide: return binary([](R a, R b) { return hn::Div(a, b); });
      case Op::atan2: return binary([&](R a, R b) { return math.atan2(a, b); });
      case Op::pow: return binary([&](R a, R b) { return math.pow(a, b); });
      case Op::less: return comparison([](R a, R b) { return truth(hn::Lt(a, b)); });
      case Op::less_equal: return comparison([](R a, R b) { return truth(hn::Le(a, b)); });
      case Op::equal: return binary([](R a, R b) { return truth(hn::Eq(a, b)); });
      case Op::negate: return unary([](R a) { return hn::Neg(a); });
      case Op::abs: return unary([](R a) { return hn::Abs(a); });
      case Op::floor: return unary([](R a) { return hn::Floor(a); });
      case Op::trunc: return unary([](R a) { return hn::Trunc(a); });
      case Op::sqrt: return unary([](R a) { return hn::Sqrt(a); });
      case Op::sin: return unary([&](R a) { return math.sine(math.reduced(a), false); });
      case Op::cos: return unary([&](R a) { return math.sine(math.reduced(a), true); });
      case Op::exp: return unary([&](R a) { return math.exp(a); });
      case Op::log: return unary([&](R a) { return math.log(a); });
      case Op::to_real:
        return map(
            s.result, [](I a) { return real_of(a); }, integers(s.a));
      case Op::to_unit:
        return map(
            s.result, [](I a) { return unit(a); }, integers(s.a));
      case Op::cell: return fetch_cells(s);
      default: return on_either(DR(), s);
    }
  }

  HWY_INLINE void on_integers(const Step& s) const {
    const auto binary = [&](auto f) { map_short(s.result, f, integers(s.a), integers(s.b)); };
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
      case Op::texel: return fetch_texels(s);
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
      const I a = hn::LoadU(d, first + i);
      const I b = hn::LoadU(d, second + i);
      const U mixed = bits(hn::Xor(a, b));
      I next_a = integer(hn::Xor(hn::Xor(hn::RotateRight<6>(bits(a)), mixed), hn::ShiftLeft<9>(mixed)));
      I next_b = integer(hn::RotateRight<19>(mixed));
      if (mask != nullptr) {
        next_a = blend(hn::Load(d, mask + i), next_a, a);
        next_b = blend(hn::Load(d, mask + i), next_b, b);
      }
      hn::StoreU(integer(hn::Mul(bits(a), hn::Set(DU(), 0x9E3779BBU))), d, result + i);
      hn::StoreU(next_a, d, first + i);
      hn::StoreU(next_b, d, second + i);
    }
  }

  /// Of words that lie `stride` apart. Plain loads are faster than most processors' gather instructions.
  template <class T>
  HWY_INLINE void gather(const Step& s, const T* words, std::size_t stride) const {
    T* HWY_RESTRICT const out = place<T>(s.result);
    const auto* const index = place<std::uint32_t>(s.a);
    const std::uint32_t last = *place<std::uint32_t>(s.c);
    constexpr std::size_t width = hn::MaxLanes(DR());
    for (std::size_t i = 0, end = count_; i < end; i += width) {
      HWY_UNROLL(16)
      for (std::size_t k = 0; k < width; ++k) out[i + k] = words[std::min(index[i + k], last) * stride];
    }
  }

  template <class D>
  void look_up(D /*d*/, const Step& s) const {
    using T = hn::TFromD<D>;
    // A table's word is as wide as a Real.
    gather(s, reinterpret_cast<const T*>(tables_ + *place<Int>(s.b)), sizeof(T) < sizeof(Real) ? 2 : 1);
  }

  HWY_NOINLINE void fetch_texels(const Step& s) const {
    gather(s, texels_at(textures_, *place<std::uint32_t>(s.b)), 1);
  }

  HWY_NOINLINE void fetch_cells(const Step& s) const {
    const Sheets sheets = *lanes_.sheets;
    const float* const plane = sheets.cells + s.number * sheets.size;
    const std::ptrdiff_t own = sheets.first + static_cast<std::ptrdiff_t>(lanes_.begin) * sheets.step;
    const Reader<DI> across = integers(s.a), down = integers(s.b);
    Real* HWY_RESTRICT const out = place<Real>(s.result);
    const auto count = static_cast<std::ptrdiff_t>(count_);
    if (across.varies() || down.varies()) {
      for (std::ptrdiff_t i = 0; i < count; ++i) {
        const std::ptrdiff_t at =
            own + i * sheets.step + across.at[i & across.index_mask] + down.at[i & down.index_mask] * sheets.pitch;
        out[i] = plane[std::min<std::size_t>(at, sheets.size - 1)];
      }
      return;
    }
    const float* const first = plane + own + *across.at + *down.at * sheets.pitch;
    if (sheets.step == 1) return void(std::copy_n(first, count, out));
    for (std::ptrdiff_t i = 0; i < count; ++i) out[i] = first[i * sheets.step];
  }

  bool any(Operand mask) const {
    I found = hn::Zero(DI());
    const Reader<DI> lanes = integers(mask);
    for (std::size_t i = 0; i < count_; i += hn::Lanes(DI())) found = hn::Or(found, lanes[i]);
    return !hn::AllFalse(DI(), hn::MaskFromVec(found));
  }

  /// A block's register holds its mask, and after the lanes the trips that a loop has left.
  bool jumps(const Step& s) const {
    const auto both = [](I a, I b) { return hn::And(a, b); };
    const auto same = [](I a) { return a; };
    if (s.op == Op::when) {
      if (!any(s.a)) return true;
      s.masked ? map(s.result, both, integers(s.a), integers(s.mask)) : map(s.result, same, integers(s.a));
      return s.masked && !any(s.result);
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
  void* const* const banks_;
  const Real* const tables_;
  const expr::Texture* const textures_;
  const std::size_t count_;
};

HWY_FLATTEN void run_single(const Executable<float>& executable, const Lanes& lanes, void* const* banks,
                            const float* tables, const expr::Texture* textures) {
  Chunk<float>(executable, lanes, banks, tables, textures).run();
}

HWY_FLATTEN void run_double(const Executable<double>& executable, const Lanes& lanes, void* const* banks,
                            const double* tables, const expr::Texture* textures) {
  Chunk<double>(executable, lanes, banks, tables, textures).run();
}

const char* target_name() {
  if (HWY_ARCH_ARM_A64 && HWY_TARGET != HWY_EMU128 && HWY_TARGET != HWY_SCALAR) return "NEON";
  return HWY_TARGET == HWY_AVX3 ? "AVX-512" : hwy::TargetName(HWY_TARGET);
}

}  // namespace flambeau::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace flambeau::cpu {

HWY_EXPORT(run_single);
HWY_EXPORT(run_double);
HWY_EXPORT(target_name);

template <class Real>
void Machine<Real>::run(const Executable<Real>& executable, const Lanes& lanes) {
  if (executable.scratch > scratch_) {
    registers_ = hwy::AllocateAligned<Real>(executable.scratch);
    if (!registers_) throw std::bad_alloc();
    scratch_ = executable.scratch;
  }
  if (executable.native != nullptr)
    return executable.native(lanes.arrays, lanes.begin * sizeof(Real), lanes.end * sizeof(Real), registers_.get());
  using Operand = typename Executable<Real>::Operand;
  if (banks_.size() < Operand::first_array + executable.arrays.size())
    banks_.resize(Operand::first_array + executable.arrays.size());
  banks_[Operand::constants] = executable.constants.get();
  banks_[Operand::registers] = registers_.get();
  Lanes chunk = lanes;
  for (; chunk.begin < lanes.end; chunk.begin = chunk.end) {
    chunk.end = std::min(chunk.begin + chunk_lanes, lanes.end);
    void** bank = banks_.data() + Operand::first_array;
    for (const auto& [slot, lane_bytes] : executable.arrays)
      *bank++ = static_cast<std::byte*>(lanes.arrays[slot]) + chunk.begin * lane_bytes;
    if constexpr (std::is_same_v<Real, float>) {
      HWY_DYNAMIC_DISPATCH(run_single)(executable, chunk, banks_.data(), tables_, textures_);
    } else {
      HWY_DYNAMIC_DISPATCH(run_double)(executable, chunk, banks_.data(), tables_, textures_);
    }
  }
}

template class Machine<float>;
template class Machine<double>;

const char* instruction_set() { return HWY_DYNAMIC_DISPATCH(target_name)(); }

}  // namespace flambeau::cpu
#endif
