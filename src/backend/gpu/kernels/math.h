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

// One copy of each keeps compiling short. sinpi would be shorter still, but its exact zeros trap orbits on an axis.
OUT_OF_LINE double op_sin(double angle) { return sin(angle); }
OUT_OF_LINE double op_cos(double angle) { return cos(angle); }
OUT_OF_LINE double op_exp(double a) { return exp(a); }
OUT_OF_LINE double op_log(double a) { return log(a); }
OUT_OF_LINE double op_atan2(double y, double x) { return atan2(y, x); }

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
