// Prefix scans on the CPU. The operator must be associative and safe to call from several threads; it need not
// commute. The output is either the input itself or apart from it, and may be longer. `threads` is an upper limit, and
// 0 means one for each core.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <ranges>
#include <span>
#include <type_traits>
#include <vector>

#include <gpukit/scan/deferred.hpp>

namespace gpukit {
namespace detail {

inline constexpr int cpu_log2_batch = 14;
inline constexpr Size cpu_batch = Size{1} << cpu_log2_batch;

/// The threads worth starting for a pass over `bytes`.
unsigned useful_threads(Size bytes, unsigned limit);

/// Calls work(batch, first, length) for each batch of `count` elements, and rethrows the first exception.
void for_each_batch(Size count, unsigned threads, const std::function<void(Size, Size, Size)>& work);

template <class T>
concept HasVectorSum = std::is_arithmetic_v<T> && std::is_same_v<T, std::remove_cv_t<T>> &&
                       (sizeof(T) == 4 || sizeof(T) == 8) &&
                       !std::is_same_v<T, wchar_t> && !std::is_same_v<T, char32_t>;

template <class T>
T vector_sum_scan(ScanKind kind, const T* input, T* output, Size count, T carry);
template <class T>
T vector_sum(const T* input, Size count);

/// Returns the carry for whatever follows.
template <class T, class Op>
T scan_run(ScanKind kind, const T* input, T* output, Size count, T carry, const Op& op) {
  if constexpr (std::is_same_v<Op, Sum> && HasVectorSum<T>) {
    return vector_sum_scan(kind, input, output, count, carry);
  } else {
    for (Size i = 0; i < count; ++i) {
      T next = op(carry, input[i]);
      output[i] = kind == ScanKind::inclusive ? next : carry;
      carry = std::move(next);
    }
    return carry;
  }
}

/// `count` is at least 1.
template <class T, class Op>
T reduce_run(const T* input, Size count, const Op& op) {
  if constexpr (std::is_same_v<Op, Sum> && HasVectorSum<T>) {
    return vector_sum(input, count);
  } else {
    T total = input[0];
    for (Size i = 1; i < count; ++i) total = op(total, input[i]);
    return total;
  }
}

template <class T, class Op>
T scan_threads(ScanKind kind, const T* input, T* output, Size count, const T& initial, const Op& op, unsigned limit) {
  const unsigned threads = useful_threads(count * sizeof(T), limit);
  if (threads == 1) return scan_run(kind, input, output, count, initial, op);
  // Wrapped, because threads cannot share the words of a vector<bool>.
  struct Carry {
    T value;
  };
  std::vector<Carry> carries(groups_of(count, cpu_batch), Carry{initial});
  for_each_batch(count, threads, [&](Size batch, Size first, Size length) {
    carries[batch].value = reduce_run(input + first, length, op);
  });
  T total = initial;
  for (Carry& carry : carries) carry.value = std::exchange(total, op(total, carry.value));
  for_each_batch(count, threads, [&](Size batch, Size first, Size length) {
    scan_run(kind, input + first, output + first, length, carries[batch].value, op);
  });
  return total;
}

template <class Range>
using ValueOf = std::ranges::range_value_t<Range>;

template <class Range>
using Input = std::span<const ValueOf<Range>>;

template <class Range>
Extent extent_of(const Range& range) {
  return extent_of(std::ranges::data(range), std::ranges::size(range));
}

}  // namespace detail

/// Returns the grand total, or T{} for no input.
template <std::ranges::contiguous_range Output, class Op = Sum>
detail::ValueOf<Output> inclusive_scan(detail::Input<Output> input, Output&& output, Op op = {}, unsigned threads = 0) {
  detail::check_scan(detail::extent_of(input), detail::extent_of(output));
  if (input.empty()) return {};
  auto* results = std::ranges::data(output);
  results[0] = input[0];
  return detail::scan_threads(ScanKind::inclusive, input.data() + 1, results + 1, input.size() - 1, results[0], op,
                              threads);
}

/// Returns the grand total, which starts from `initial` too.
template <std::ranges::contiguous_range Output, class Op = Sum>
detail::ValueOf<Output> exclusive_scan(detail::Input<Output> input, Output&& output,
                                       detail::ValueOf<Output> initial = {}, Op op = {}, unsigned threads = 0) {
  detail::check_scan(detail::extent_of(input), detail::extent_of(output));
  return detail::scan_threads(ScanKind::exclusive, input.data(), std::ranges::data(output), input.size(), initial, op,
                              threads);
}

/// The elements that deferred_scan() needs in `offsets`.
constexpr Size deferred_offset_count(Size count) { return detail::groups_of(count, detail::cpu_batch) + 1; }

/// Scans each batch alone. `identity` must leave any value unchanged under `op`. Floating-point results do not depend
/// on the number of threads.
template <std::ranges::contiguous_range Output, class Op = Sum>
requires std::ranges::borrowed_range<Output> Deferred<DeferredView<detail::ValueOf<Output>>> deferred_scan(
    ScanKind kind, detail::Input<Output> input, Output&& output, std::span<detail::ValueOf<Output>> offsets,
    detail::ValueOf<Output> identity = {}, Op op = {}, unsigned threads = 0) {
  using T = detail::ValueOf<Output>;
  const Size batches = deferred_offset_count(input.size()) - 1;
  detail::check_scan(detail::extent_of(input), detail::extent_of(output), detail::extent_of(offsets),
                     (batches + 1) * sizeof(T));
  T* local = std::ranges::data(output);
  detail::for_each_batch(
      input.size(), detail::useful_threads(input.size_bytes(), threads), [&](Size batch, Size first, Size length) {
        offsets[batch] = detail::scan_run(kind, input.data() + first, local + first, length, identity, op);
      });
  offsets[batches] = detail::scan_run(ScanKind::exclusive, offsets.data(), offsets.data(), batches, identity, op);
  return Deferred(DeferredView<T>{local, offsets.data(), input.size(), detail::cpu_log2_batch});
}

/// Adds the offsets, so that the output holds the whole scan.
template <class T, class Op = Sum>
void combine(Deferred<DeferredView<T>> deferred, Op op = {}, unsigned threads = 0) {
  const DeferredView<T> view = deferred.view();
  detail::for_each_batch(view.count, detail::useful_threads(view.count * sizeof(T), threads),
                         [&](Size, Size first, Size length) {
                           const T offset = view.offsets[first >> view.log2_batch];
                           for (T& value : std::span(view.local + first, length)) value = op(offset, value);
                         });
}

}  // namespace gpukit
