// What ../../kernels/common.h lists, and what the headers shared with C++ need, in OpenCL C. TRUSTS_NATIVE and
// TAKES_PTX are printed before it too.

#if IS_DOUBLE
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif
// The graph has fused what is to be fused. Leaving that to the compiler would let the plan change the picture.
#pragma OPENCL FP_CONTRACT OFF

#define GPUKIT_DEVICE static inline __attribute__((always_inline))
#define OUT_OF_LINE static __attribute__((noinline))
#define KERNEL __kernel
#define KERNEL_OF(threads) __kernel __attribute__((reqd_work_group_size(threads, 1, 1)))
#define FULL_KERNEL_OF KERNEL_OF
#define IN_GLOBAL __global
#define IN_LOCAL __local
#define IN_CONSTANT __constant
#define RESTRICT restrict
#define asm __asm__
#define COEFFICIENTS static __constant
#define BLOCK_LOCAL __local
#define BLOCK_MEMORY(Type, name) \
  __local Type block_memory;     \
  __local Type* const name = &block_memory
#define FAST_WORDS_PARAMETER __constant Word* fast_words
#define FAST_WORDS fast_words
#define FLAMBEAU_FUNCTION GPUKIT_DEVICE
#define FLAMBEAU_CONSTANT static __constant
#define alignas(bytes) __attribute__((aligned(bytes)))

typedef long Int64;
typedef ulong Uint64;

#define thread_index() ((uint)get_local_id(0))
#define block_index() ((uint)get_group_id(0))
#define thread_column() ((uint)get_global_id(0))
#define thread_row() ((uint)get_global_id(1))
#define sync_block() barrier(CLK_LOCAL_MEM_FENCE)

GPUKIT_DEVICE void carry_into(__global Uint64* total) { atomic_inc((__global uint*)total + 1); }

/// Needs no 64-bit atomics: whoever makes the lower half wrap carries into the upper.
GPUKIT_DEVICE void add_to_total(__global Uint64* total, Uint64 amount) {
  const uint lower = (uint)amount, upper = (uint)(amount >> 32);
  if (lower != 0 && atomic_add((__global uint*)total, lower) > ~lower) carry_into(total);
  if (upper != 0) atomic_add((__global uint*)total + 1, upper);
}

#if KEEPS_NEAREST
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable

GPUKIT_DEVICE void raise_to(__global Uint64* greatest, Uint64 value) {
  for (Uint64 known = *greatest; known < value;) {
    const Uint64 found = atom_cmpxchg(greatest, known, value);
    known = found == known ? value : found;
  }
}
#endif

typedef __global const uint* Texels;
#define load_texel(texels, index) (texels)[index]

#define load_word(word) (*(word))
#define store_once(place, value) (*(place) = (value))
#define to_integer convert_int_sat
#define count_bits popcount
GPUKIT_DEVICE uint rotate_left(uint bits, uint places) { return rotate(bits, places); }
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
