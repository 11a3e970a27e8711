// Every loop here is free of branches and of dependence between bytes, so that the compiler vectorises it.

#include "media/png_filter.hpp"

#include <algorithm>
#include <array>
#include <limits>

namespace flambeau::media {
namespace {

using Byte = std::uint8_t;

/// Numbered as in the file.
enum class RowFilter : Byte { none, sub, up, average, paeth };

Byte distance(Byte a, Byte b) { return std::max(a, b) - std::min(a, b); }

/// Of the three neighbours, the nearest to left + up - corner; in bytes throughout, which doubles the lanes.
Byte paeth(Byte left, Byte up, Byte corner) {
  const Byte to_left = distance(up, corner);
  const Byte to_up = distance(left, corner);
  // With both on one side of the corner, the corner is the farthest.
  const Byte to_corner = (up < corner) == (left < corner) ? Byte{255} : distance(to_left, to_up);
  const Byte nearer = to_left <= to_up ? left : up;
  return std::min(to_left, to_up) <= to_corner ? nearer : corner;
}

template <RowFilter filter>
Byte predict(Byte left, Byte up, Byte corner) {
  switch (filter) {
    case RowFilter::sub: return left;
    case RowFilter::up: return up;
    case RowFilter::average: return (left & up) + ((left ^ up) >> 1);
    case RowFilter::paeth: return paeth(left, up, corner);
    default: return 0;
  }
}

/// Filters the bytes from `begin` to `end` into the start of `out`.
template <RowFilter filter>
void subtract(const Byte* row, const Byte* above, std::size_t pixel_bytes, std::size_t begin, std::size_t end,
              Byte* __restrict out) {
  std::size_t i = begin;
  for (; i < pixel_bytes; ++i) out[i - begin] = row[i] - predict<filter>(0, above[i], 0);
  for (; i < end; ++i) {
    out[i - begin] = row[i] - predict<filter>(row[i - pixel_bytes], above[i], above[i - pixel_bytes]);
  }
}

constexpr std::array filters{subtract<RowFilter::none>, subtract<RowFilter::sub>, subtract<RowFilter::up>,
                             subtract<RowFilter::average>, subtract<RowFilter::paeth>};

/// The usual estimate of how badly a filter does, the sum of its errors, taken over an eighth of the row.
std::uint64_t cost(std::size_t filter, const Byte* row, const Byte* above, std::size_t size, std::size_t pixel_bytes) {
  constexpr std::size_t piece = 64, stride = 8 * piece;
  std::uint64_t total = 0;
  std::array<Byte, piece> errors{};
  for (std::size_t begin = std::min(size, stride) / 2; begin < size; begin += stride) {
    errors.fill(0);
    filters[filter](row, above, pixel_bytes, begin, std::min(size, begin + piece), errors.data());
    std::uint16_t sum = 0;
    for (const Byte error : errors) sum += std::min<Byte>(error, -error);
    total += sum;
  }
  return total;
}

}  // namespace

void filter_row(const Byte* row, const Byte* above, std::size_t size, std::size_t pixel_bytes, Byte* out) {
  std::pair<std::uint64_t, std::size_t> best{std::numeric_limits<std::uint64_t>::max(), 0};
  for (std::size_t filter = 0; filter < filters.size(); ++filter) {
    best = std::min(best, {cost(filter, row, above, size, pixel_bytes), filter});
  }
  out[0] = static_cast<Byte>(best.second);
  filters[best.second](row, above, pixel_bytes, 0, size, out + 1);
}

}  // namespace flambeau::media
