// Sums and their scans in SIMD registers: 16 bytes wide everywhere, and 32 where the CPU turns out to have AVX2.
#include <bit>
#include <cstdint>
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

  /// Scans each group of lanes alone.
  [[gnu::always_inline]] static void scan_groups(Vector& v) {
    const Vector zero{};
    if constexpr (group == 2) {
      v += __builtin_shufflevector(v, zero, (I % 2 == 1 ? I - 1 : lanes + I + 1)...);
    } else {
      // A shift of each pair spares the shuffle unit, which sets the pace.
      typedef std::uint64_t Pairs __attribute__((vector_size(sizeof(Vector))));
      static_assert(std::endian::native == std::endian::little);
      v += reinterpret_cast<Vector>(reinterpret_cast<Pairs>(v) << 32);
      const Vector first_pair = __builtin_shufflevector(v, v, (I / 4 * 4 + 1)...);
      v += __builtin_shufflevector(first_pair, zero, (I % 4 >= 2 ? I : lanes + I)...);
    }
  }

  template <ScanKind Kind>
  [[gnu::always_inline]] static Lane<T> scan_singly(const T* input, T* output, Size count, Lane<T> total) {
    for (Size i = 0; i < count; ++i) {
      const Lane<T> before = std::exchange(total, total + static_cast<Lane<T>>(input[i]));
      output[i] = static_cast<T>(Kind == ScanKind::inclusive ? total : before);
    }
    return total;
  }

  template <ScanKind Kind>
  [[gnu::always_inline]] static T scan(const T* input, T* output, Size count, T initial) {
    // Aligned stores are faster, but the rounding of floats must not depend on their address.
    Size i = std::is_integral_v<T> ? std::min(count, -reinterpret_cast<Size>(output) % sizeof(Vector) / sizeof(T)) : 0;
    // Each group's lanes hold what precedes that group, and what that group added last time.
    Vector carry = Vector{} + scan_singly<Kind>(input, output, i, static_cast<Lane<T>>(initial));
    Vector added{};
#pragma GCC unroll 4
    for (; i + lanes <= count; i += lanes) {
      Vector values;
      std::memcpy(&values, input + i, sizeof values);
      Vector sums = values;
      scan_groups(sums);
      const Vector adds = __builtin_shufflevector(sums, sums, (I / group * group + group - 1)...);
      if constexpr (lanes > group) added += __builtin_shufflevector(added, adds, (I + group)...);
      carry += added;
      added = adds;
      if constexpr (Kind == ScanKind::exclusive) {
        sums = __builtin_shufflevector(sums, Vector{}, (I % group > 0 ? I - 1 : lanes + I + group - 1)...);
      }
      sums += carry;
      std::memcpy(output + i, &sums, sizeof sums);
    }
    return static_cast<T>(scan_singly<Kind>(input + i, output + i, count - i, carry[lanes - 1] + added[lanes - 1]));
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
  // Floats stay narrow too: the two groups' carries would drift apart, and results would differ between machines.
  if constexpr (std::is_integral_v<T>) {
    if (count >= short_run && __builtin_cpu_supports("avx2")) return scan_avx2(kind, input, output, count, carry);
  }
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
