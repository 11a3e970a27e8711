// What `Elementary` is written in, as Highway's operations. Included once for each instruction set.

#if defined(FLAMBEAU_VECTOR_MATH_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLAMBEAU_VECTOR_MATH_INL
#undef FLAMBEAU_VECTOR_MATH_INL
#else
#define FLAMBEAU_VECTOR_MATH_INL
#endif

#include <cstdint>

#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace flambeau::cpu::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <class Number>
struct VectorMath {
  using Real = Number;
  using D = hn::ScalableTag<Real>;
  using Value = hn::Vec<D>;
  using V = Value;
  using Mask = hn::Mask<D>;

  /// The polynomials are for single precision with fused multiply-adds.
  static constexpr bool has_library = sizeof(Real) == 8 || !HWY_NATIVE_FMA;
  static HWY_INLINE V sin(V a) { return hn::Sin(D(), a); }
  static HWY_INLINE V cos(V a) { return hn::Cos(D(), a); }
  static HWY_INLINE V exp(V a) { return hn::Exp(D(), a); }
  static HWY_INLINE V log(V a) { return hn::Log(D(), a); }
  static HWY_INLINE V atan(V a) { return hn::Atan(D(), a); }

  static HWY_INLINE V all(Real value) { return hn::Set(D(), value); }
  static HWY_INLINE V add(V a, V b) { return hn::Add(a, b); }
  static HWY_INLINE V subtract(V a, V b) { return hn::Sub(a, b); }
  static HWY_INLINE V multiply(V a, V b) { return hn::Mul(a, b); }
  static HWY_INLINE V divide(V a, V b) { return hn::Div(a, b); }
  static HWY_INLINE V multiply_add(V a, V b, V c) { return hn::MulAdd(a, b, c); }
  static HWY_INLINE V negative_multiply_add(V a, V b, V c) { return hn::NegMulAdd(a, b, c); }
  static HWY_INLINE V negate(V a) { return hn::Neg(a); }
  static HWY_INLINE V abs(V a) { return hn::Abs(a); }
  static HWY_INLINE V round(V a) { return hn::Round(a); }
  static HWY_INLINE V trunc(V a) { return hn::Trunc(a); }
  /// Both keep a NaN.
  static HWY_INLINE V at_most(V a, V limit) { return select(less(limit, a), limit, a); }
  static HWY_INLINE V at_least(V a, V limit) { return select(less(a, limit), limit, a); }

  static HWY_INLINE Mask less(V a, V b) { return hn::Lt(a, b); }
  static HWY_INLINE Mask less_equal(V a, V b) { return hn::Le(a, b); }
  static HWY_INLINE Mask equal(V a, V b) { return hn::Eq(a, b); }
  static HWY_INLINE Mask is_nan(V a) { return hn::Not(hn::Eq(a, a)); }
  static HWY_INLINE Mask has_sign(V a) { return less_bits(a, all(0)); }
  static HWY_INLINE Mask both(Mask a, Mask b) { return hn::And(a, b); }
  static HWY_INLINE Mask either(Mask a, Mask b) { return hn::Or(a, b); }
  static HWY_INLINE V select(Mask condition, V a, V b) { return hn::IfThenElse(condition, a, b); }
  /// A `select` whose first choice is worked out only if some lane takes it.
  template <class Make>
  static HWY_INLINE V rarely(Mask condition, V usual, Make unusual) {
    return HWY_LIKELY(hn::AllFalse(D(), condition)) ? usual : select(condition, unusual(), usual);
  }

  // On a value's bits, as a signed integer.
  using Bits = hn::RebindToSigned<D>;
  static HWY_INLINE hn::Vec<Bits> open(V a) { return hn::BitCast(Bits(), a); }
  static HWY_INLINE V close(hn::Vec<Bits> a) { return hn::BitCast(D(), a); }
  static HWY_INLINE V bits(std::int32_t value) { return close(hn::Set(Bits(), value)); }
  static HWY_INLINE V bit_xor(V a, V b) { return hn::Xor(a, b); }
  static HWY_INLINE V add_bits(V a, V b) { return close(hn::Add(open(a), open(b))); }
  static HWY_INLINE V subtract_bits(V a, V b) { return close(hn::Sub(open(a), open(b))); }
  static HWY_INLINE V shift_left(V a, int count) { return close(hn::ShiftLeftSame(open(a), count)); }
  static HWY_INLINE V shift_right(V a, int count) { return close(hn::ShiftRightSame(open(a), count)); }
  static HWY_INLINE Mask less_bits(V a, V b) { return hn::RebindMask(D(), hn::Lt(open(a), open(b))); }
  static HWY_INLINE V to_real(V a) { return hn::ConvertTo(D(), open(a)); }
};

}  // namespace flambeau::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
