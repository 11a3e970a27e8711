// What printed routines call, for the type `Real`. The single-precision functions are a few instructions each and
// good to about 1e-6; the library's would take ten times as long to compile.

#define INFINITY __int_as_float(0x7f800000)
#define NAN __int_as_float(0x7fffffff)

namespace flambeau::cuda {

union Word {
  Real real;
  int integer;
};

/// A program's constants and tables. The first are also among the kernel's parameters, and some are in shared memory.
struct Words {
  const Word *fast, *staged, *all;
};

GPUKIT_DEVICE Word read_only(const Word* word) { return {__ldg(&word->real)}; }

struct Stream {
  unsigned first, second;
};

constexpr double pi = 3.14159265358979323846;
constexpr bool is_single = sizeof(Real) == sizeof(float);

/// xoroshiro64*, by Blackman and Vigna.
GPUKIT_DEVICE int draw_bits(Stream& stream) {
  const unsigned first = stream.first, mixed = first ^ stream.second;
  stream = {__funnelshift_l(first, first, 26) ^ mixed ^ (mixed << 9), __funnelshift_l(mixed, mixed, 13)};
  return static_cast<int>(first * 0x9E3779BBU);
}

GPUKIT_DEVICE Real op_to_unit(int bits) {
  if constexpr (is_single) return static_cast<float>(static_cast<unsigned>(bits) >> 8) * 0x1p-24F;
  return static_cast<unsigned>(bits) * 0x1p-32;
}

GPUKIT_DEVICE int op_to_integer(Real a) { return static_cast<int>(a); }
GPUKIT_DEVICE Real op_multiply_add(Real a, Real b, Real c) { return fma(a, b, c); }
GPUKIT_DEVICE Real op_min(Real a, Real b) { return fmin(a, b); }
GPUKIT_DEVICE Real op_max(Real a, Real b) { return fmax(a, b); }
GPUKIT_DEVICE Real op_abs(Real a) { return fabs(a); }
GPUKIT_DEVICE Real op_floor(Real a) { return floor(a); }
GPUKIT_DEVICE Real op_trunc(Real a) { return trunc(a); }
GPUKIT_DEVICE Real op_sqrt(Real a) { return sqrt(a); }

/// The hardware's sine is only good within a turn or so.
GPUKIT_DEVICE float within_a_turn(float angle) {
  constexpr float rounder = 0x1.8p23F, turn = static_cast<float>(2 * pi), rest = static_cast<float>(2 * pi - turn);
  const float turns = __fadd_rn(fmaf(angle, static_cast<float>(0.5 / pi), rounder), -rounder);
  return fmaf(turns, -rest, fmaf(turns, -turn, angle));
}

/// The hardware's error is absolute, which near zero is not enough for a sine that is then divided by.
GPUKIT_DEVICE float op_sin(float angle) {
  const float a = within_a_turn(angle);
  return fabsf(a) < 0.1F ? fmaf(a * a, a * (-1.0F / 6), a) : __sinf(a);
}
GPUKIT_DEVICE float op_cos(float angle) { return __cosf(within_a_turn(angle)); }
GPUKIT_DEVICE float op_divide(float a, float b) { return __fdividef(a, b); }
GPUKIT_DEVICE float op_exp(float a) { return __expf(a); }
GPUKIT_DEVICE float op_log(float a) { return __logf(a); }

/// The polynomial is Abramowitz and Stegun's 4.4.49.
GPUKIT_DEVICE float op_atan2(float y, float x) {
  const bool steep = fabsf(y) > fabsf(x);
  const float larger = fabsf(steep ? y : x), smaller = fabsf(steep ? x : y);
  const float slope = larger == 0 ? smaller : __fdividef(smaller, larger), square = slope * slope;
  constexpr float coefficients[] = {-0.0161657367F, 0.0429096138F, -0.0752896400F, 0.1065626393F,
                                    -0.1420889944F, 0.1999355085F, -0.3333314528F, 1};
  float sum = 0.0028662257F;
#pragma unroll
  for (const float coefficient : coefficients) sum = fmaf(sum, square, coefficient);
  const float in_quadrant = steep ? fmaf(-sum, slope, static_cast<float>(pi / 2)) : sum * slope;
  return copysignf(__float_as_int(x) < 0 ? static_cast<float>(pi) - in_quadrant : in_quadrant, y);
}

// In half-turns the library needs no long path for large angles. One copy of each keeps compiling short.
__device__ __noinline__ inline double op_sin(double angle) { return sinpi(angle * (1 / pi)); }
__device__ __noinline__ inline double op_cos(double angle) { return cospi(angle * (1 / pi)); }
__device__ __noinline__ inline double op_exp(double a) { return exp(a); }
__device__ __noinline__ inline double op_log(double a) { return log(a); }
__device__ __noinline__ inline double op_atan2(double y, double x) { return atan2(y, x); }
GPUKIT_DEVICE double op_divide(double a, double b) { return a / b; }

GPUKIT_DEVICE Real op_pow(Real base, Real exponent) {
  Real power = op_exp(exponent * op_log(fabs(base)));
  if (base < 0) {
    const Real half = exponent * Real(0.5);
    power = trunc(exponent) != exponent ? Real(NAN) : trunc(half) == half ? power : -power;
  }
  return exponent == 0 || base == 1 ? 1 : power;
}

}  // namespace flambeau::cuda
