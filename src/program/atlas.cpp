#include "program/atlas.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "expr/math.hpp"

namespace flambeau::program {
namespace {

using namespace expr;

constexpr int root_bits = 6, page_bits = 4, most_levels = 4;
constexpr int side_bits = root_bits + (most_levels - 1) * page_bits, plane_bits = 2 * side_bits;
constexpr float half_side = 1 << (side_bits - 1);

constexpr int bits_of(int level) { return level == 0 ? root_bits : page_bits; }
/// How many of a place's bits are finer than a level's grid.
constexpr int below(int level) { return side_bits - root_bits - level * page_bits; }

template <class Whole>
Whole entry_in(int level, Whole x, Whole y) {
  const int mask = (1 << bits_of(level)) - 1;
  return (y >> below(level) & mask) << bits_of(level) | (x >> below(level) & mask);
}

std::uint64_t z_order(std::uint32_t x, std::uint32_t y) {
  const auto spaced = [](std::uint64_t bits) {
    for (int shift = 16; shift > 0; shift /= 2) bits = (bits | bits << shift) & ~0ULL / ((1ULL << shift) + 1);
    return bits;
  };
  return spaced(x) | spaced(y) << 1;
}

float median(std::vector<float>& values) {
  if (values.empty()) return 0;
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::ranges::nth_element(values, middle);
  return *middle;
}

}  // namespace

std::uint32_t Atlas::Axis::place(float at) const {
  const float offset = at - middle, squeezed = offset / (std::abs(offset) + spread);
  return std::isnan(squeezed) ? 0 : static_cast<std::uint32_t>(squeezed * (half_side - 1) + half_side);
}

Int Atlas::Axis::place(Real at) const {
  const Real offset = at - uniform(middle);
  return to_int(offset / (abs(offset) + uniform(spread)) * (half_side - 1) + half_side);
}

Atlas::Atlas(std::span<const Site> sites, int rows, int crowd) {
  for (int axis = 0; const auto coordinate : {&Site::x, &Site::y}) {
    std::vector<float> values;
    for (std::size_t i = 0; i < sites.size(); i += 16) {
      if (std::isfinite(sites[i].*coordinate)) values.push_back(sites[i].*coordinate);
    }
    const float middle = median(values);
    for (float& value : values) value = std::abs(value - middle);
    axes_[axis++] = {middle, 2 * median(values)};
  }
  axes_[0].spread = axes_[1].spread = std::max({axes_[0].spread, axes_[1].spread, 1e-3F});

  std::vector<std::uint64_t> keys(sites.size());
  std::ranges::transform(sites, keys.begin(), [&](Site site) { return key_of(site); });
  std::ranges::sort(keys);
  // Each level costs every step a look-up, so one that would part few of the sites is left out.
  const auto unparted = [&] {
    std::size_t count = 0;
    const std::size_t throng = std::size_t{4} * crowd;
    for (std::size_t i = throng; i < keys.size(); ++i)
      count += (keys[i] ^ keys[i - throng]) >> 2 * below(levels_ - 1) == 0;
    return count;
  };
  while (levels_ < most_levels && unparted() > keys.size() / 8) ++levels_;
  pages_.resize(static_cast<std::size_t>(rows) << 2 * root_bits);
  for (std::uint64_t row = 0; std::cmp_less(row, rows); ++row) {
    divide({std::ranges::lower_bound(keys, row << plane_bits), std::ranges::lower_bound(keys, (row + 1) << plane_bits)},
           row << plane_bits, plane_bits, crowd);
    rows_.resize(starts_.size(), static_cast<int>(row));
    fill(row << 2 * root_bits, row << plane_bits, 0);
  }
}

std::uint64_t Atlas::key_of(Site site) const {
  return static_cast<std::uint64_t>(site.row) << plane_bits | z_order(axes_[0].place(site.x), axes_[1].place(site.y));
}

/// The keys differ only in so many low bits. Empty stretches go to the district after them.
void Atlas::divide(std::span<const std::uint64_t> keys, std::uint64_t first, int bits, std::size_t crowd) {
  // Each row, and each division that is under way, may yet need one.
  const bool is_full = starts_.size() + (pages_.size() >> 2 * root_bits) + plane_bits >= most_districts;
  if (keys.size() <= crowd || is_full || bits == 2 * below(levels_ - 1)) return starts_.push_back(first);
  const std::uint64_t middle = (keys.front() >> bits << 1 | 1) << (bits - 1);
  const auto lower = static_cast<std::size_t>(std::ranges::lower_bound(keys, middle) - keys.begin());
  if (lower == 0 || lower == keys.size()) return divide(keys, first, bits - 1, crowd);
  divide(keys.first(lower), first, bits - 1, crowd);
  divide(keys.subspan(lower), middle, bits - 1, crowd);
}

void Atlas::fill(std::size_t page, std::uint64_t first, int level) {
  const std::uint32_t side = 1U << bits_of(level);
  const std::uint64_t length = std::uint64_t{1} << 2 * below(level);
  std::vector<std::int32_t> in_order(std::size_t{side} * side);
  auto next = std::ranges::upper_bound(starts_, first);
  for (std::int32_t& entry : in_order) {
    while (next != starts_.end() && *next <= first) ++next;
    entry = ~static_cast<std::int32_t>(next - starts_.begin() - 1);
    if (next != starts_.end() && *next < first + length) {
      entry = static_cast<std::int32_t>(pages_.size());
      pages_.resize(pages_.size() + (1U << 2 * page_bits));
      fill(entry, first, level + 1);
    }
    first += length;
  }
  for (std::uint32_t i = 0; i < side * side; ++i) pages_[page + i] = in_order[z_order(i % side, i / side)];
}

int Atlas::district_of(Site site) const {
  const std::uint32_t x = axes_[0].place(site.x), y = axes_[1].place(site.y);
  std::int32_t entry = site.row << 2 * root_bits;
  for (int level = 0; entry >= 0; ++level) entry = pages_[entry + entry_in(level, x, y)];
  return ~entry;
}

Texture Atlas::texture(std::span<const int> tags) const {
  std::vector<std::uint32_t> texels(pages_.size());
  std::ranges::transform(pages_, texels.begin(),
                         [&](std::int32_t entry) { return entry >= 0 ? entry : ~(tags[~entry] << 16 | ~entry); });
  return Texture(std::move(texels));
}

Atlas::Found Atlas::find(const Texture& texture, Real x, Real y, Int row) const {
  const Int across = axes_[0].place(x), down = axes_[1].place(y);
  Var<Int> found(texture[(row << 2 * root_bits) + entry_in(0, across, down)]);
  // The code is the same for any number of levels, so that another guide compiles nothing.
  for (int level = 1; level < most_levels; ++level)
    when(found.get() >= 0, [&] { found = texture[found.get() + entry_in(level, across, down)]; });
  const Int entry = found.get();
  return {~entry & (most_districts - 1), ~entry >> 16};
}

}  // namespace flambeau::program
