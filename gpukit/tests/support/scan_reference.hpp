#pragma once

#include <vector>

#include <gpukit/scan/deferred.hpp>

#include "support/kernels.hpp"
#include "support/random.hpp"

namespace gpukit::test {

// Maps x -> scale * x + shift: composing them is associative, and does not commute.
// clang-format off
SHARED_SOURCE(affine_source,
  template <class T, int Padding = 1>
  struct Affine {
    T scale = 1;
    T shift = 0;
    T padding[Padding] = {};
    bool operator==(const Affine&) const = default;
  };

  struct Compose {
    template <class T, int Padding>
    GPUKIT_HOST_DEVICE Affine<T, Padding> operator()(Affine<T, Padding> first, const Affine<T, Padding>& then) const {
      first.scale = static_cast<T>(first.scale * then.scale);
      first.shift = static_cast<T>(first.shift * then.scale + then.shift);
      first.padding[Padding - 1] = static_cast<T>(first.padding[Padding - 1] + then.padding[Padding - 1]);
      return first;
    }
  };
)
// clang-format on

/// Odd scales, so that no product decays to zero.
template <class Map>
std::vector<Map> random_maps(Size count) {
  using T = decltype(Map::scale);
  Random random(count);
  std::vector<Map> maps(count);
  for (Map& map : maps) {
    map.scale = static_cast<T>(random.bits() | 1);
    map.shift = static_cast<T>(random.bits());
    std::end(map.padding)[-1] = static_cast<T>(random.bits());
  }
  return maps;
}

template <class T>
struct Scanned {
  std::vector<T> values;
  T total;
};

template <class T, class Op = Sum>
Scanned<T> reference_scan(ScanKind kind, std::vector<T> values, T initial = {}, Op op = {}) {
  for (T& value : values) {
    const T next = op(initial, value);
    value = kind == ScanKind::inclusive ? next : initial;
    initial = next;
  }
  return {std::move(values), initial};
}

inline constexpr ScanKind both_kinds[] = {ScanKind::inclusive, ScanKind::exclusive};

}  // namespace gpukit::test
