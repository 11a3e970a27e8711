// What printed routines call, for the type `Real`. The single-precision functions are a few instructions each
// and good to about 1e-6; the library's would take ten times as long to compile.

typedef struct Stream {
  unsigned first, second;
} Stream;

/// xoroshiro64*, by Blackman and Vigna.
GPUKIT_DEVICE int draw_bits(Stream* stream) {
  const unsigned first = stream->first, mixed = first ^ stream->second;
  stream->first = rotate_left(first, 26) ^ mixed ^ (mixed << 9);
  stream->second = rotate_left(mixed, 13);
  return (int)(first * 0x9E3779BBU);
}

GPUKIT_DEVICE int op_to_integer(Real a) { return to_integer(a); }
GPUKIT_DEVICE Real op_multiply_add(Real a, Real b, Real c) { return fma(a, b, c); }
GPUKIT_DEVICE Real op_min(Real a, Real b) { return fmin(a, b); }
GPUKIT_DEVICE Real op_max(Real a, Real b) { return fmax(a, b); }
GPUKIT_DEVICE Real op_abs(Real a) { return fabs(a); }
GPUKIT_DEVICE Real op_floor(Real a) { return floor(a); }
GPUKIT_DEVICE Real op_trunc(Real a) { return trunc(a); }

#if IS_DOUBLE

GPUKIT_DEVICE double op_to_unit(int bits) { return (unsigned)bits * 0x1p-32; }
GPUKIT_DEVICE double op_sqrt(double a) { return sqrt(a); }
GPUKIT_DEVICE double op_divide(double a, double b) { return a / b; }

// One copy of each keeps compiling short.
OUT_OF_LINE double op_exp(double a) { return exp(a); }
OUT_OF_LINE double op_log(double a) { return log(a); }

#define HALF_TURN 3.141592653589793
#define HALF_TURN_REST 1.2246467991473532e-16
/// Adding it leaves a whole number.
#define ROUNDER 0x1.8p52

/// Chebyshev fits of (f(x) / x - 1) / x², in x² and from the highest power down: within 90° and within 22.5°.
COEFFICIENTS double sine_fit[] = {2.731365867494017e-15,  -7.643963965925357e-13, 1.6058977114074673e-10,
                                  -2.505210761393476e-08, 2.7557319219139183e-06, -0.00019841269841254885,
                                  0.008333333333333316,   -0.16666666666666666};
COEFFICIENTS double arctangent_fit[] = {
    0.022734660289432315, -0.04482174587127949, 0.057359799104905136, -0.06649556219483789, 0.0769104971487617,
    -0.09090852255728335, 0.11111109627206857,  -0.1428571426595293,  0.1999999999989756,   -0.3333333333333324};

GPUKIT_DEVICE double odd_polynomial(double x, IN_CONSTANT const double* fit, int terms) {
  const double square = x * x;
  double sum = fit[0];
#pragma unroll
  for (int i = 1; i < terms; ++i) sum = fma(sum, square, fit[i]);
  return fma(sum * square, x, x);
}

GPUKIT_DEVICE double negated_if_odd(double a, double rounded) { return as_double(as_long(a) ^ as_long(rounded) << 63); }

/// The sine of `angle` less so many half turns, whose sign is the lowest bit of `rounded`. Pi has two parts, since an
/// exact zero would trap orbits on an axis.
GPUKIT_DEVICE double sine_after(double angle, double half_turns, double rounded) {
  const double rest = fma(half_turns, -HALF_TURN_REST, fma(half_turns, -HALF_TURN, angle));
  const double sine = odd_polynomial(negated_if_odd(rest, rounded), sine_fit, 8);
  // By rounding, or for an angle too large to have a fraction of a turn.
  return fabs(sine) > 1 ? copysign(1.0, sine) : sine;
}

GPUKIT_DEVICE double op_sin(double angle) {
  const double rounded = fma(angle, 1 / HALF_TURN, ROUNDER);
  return sine_after(angle, rounded - ROUNDER, rounded);
}

GPUKIT_DEVICE double op_cos(double angle) {
  const double rounded = fma(angle, 1 / HALF_TURN, 0.5) + ROUNDER;
  return sine_after(angle, rounded - ROUNDER - 0.5, rounded);
}

GPUKIT_DEVICE double op_atan2(double y, double x) {
  const bool steep = fabs(y) > fabs(x);
  const double larger = fabs(steep ? y : x), smaller = fabs(steep ? x : y);
  // Near the diagonal, the angle is measured from that.
  const bool turned = smaller > 0.41421356 * larger;
  const double rise = turned ? smaller - larger : smaller, run = turned ? smaller + larger : larger;
  const double in_octant =
      odd_polynomial(larger == 0 ? smaller : rise / run, arctangent_fit, 10) + (turned ? HALF_TURN / 4 : 0);
  const double in_quadrant = steep ? HALF_TURN / 2 - in_octant : in_octant;
  return copysign(copysign(1.0, x) < 0 ? HALF_TURN - in_quadrant : in_quadrant, y);
}

#else

#define HALF_TURN 3.14159265F

GPUKIT_DEVICE float op_to_unit(int bits) { return (float)((unsigned)bits >> 8) * 0x1p-24F; }
GPUKIT_DEVICE float op_sqrt(float a) { return quick_sqrt(a); }
GPUKIT_DEVICE float op_divide(float a, float b) { return quick_divide(a, b); }

/// The hardware's sine is only good within a turn or so. `excess` is how much a turn grew by becoming a float.
GPUKIT_DEVICE float within_a_turn(float angle) {
  const float rounder = 0x1.8p23F, turns_per_radian = 0.159154943F, excess = 1.74845560e-7F;
  const float turns = fma(angle, turns_per_radian, rounder) - rounder;
  return fma(turns, excess, fma(turns, -2 * HALF_TURN, angle));
}

/// The hardware's error is absolute, which near zero is not enough for a sine that is then divided by.
GPUKIT_DEVICE float op_sin(float angle) {
  const float a = within_a_turn(angle);
  return fabs(a) < 0.1F ? fma(a * a, a * (-1.0F / 6), a) : quick_sin(a);
}
GPUKIT_DEVICE float op_cos(float angle) { return quick_cos(within_a_turn(angle)); }
GPUKIT_DEVICE float op_exp(float a) { return quick_exp(a); }
GPUKIT_DEVICE float op_log(float a) { return quick_log(a); }

/// The polynomial is Abramowitz and Stegun's 4.4.49.
GPUKIT_DEVICE float op_atan2(float y, float x) {
  const bool steep = fabs(y) > fabs(x);
  const float larger = fabs(steep ? y : x), smaller = fabs(steep ? x : y);
  const float slope = larger == 0 ? smaller : quick_divide(smaller, larger), square = slope * slope;
  const float coefficients[] = {-0.0161657367F, 0.0429096138F, -0.0752896400F, 0.1065626393F,
                                -0.1420889944F, 0.1999355085F, -0.3333314528F, 1};
  float sum = 0.0028662257F;
#pragma unroll
  for (int i = 0; i < 8; ++i) sum = fma(sum, square, coefficients[i]);
  const float in_quadrant = steep ? fma(-sum, slope, HALF_TURN / 2) : sum * slope;
  return copysign(is_negative(x) ? HALF_TURN - in_quadrant : in_quadrant, y);
}

#endif

GPUKIT_DEVICE Real op_pow(Real base, Real exponent) {
  Real power = op_exp(exponent * op_log(fabs(base)));
  if (base < 0) {
    const Real halved = exponent * (Real)0.5F;
    power = trunc(exponent) != exponent ? (Real)NAN : trunc(halved) == halved ? power : -power;
  }
  return exponent == 0 || base == 1 ? 1 : power;
}
