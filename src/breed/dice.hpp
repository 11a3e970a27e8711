#pragma once

// The standard library's distributions differ between its makers, so a seed would not mean one flame. For the same
// reason, two throws never share an expression unless braces or `?:` fix their order.

#include <cmath>
#include <cstdint>
#include <initializer_list>
#include <utility>
#include <vector>

#include "film/samples.hpp"

namespace flambeau::breed {

class Dice {
 public:
  explicit Dice(std::uint64_t seed) : seed_(film::stream_start(seed, 0)) {}

  std::uint64_t bits() { return film::stream_start(seed_, throws_++); }
  /// From 0 up to but not including 1.
  double unit() { return static_cast<double>(bits() >> 11) * 0x1p-53; }
  bool chance(double share) { return unit() < share; }
  double between(double low, double high) { return low + (high - low) * unit(); }
  double around(double reach) { return between(-reach, reach); }
  /// Evenly in the logarithm.
  double scale(double low, double high) { return low * std::pow(high / low, unit()); }
  double either_sign(double value) { return chance(0.5) ? value : -value; }
  std::size_t below(std::size_t count) { return bits() % count; }
  /// Both ends are included.
  int whole(int low, int high) { return low + static_cast<int>(below(high - low + 1)); }

  template <class Item>
  Item one_of(std::initializer_list<Item> items) {
    return items.begin()[below(items.size())];
  }
  template <class Items>
  auto& pick(Items& items) {
    return items[below(items.size())];
  }
  template <class Item>
  void shuffle(std::vector<Item>& items) {
    for (std::size_t left = items.size(); left > 1; --left) std::swap(items[left - 1], items[below(left)]);
  }

 private:
  std::uint64_t seed_, throws_ = 0;
};

}  // namespace flambeau::breed
