// What gpu/kernels/math.h and the printed routines need from CUDA.

#define INFINITY __int_as_float(0x7f800000)
#define NAN __int_as_float(0x7fffffff)
#define IN_GLOBAL
#define IN_LOCAL
#define OUT_OF_LINE __device__ __noinline__ inline

namespace flambeau::cuda {

/// A program's constants and tables. The first are also among the kernel's parameters, and some are in shared memory.
struct Words {
  const Word *fast, *staged, *all;
};

GPUKIT_DEVICE Word load_word(const Word* word) { return {__ldg(&word->real)}; }

GPUKIT_DEVICE unsigned rotate_left(unsigned bits, unsigned places) { return __funnelshift_l(bits, bits, places); }
GPUKIT_DEVICE int to_integer(Real a) { return static_cast<int>(a); }
GPUKIT_DEVICE bool is_negative(float a) { return __float_as_int(a) < 0; }

GPUKIT_DEVICE float quick_sqrt(float a) { return sqrtf(a); }
GPUKIT_DEVICE float quick_divide(float a, float b) { return __fdividef(a, b); }
GPUKIT_DEVICE float quick_sin(float a) { return __sinf(a); }
GPUKIT_DEVICE float quick_cos(float a) { return __cosf(a); }
GPUKIT_DEVICE float quick_exp(float a) { return __expf(a); }
GPUKIT_DEVICE float quick_log(float a) { return __logf(a); }

}  // namespace flambeau::cuda
