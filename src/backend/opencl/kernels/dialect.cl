// What the files shared with C++ and CUDA, and the printed routines, need from OpenCL C. Printed before this file:
// `Real`, `Word`, IS_DOUBLE and TRUSTS_NATIVE.

// The graph has fused what is to be fused. Leaving that to the compiler would let the plan change the picture.
#pragma OPENCL FP_CONTRACT OFF

#define GPUKIT_DEVICE static inline __attribute__((always_inline))
#define OUT_OF_LINE static __attribute__((noinline))
#define IN_GLOBAL __global
#define IN_LOCAL __local
#define FLAMBEAU_FUNCTION GPUKIT_DEVICE
#define FLAMBEAU_CONSTANT static __constant
#define alignas(bytes) __attribute__((aligned(bytes)))
#define KERNEL_OF(threads) __kernel __attribute__((reqd_work_group_size(threads, 1, 1)))

typedef long Int64;
typedef ulong Uint64;

/// A program's constants and tables. The first are also in constant memory, and some are in local memory.
typedef struct Words {
  __constant Word* fast;
  __local const Word* staged;
  __global const Word* all;
} Words;

#define load_word(word) (*(word))

GPUKIT_DEVICE uint rotate_left(uint bits, uint places) { return bits << places | bits >> (32 - places); }
GPUKIT_DEVICE int to_integer(Real a) { return convert_int_sat(a); }
GPUKIT_DEVICE bool is_negative(float a) { return as_int(a) < 0; }

#if TRUSTS_NATIVE
#define quick_divide native_divide
#define quick_sqrt native_sqrt
#define quick_sin native_sin
#define quick_cos native_cos
#define quick_exp native_exp
#define quick_log native_log
#else
GPUKIT_DEVICE float quick_divide(float a, float b) { return a / b; }
GPUKIT_DEVICE float quick_sqrt(float a) { return sqrt(a); }
OUT_OF_LINE float quick_sin(float a) { return sin(a); }
OUT_OF_LINE float quick_cos(float a) { return cos(a); }
OUT_OF_LINE float quick_exp(float a) { return exp(a); }
OUT_OF_LINE float quick_log(float a) { return log(a); }
#endif
