// What ../../kernels/common.h lists, in CUDA.

#include <gpukit/config.hpp>

#define TAKES_PTX 1
#define INFINITY __int_as_float(0x7f800000)
#define NAN __int_as_float(0x7fffffff)
#define OUT_OF_LINE __device__ __noinline__ inline
#define KERNEL extern "C" __global__
#define KERNEL_OF(threads) KERNEL __launch_bounds__(threads)
#define FULL_KERNEL_OF(threads) KERNEL __launch_bounds__(threads, 1024 / threads)
#define IN_GLOBAL
#define IN_LOCAL
#define IN_CONSTANT
#define RESTRICT __restrict__
#define COEFFICIENTS __constant__
#define BLOCK_LOCAL __shared__
#define BLOCK_MEMORY(Type, name)               \
  static_assert(sizeof(Type) <= SHARED_BYTES); \
  extern __shared__ uint4 block_memory[];      \
  Type* const name = reinterpret_cast<Type*>(block_memory)
#define FAST_WORDS_PARAMETER const __grid_constant__ FastWords fast_words
#define FAST_WORDS reinterpret_cast<const Word*>(fast_words.bytes)

namespace flambeau::film {}
namespace flambeau::gpu {}
using namespace flambeau::film;
using namespace flambeau::gpu;

GPUKIT_DEVICE unsigned thread_index() { return threadIdx.x; }
GPUKIT_DEVICE unsigned block_index() { return blockIdx.x; }
GPUKIT_DEVICE unsigned thread_column() { return blockIdx.x * blockDim.x + threadIdx.x; }
GPUKIT_DEVICE unsigned thread_row() { return blockIdx.y * blockDim.y + threadIdx.y; }
GPUKIT_DEVICE void sync_block() { __syncthreads(); }

GPUKIT_DEVICE unsigned atomic_add(unsigned* sum, unsigned amount) { return atomicAdd(sum, amount); }
/// The limit keeps the compiler from gathering a warp's increments, which costs more than it saves if they are rare.
GPUKIT_DEVICE unsigned atomic_inc(unsigned* count) { return atomicInc(count, 1U << 30); }
/// Adds 2^32.
GPUKIT_DEVICE void carry_into(unsigned long long* total) { atomicAdd(total, 1ULL << 32); }
GPUKIT_DEVICE void add_to_total(unsigned long long* total, unsigned long long amount) {
  if (amount != 0) atomicAdd(total, amount);
}
GPUKIT_DEVICE void raise_to(unsigned long long* greatest, unsigned long long value) { atomicMax(greatest, value); }

/// The handle of a gpukit::Texture.
using Texels = unsigned long long;
GPUKIT_DEVICE unsigned load_texel(Texels texels, unsigned index) {
  return tex1Dfetch<unsigned>(texels, static_cast<int>(index));
}

template <class Word>
GPUKIT_DEVICE Word load_word(const Word* word) {
  return {__ldg(&word->real)};
}
#define as_double __longlong_as_double
#define as_long __double_as_longlong
#define to_integer static_cast<int>
#define store_once __stcs
GPUKIT_DEVICE unsigned count_bits(unsigned bits) { return __popc(bits); }
GPUKIT_DEVICE unsigned rotate_left(unsigned bits, unsigned places) { return __funnelshift_l(bits, bits, places); }
GPUKIT_DEVICE bool is_negative(float a) { return __float_as_int(a) < 0; }

GPUKIT_DEVICE float quick_sqrt(float a) { return sqrtf(a); }
GPUKIT_DEVICE float quick_divide(float a, float b) { return __fdividef(a, b); }
GPUKIT_DEVICE float quick_sin(float a) { return __sinf(a); }
GPUKIT_DEVICE float quick_cos(float a) { return __cosf(a); }
GPUKIT_DEVICE float quick_exp(float a) { return __expf(a); }
GPUKIT_DEVICE float quick_log(float a) { return __logf(a); }
