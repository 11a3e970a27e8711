// Sine, logarithm and their kind for every argument, since flames reach poles, infinities and huge angles. They are
// written over a set of vector operations, so the interpreter runs what native code is compiled from. No product is
// added except by `multiply_add`, which leaves a compiler nothing to fuse. Included once for each instruction set.

#if defined(FLAMBEAU_ELEMENTARY_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLAMBEAU_ELEMENTARY_INL
#undef FLAMBEAU_ELEMENTARY_INL
#else
#define FLAMBEAU_ELEMENTARY_INL
#endif

#include <bit>
#include <cstdint>
#include <limits>
#include <numbers>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace flambeau::cpu::HWY_NAMESPACE {

/// `Operations` are as in vector_math-inl.hpp. If they have a library, its functions replace the polynomials.
template <class Operations>
class Elementary {
 public:
  using V = typename Operations::Value;

  HWY_INLINE explicit Elementary(Operations& operations) : m_(operations) {}

  /// Takes whole turns off an angle that is beyond the range of `sine`.
  HWY_INLINE V reduced(V x) const {
    const auto is_far = m_.less(all(30000), m_.abs(x));
    return m_.rarely(is_far, x, [&] {
      constexpr auto turn = static_cast<Real>(2 * pi);
      constexpr double turn_rest = (2 * pi - turn) + 2.4492935982947064e-16;
      const V turns = m_.round(m_.multiply(x, all(0.5 / pi)));
      const V rest = less_multiple(less_multiple(x, turns, turn), turns, turn_rest);
      return m_.select(m_.less(all(30000), m_.abs(rest)), all(0), rest);
    });
  }

  /// Of a reduced angle, plus pi / 2 if `is_cosine`. Less some half turns, it is within the polynomial's range.
  HWY_INLINE V sine(V x, bool is_cosine) const {
    if constexpr (Operations::has_library) {
      return is_cosine ? m_.cos(x) : m_.sin(x);
    } else {
      constexpr double head = static_cast<float>(pi);
      const V shifted = is_cosine ? m_.add(m_.multiply_add(x, all(1 / pi), all(0.5)), all(rounder))
                                  : m_.multiply_add(x, all(1 / pi), all(rounder));
      const V whole = m_.subtract(shifted, all(rounder));
      const V half_turns = is_cosine ? m_.subtract(whole, all(0.5)) : whole;
      const V rest = less_multiple(less_multiple(x, half_turns, head), half_turns, pi - head);
      return odd_polynomial(m_.bit_xor(rest, m_.shift_left(shifted, 31)), 2.607535463e-06, -1.981048792e-04,
                            8.333079646e-03, -1.666666012e-01, 1.0);
    }
  }

  HWY_INLINE V exp(V x) const {
    if constexpr (Operations::has_library) {
      const V highest = all(sizeof(Real) == 4 ? 88.7 : 709.7), beyond = m_.multiply(x, all(Limits::infinity()));
      return m_.select(m_.less_equal(x, highest), m_.exp(m_.at_least(m_.at_most(x, highest), all(-1100))), beyond);
    } else {
      // 2^(n - 1) times 2 e^rest. At the two bounds, the bits of the first are those of 0 and of infinity.
      constexpr double biased = rounder + 126, head = static_cast<float>(ln2);
      const V bounded = m_.at_least(m_.at_most(x, all(89.4)), all(-87.3));
      const V shifted = m_.multiply_add(bounded, all(1 / ln2), all(biased)), n = m_.subtract(shifted, all(biased));
      const V rest = less_multiple(less_multiple(bounded, n, head), n, ln2 - head);
      return m_.multiply(polynomial(rest, 2.763070648e-03, 1.673680566e-02, 8.333671286e-02, 3.333304642e-01,
                                    9.999998725e-01, 2.0, 2.0),
                         m_.shift_left(shifted, 23));
    }
  }

  /// A denormal number may count as 0.
  HWY_INLINE V log(V x) const {
    const auto unusual = [&] {
      const V not_negative = m_.select(m_.less(x, all(Limits::min())), all(-Limits::infinity()), x);
      return m_.select(m_.less(x, all(0)), all(Limits::quiet_NaN()), not_negative);
    };
    if constexpr (Operations::has_library) {
      return m_.select(m_.both(m_.less(all(0), x), m_.less_equal(x, all(Limits::max()))), m_.log(x), unusual());
    } else {
      // x is 2^n (1 + f), with 1 + f between the roots of a half and of two.
      constexpr auto root_half = std::bit_cast<std::int32_t>(std::numbers::sqrt2_v<float> / 2);
      const V n = m_.shift_right(m_.add_bits(x, m_.bits(-root_half)), 23);
      const V f = m_.subtract(m_.subtract_bits(x, m_.shift_left(n, 23)), all(1));
      const V near_one =
          m_.multiply_add(m_.multiply(f, f),
                          polynomial(f, 8.713953818e-02, -1.427667141e-01, 1.491161720e-01, -1.657398987e-01,
                                     1.996293133e-01, -2.500164886e-01, 3.333392932e-01, -4.999999235e-01),
                          f);
      // One more in the exponent takes infinities and NaNs round to the least integers.
      const auto is_unusual = m_.less_bits(m_.add_bits(x, m_.bits(1 << 23)), m_.bits(2 << 23));
      return m_.rarely(is_unusual, m_.multiply_add(m_.to_real(n), all(ln2), near_one), unusual);
    }
  }

  HWY_INLINE V pow(V x, V y) const {
    const V exponent = m_.multiply(y, log(m_.abs(x))), size = exp(exponent);
    const auto is_negative = m_.less(x, all(0));
    return m_.rarely(m_.either(is_negative, m_.is_nan(exponent)), size, [&] {
      const V half = m_.multiply(y, all(0.5));
      const V with_sign = m_.select(m_.equal(m_.trunc(half), half), size, m_.negate(size));
      const V of_negative = m_.select(m_.equal(m_.trunc(y), y), with_sign, all(Limits::quiet_NaN()));
      return m_.select(m_.either(m_.equal(y, all(0)), m_.equal(x, all(1))), all(1),
                       m_.select(is_negative, of_negative, size));
    });
  }

  HWY_INLINE V atan2(V y, V x) const {
    const V across = m_.abs(x), up = m_.abs(y);
    const auto is_steep = m_.less(across, up);
    const V larger = m_.select(is_steep, up, across), smaller = m_.select(is_steep, across, up);
    const V in_octant = atan_within_octant(m_.divide(smaller, m_.at_least(larger, all(Limits::min()))));
    const V in_quadrant = m_.select(is_steep, m_.subtract(all(pi / 2), in_octant), in_octant);
    const V size = m_.select(m_.has_sign(x), m_.subtract(all(pi), in_quadrant), in_quadrant);
    return m_.bit_xor(size, m_.bit_xor(y, up));
  }

 private:
  using Real = typename Operations::Real;
  using Limits = std::numeric_limits<Real>;
  static constexpr double pi = std::numbers::pi, ln2 = std::numbers::ln2;
  /// Added to a float, it leaves the nearest whole number in the low bits.
  static constexpr double rounder = 0x1.8p23;

  HWY_INLINE V all(double value) const { return m_.all(static_cast<Real>(value)); }
  HWY_INLINE V less_multiple(V x, V count, double unit) const { return m_.negative_multiply_add(count, all(unit), x); }

  /// The coefficients go from the highest down.
  template <class... Rest>
  HWY_INLINE V polynomial(V x, double highest, Rest... rest) const {
    V sum = all(highest);
    ((sum = m_.multiply_add(sum, x, all(rest))), ...);
    return sum;
  }
  template <class... Coefficients>
  HWY_INLINE V odd_polynomial(V x, Coefficients... coefficients) const {
    return m_.multiply(polynomial(m_.multiply(x, x), coefficients...), x);
  }

  /// Abramowitz and Stegun's 4.4.49.
  HWY_INLINE V atan_within_octant(V slope) const {
    if constexpr (Operations::has_library) {
      return m_.atan(slope);
    } else {
      const V square = m_.multiply(slope, slope);
      const V tail = polynomial(square, 0.0028662257, -0.0161657367, 0.0429096138, -0.0752896400, 0.1065626393,
                                -0.1420889944, 0.1999355085, -0.3333314528);
      return m_.multiply_add(m_.multiply(slope, square), tail, slope);
    }
  }

  Operations& m_;
};

}  // namespace flambeau::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
