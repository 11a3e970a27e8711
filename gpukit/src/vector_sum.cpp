// Sums and their scans in SIMD registers: 16 bytes wide everywhere, and 32 where the CPU turns out to have AVX2.
#include <cstring>
#include <type_traits>
#include <utility>

#include <gpukit/scan.hpp>

namespace gpukit::detail {
namespace {

/// Integers are added as unsigned, where overflow wraps.
template <class T>
using Lane = typename std::conditional_t<std::is_integral_v<T>, std::make_unsigned<T>, std::type_identity<T>>::type;

// Everything is inlined into a caller that is compiled for the vector's width, so no vector crosses a call.
template <class T, class Indexes>
struct Simd;

template <class T, int... I>
struct Simd<T, std::integer_sequence<int, I...>> {
  static constexpr int lanes = sizeof...(I);
  /// x86 shuffles are cheap only within 16 bytes.
  static constexpr int group = 16 / sizeof(T);
  typedef Lane<T> Vector __attribute__((vector_size(lanes * sizeof(T))));

  [[gnu::always_inline]] static void scan_lanes(Vector& v) {
    const Vector zero{};
    v += __builtin_shufflevector(v, zero, (I % group >= 1 ? I - 1 : lanes + I + group - 1)...);
    if constexpr (group > 2) v += __builtin_shufflevector(v, zero, (I % group >= 2 ? I - 2 : lanes + I + group - 2)...);
    if constexpr (lanes > group) {
      const Vector last = __builtin_shufflevector(v, v, (I / group * group + group - 1)...);
      v += __builtin_shufflevector(last, zero, (I >= group ? I - group : lanes + I)...);
    }
  }

  template <ScanKind Kind>
  [[gnu::always_inline]] static T scan(const T* input, T* output, Size count, T initial) {
    Vector carry = Vector{} + static_cast<Lane<T>>(initial);
    Size i = 0;
#pragma GCC unroll 2
    for (; i + lanes <= count; i += lanes) {
      Vector values;
      std::memcpy(&values, input + i, sizeof values);
      Vector sums = values;
      scan_lanes(sums);
      Vector results = carry + sums;
      if constexpr (Kind == ScanKind::exclusive && std::is_integral_v<T>) {
        results -= values;
      } else if constexpr (Kind == ScanKind::exclusive) {
        results = __builtin_shufflevector(results, carry, (I > 0 ? I - 1 : lanes)...);
      }
      std::memcpy(output + i, &results, sizeof results);
      carry += __builtin_shufflevector(sums, sums, (I * 0 + lanes - 1)...);
    }
    Lane<T> total = carry[0];
    for (; i < count; ++i) {
      const Lane<T> before = std::exchange(total, total + static_cast<Lane<T>>(input[i]));
      output[i] = static_cast<T>(Kind == ScanKind::inclusive ? total : before);
    }
    return static_cast<T>(total);
  }

  [[gnu::always_inline]] static T scan(ScanKind kind, const T* input, T* output, Size count, T initial) {
    return kind == ScanKind::inclusive ? scan<ScanKind::inclusive>(input, output, count, initial)
                                       : scan<ScanKind::exclusive>(input, output, count, initial);
  }

  [[gnu::always_inline]] static T sum(const T* input, Size count) {
    Vector sums{};
    Size i = 0;
    for (; i + lanes <= count; i += lanes) {
      Vector values;
      std::memcpy(&values, input + i, sizeof values);
      sums += values;
    }
    Lane<T> total = (sums[I] + ...);
    for (; i < count; ++i) total += static_cast<Lane<T>>(input[i]);
    return static_cast<T>(total);
  }
};

template <class T, int Bytes>
using SimdOf = Simd<T, std::make_integer_sequence<int, Bytes / sizeof(T)>>;

#ifdef __x86_64__
template <class T>
[[gnu::target("avx2")]] T scan_avx2(ScanKind kind, const T* input, T* output, Size count, T carry) {
  return SimdOf<T, 32>::scan(kind, input, output, count, carry);
}
#endif

}  // namespace

template <class T>
T vector_sum_scan(ScanKind kind, const T* input, T* output, Size count, T carry) {
#ifdef __x86_64__
  // Short runs stay narrow, which also keeps that path in use, and so tested, on every machine.
  constexpr Size short_run = 64;
  if (count >= short_run && __builtin_cpu_supports("avx2")) return scan_avx2(kind, input, output, count, carry);
#endif
  return SimdOf<T, 16>::scan(kind, input, output, count, carry);
}

template <class T>
T vector_sum(const T* input, Size count) {
  return SimdOf<T, 16>::sum(input, count);
}

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type.
#define GPUKIT_INSTANTIATE(T)                                  \
  template T vector_sum_scan(ScanKind, const T*, T*, Size, T); \
  template T vector_sum(const T*, Size);
// NOLINTEND(bugprone-macro-parentheses)
GPUKIT_INSTANTIATE(int)
GPUKIT_INSTANTIATE(unsigned)
GPUKIT_INSTANTIATE(long)
GPUKIT_INSTANTIATE(unsigned long)
GPUKIT_INSTANTIATE(long long)
GPUKIT_INSTANTIATE(unsigned long long)
GPUKIT_INSTANTIATE(float)
GPUKIT_INSTANTIATE(double)

}  // namespace gpukit::detail
