#include "film/checkpoint/tile.hpp"

#include <zstd.h>

#include <algorithm>
#include <array>
#include <bit>
#include <new>
#include <numeric>

#include "film/checkpoint/bytes.hpp"
#include "flambeau/error.hpp"

namespace flambeau::checkpoint {
namespace {

using film::Cell;
/// One channel of a tile.
using Values = std::array<std::uint64_t, tile_cells>;

constexpr std::size_t channels = 4, most_planes = sizeof(std::uint64_t);
constexpr std::size_t preamble_size = channels * (sizeof(std::uint64_t) + 1);
constexpr int level = 1;

/// Modulo 2^64, by Newton's method: an odd number is its own inverse to 3 bits, and each step doubles them.
std::uint64_t inverse(std::uint64_t odd) {
  std::uint64_t result = odd;
  for (int step = 0; step < 5; ++step) result *= 2 - odd * result;
  return result;
}

/// Divides the values, which are not all 0, by their greatest common divisor and gives that. Opaque samples all have
/// one weight, which would otherwise cost a byte or two of noise in each value.
std::uint64_t take_out_factor(Values& values, std::uint64_t any_bits) {
  const int twos = std::countr_zero(any_bits);
  std::uint64_t odd = 0, odd_inverse = 1, largest_quotient = 0;
  for (const std::uint64_t value : values) {
    // Only a multiple of `odd` gives a product this small, so there is seldom a division.
    if (value * odd_inverse <= largest_quotient) continue;
    odd = std::gcd(odd, value >> std::countr_zero(value));
    if (odd == 1) break;
    odd_inverse = inverse(odd);
    largest_quotient = ~std::uint64_t{0} / odd;
  }
  odd_inverse = inverse(odd);
  for (std::uint64_t& value : values) value = (value >> twos) * odd_inverse;
  return odd << twos;
}

std::uint64_t bits_in_any(const Values& values) {
  std::uint64_t bits = 0;
  for (const std::uint64_t value : values) bits |= value;
  return bits;
}

void extract_plane(const Values& values, std::size_t byte, unsigned char* __restrict plane) {
  for (std::size_t i = 0; i < tile_cells; ++i) plane[i] = static_cast<unsigned char>(values[i] >> (8 * byte));
}

void insert_plane(Values& values, std::size_t byte, const unsigned char* __restrict plane) {
  for (std::size_t i = 0; i < tile_cells; ++i) values[i] |= std::uint64_t{plane[i]} << (8 * byte);
}

std::size_t checked(std::size_t result) {
  if (ZSTD_isError(result) != 0) throw Error(std::string("cannot compress a tile: ") + ZSTD_getErrorName(result));
  return result;
}

}  // namespace

Compressor::Compressor()
    : context_(ZSTD_createCCtx(), ZSTD_freeCCtx), planes_(tile_cells * sizeof(Cell)), frame_(largest_tile) {
  if (!context_) throw std::bad_alloc();
}

std::string Compressor::compress(std::span<const Cell> tile) {
  std::string bytes;
  std::size_t size = 0;
  for (std::size_t channel = 0; channel < channels; ++channel) {
    Values values;
    for (std::size_t i = 0; i < tile_cells; ++i) values[i] = tile[i].channels[channel];
    const std::uint64_t any_bits = bits_in_any(values);
    put<std::uint64_t>(bytes, any_bits == 0 ? 1 : take_out_factor(values, any_bits));
    const std::size_t planes = any_bits == 0 ? 0 : (std::bit_width(bits_in_any(values)) + 7) / 8;
    put<std::uint8_t>(bytes, planes);
    for (std::size_t byte = 0; byte < planes; ++byte, size += tile_cells) extract_plane(values, byte, &planes_[size]);
  }
  if (size == 0) return {};
  const std::size_t length =
      checked(ZSTD_compressCCtx(context_.get(), frame_.data(), frame_.size(), planes_.data(), size, level));
  return bytes.append(reinterpret_cast<const char*>(frame_.data()), length);
}

Decompressor::Decompressor() : context_(ZSTD_createDCtx(), ZSTD_freeDCtx), planes_(tile_cells * sizeof(Cell)) {
  if (!context_) throw std::bad_alloc();
}

bool Decompressor::decompress(std::string_view bytes, std::span<Cell> tile) {
  if (bytes.empty()) {
    std::ranges::fill(tile, Cell{});
    return true;
  }
  if (bytes.size() < preamble_size) return false;
  const std::string_view frame = bytes.substr(preamble_size);
  const std::size_t size =
      ZSTD_decompressDCtx(context_.get(), planes_.data(), planes_.size(), frame.data(), frame.size());
  if (ZSTD_isError(size) != 0) return false;

  Cursor preamble(bytes);
  std::size_t used = 0;
  for (std::size_t channel = 0; channel < channels; ++channel) {
    const auto factor = preamble.get<std::uint64_t>();
    const std::size_t planes = preamble.get<std::uint8_t>();
    if (planes > most_planes) return false;
    Values values{};
    for (std::size_t byte = 0; byte < planes; ++byte, used += tile_cells) insert_plane(values, byte, &planes_[used]);
    for (std::size_t i = 0; i < tile_cells; ++i) tile[i].channels[channel] = values[i] * factor;
  }
  return used == size;
}

}  // namespace flambeau::checkpoint
