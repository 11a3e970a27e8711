// Highway's functions, extended to every argument: flames reach poles, infinities and huge angles.
// Included once for each instruction set.

#if defined(FLAMBEAU_VECTOR_MATH_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLAMBEAU_VECTOR_MATH_INL
#undef FLAMBEAU_VECTOR_MATH_INL
#else
#define FLAMBEAU_VECTOR_MATH_INL
#endif

#include <limits>
#include <numbers>

#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace flambeau::cpu::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <class Real>
struct VectorMath {
  using D = hn::ScalableTag<Real>;
  using V = hn::Vec<D>;
  using Limits = std::numeric_limits<Real>;
  static constexpr double pi = std::numbers::pi;

  static HWY_INLINE V all(double value) { return hn::Set(D(), static_cast<Real>(value)); }

  /// Takes whole turns off an angle that is beyond the library's range.
  static HWY_INLINE V reduced(V x) {
    const auto in_range = hn::Le(hn::Abs(x), all(30000));
    if (HWY_LIKELY(hn::AllTrue(D(), in_range))) return x;
    constexpr auto turn = static_cast<Real>(2 * pi);
    constexpr double turn_rest = (2 * pi - turn) + 2.4492935982947064e-16;
    const V turns = hn::Round(hn::Mul(x, all(0.5 / pi)));
    const V rest = hn::NegMulAdd(turns, all(turn_rest), hn::NegMulAdd(turns, all(turn), x));
    return hn::IfThenElse(in_range, x, hn::IfThenZeroElse(hn::Gt(hn::Abs(rest), all(30000)), rest));
  }

  /// x times a polynomial in x², whose coefficients are given from the highest down.
  template <class... Rest>
  static HWY_INLINE V odd_polynomial(V x, double highest, Rest... rest) {
    const V square = hn::Mul(x, x);
    V sum = all(highest);
    ((sum = hn::MulAdd(sum, square, all(rest))), ...);
    return hn::Mul(sum, x);
  }

  /// sin(x + pi / 2) if `Cosine`. Less a whole number of half turns, the angle is within the polynomial's range.
  template <bool Cosine>
  static HWY_INLINE V sine(V angle) {
    const V x = reduced(angle);
    if constexpr (sizeof(Real) == 8 || !HWY_NATIVE_FMA) {
      return Cosine ? hn::Cos(D(), x) : hn::Sin(D(), x);
    } else {
      constexpr double rounder = 0x1.8p23, head = static_cast<float>(pi);
      const V shifted = Cosine ? hn::Add(hn::MulAdd(x, all(1 / pi), all(0.5)), all(rounder))
                               : hn::MulAdd(x, all(1 / pi), all(rounder));
      const V whole = hn::Sub(shifted, all(rounder)), half_turns = Cosine ? hn::Sub(whole, all(0.5)) : whole;
      const V rest = hn::NegMulAdd(half_turns, all(pi - head), hn::NegMulAdd(half_turns, all(head), x));
      const V sign = hn::BitCast(D(), hn::ShiftLeft<31>(hn::BitCast(hn::RebindToUnsigned<D>(), shifted)));
      return odd_polynomial(hn::Xor(rest, sign), 2.607535463e-06, -1.981048792e-04, 8.333079646e-03, -1.666666012e-01,
                            1.0);
    }
  }
  static HWY_INLINE V sin(V x) { return sine<false>(x); }
  static HWY_INLINE V cos(V x) { return sine<true>(x); }

  /// In single precision, Abramowitz and Stegun's 4.4.49.
  static HWY_INLINE V atan_within_octant(V slope) {
    if constexpr (sizeof(Real) == 8) return hn::Atan(D(), slope);
    return odd_polynomial(slope, 0.0028662257, -0.0161657367, 0.0429096138, -0.0752896400, 0.1065626393, -0.1420889944,
                          0.1999355085, -0.3333314528, 1.0);
  }

  static HWY_INLINE V exp(V x) {
    const V highest = all(sizeof(Real) == 4 ? 88.7 : 709.7);
    const V beyond = hn::Mul(x, all(Limits::infinity()));
    return hn::IfThenElse(hn::Le(x, highest), hn::Exp(D(), hn::Max(hn::Min(x, highest), all(-1100))), beyond);
  }

  static HWY_INLINE V log(V x) {
    const auto ordinary = hn::And(hn::Gt(x, all(0)), hn::Le(x, all(Limits::max())));
    const V negative_or_same = hn::IfThenElse(hn::Lt(x, all(0)), all(Limits::quiet_NaN()), x);
    const V special = hn::IfThenElse(hn::Eq(x, all(0)), all(-Limits::infinity()), negative_or_same);
    return hn::IfThenElse(ordinary, hn::Log(D(), x), special);
  }

  static HWY_INLINE V pow(V x, V y) {
    V result = exp(hn::Mul(y, log(hn::Abs(x))));
    const auto negative = hn::Lt(x, all(0));
    if (!hn::AllFalse(D(), negative)) {
      const V half = hn::Mul(y, all(0.5));
      const V with_sign = hn::IfThenElse(hn::Eq(hn::Trunc(half), half), result, hn::Neg(result));
      result = hn::IfThenElse(negative, hn::IfThenElse(hn::Eq(hn::Trunc(y), y), with_sign, all(Limits::quiet_NaN())),
                              result);
    }
    return hn::IfThenElse(hn::Or(hn::Eq(y, all(0)), hn::Eq(x, all(1))), all(1), result);
  }

  static HWY_INLINE V atan2(V y, V x) {
    const auto steep = hn::Gt(hn::Abs(y), hn::Abs(x));
    const V larger = hn::Abs(hn::IfThenElse(steep, y, x));
    const V smaller = hn::Abs(hn::IfThenElse(steep, x, y));
    const V slope = hn::IfThenElse(hn::Eq(larger, all(0)), smaller, hn::Div(smaller, larger));
    const V in_octant = atan_within_octant(slope);
    const V in_quadrant = hn::IfThenElse(steep, hn::Sub(all(pi / 2), in_octant), in_octant);
    const auto leftwards = hn::Lt(hn::CopySign(all(1), x), all(0));
    return hn::CopySign(hn::IfThenElse(leftwards, hn::Sub(all(pi), in_quadrant), in_quadrant), y);
  }
};

}  // namespace flambeau::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
