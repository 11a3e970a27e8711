#include "variations/shared/coral.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "flambeau/error.hpp"
#include "variations/shared/seeded.hpp"

namespace flambeau::variations {
namespace {

using Spot = std::array<double, 3>;
constexpr int words_per_node = 5;

double squared_distance(const Spot& a, const Spot& b = {}) {
  const double x = a[0] - b[0], y = a[1] - b[1], z = a[2] - b[2];
  return x * x + y * y + z * z;
}

class Grower {
 public:
  struct Bud {
    Spot at;
    int base = 0, height = 0;
  };

  explicit Grower(const Coral::Growth& growth) : growth_(growth), random_(growth.seed) { add({}); }

  std::vector<Bud> grow() && {
    constexpr int most_lost = 200'000;
    for (int lost = 0; std::ssize(buds_) < growth_.nodes;) {
      lost = walk() ? 0 : lost + 1;
      if (lost > most_lost) throw Error("in dla3d_wf no walker sticks; change the seed, or lessen the force");
      if (steps_left_ < 0) throw Error("dla3d_wf grows too slowly; lessen max_iter, or widen glue_radius");
    }
    return std::move(buds_);
  }

 private:
  /// Of the cell, as wide as the reach, that lies so many from the one with `at`. Far cells may share it.
  std::vector<int>& bucket(const Spot& at, const std::array<int, 3>& shift = {}) {
    std::uint64_t hash = 0;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const auto cell = static_cast<std::int64_t>(std::floor(at[axis] / growth_.reach)) + shift[axis];
      hash = (hash + static_cast<std::uint64_t>(cell)) * 0x9E3779B97F4A7C15;
    }
    return buckets_[hash >> (64 - bucket_bits)];
  }

  /// It is listed in the cells all round, so that a step need look in only one.
  void add(const Bud& bud) {
    for (int i = 0; i < 27; ++i)
      bucket(bud.at, {i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1}).push_back(static_cast<int>(buds_.size()));
    buds_.push_back(bud);
  }

  std::optional<int> nearest_within_reach(const Spot& at) {
    std::optional<int> nearest;
    double least = growth_.reach * growth_.reach;
    for (const int i : bucket(at)) {
      const double distance = squared_distance(at, buds_[i].at);
      if (nearest ? distance >= least : distance > least) continue;
      least = distance;
      nearest = i;
    }
    return nearest;
  }

  /// Whether it sticks.
  bool walk() {
    constexpr std::array<std::pair<int, double>, 6> moves{
        {{0, 0.9}, {1, -0.9}, {0, -0.9}, {2, -0.9}, {2, 0.9}, {1, 0.9}}};
    const double longitude = tau * random_.unit(), latitude = tau * random_.unit(), ring = radius_ * std::sin(latitude);
    Spot at{ring * std::cos(longitude), ring * std::sin(longitude), radius_ * std::cos(latitude)};
    const double near = std::pow(radius_ + growth_.reach, 2);
    while (--steps_left_ >= 0) {
      const auto [axis, step] = moves[std::min(static_cast<int>(6 * random_.unit()), 5)];
      at[axis] = at[axis] + step + growth_.drift[axis];
      const double out = squared_distance(at);
      if (const std::optional<int> base = out <= near ? nearest_within_reach(at) : std::nullopt) {
        add({at, *base, buds_[*base].height + 1});
        if (std::sqrt(out) > radius_) {
          radius_ = std::sqrt(out);
          escape_ = 2.1 * radius_;
        }
        return true;
      }
      if (out > escape_ * escape_) break;
    }
    return false;
  }

  static constexpr int bucket_bits = 17;

  Coral::Growth growth_;
  MarsagliaRandom random_;
  /// Walkers start at the first, and are lost beyond the second.
  double radius_ = 3, escape_ = 9;
  int steps_left_ = 100'000'000;
  std::vector<Bud> buds_;
  std::vector<std::vector<int>> buckets_ = std::vector<std::vector<int>>(std::size_t{1} << bucket_bits);
};

}  // namespace

Coral::Coral(const Growth& growth) : words_(grown(growth)) {}

std::vector<std::uint32_t> Coral::grown(const Growth& growth) {
  if (growth.nodes > most_nodes)
    throw Error(fmt::format("dla3d_wf's max_iter may be at most {}, not {}", most_nodes, growth.nodes));
  const std::vector<Grower::Bud> buds = Grower(growth).grow();
  std::vector<int> tallest(buds.size(), 1);
  double extent = 1;
  for (std::size_t i = buds.size() - 1; i > 0; --i) {
    tallest[i] = std::max(tallest[i], buds[i].height);
    tallest[buds[i].base] = std::max(tallest[buds[i].base], tallest[i]);
    extent = std::max(extent, std::sqrt(squared_distance(buds[i].at)));
  }
  unit_ = 0x1p-30 * extent;
  std::vector<std::uint32_t> words;
  for (std::size_t i = 0; i < buds.size(); ++i) {
    for (const double part : buds[i].at) words.push_back(static_cast<std::uint32_t>(std::llround(part / unit_)));
    words.push_back(static_cast<std::uint32_t>(0x1p30 * buds[i].height / tallest[i]));
    words.push_back(buds[i].base);
  }
  return words;
}

Coral::Twig Coral::draw() const {
  const auto node = [&](Int index) {
    const auto word = [&](int k) { return to_real(words_[words_per_node * index + k]); };
    return Node{uniform(unit_) * Vec3{word(0), word(1), word(2)}, 0x1p-30 * word(3)};
  };
  const int count = static_cast<int>(words_.texels().size()) / words_per_node;
  const Int tip = min(to_int(uniform(count) * random_unit()), uniform_int(count - 1));
  return {node(tip), node(words_[words_per_node * tip + 4]), tip == 0};
}

}  // namespace flambeau::variations
