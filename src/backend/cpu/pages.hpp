#pragma once

// The vector loops that write pages of records, and add them to the histogram.

#include <cstdint>
#include <span>
#include <variant>
#include <vector>

#include "film/histogram.hpp"
#include "program/program.hpp"

namespace flambeau::cpu {

inline constexpr std::uint32_t words_in_line = 64, most_words_in_page = 1024;
struct alignas(64) Line {
  std::uint32_t words[words_in_line];
};

/// Copies past the caches, so the target is not fetched first. Other threads see it after `publish_streamed`.
void stream_line(const Line& line, std::uint32_t* target);
void publish_streamed();

struct Lights {
  explicit Lights(std::span<const program::Light> lights);

  /// What a sample's weight multiplies, for a plane.
  std::uint32_t of(bool paints, std::uint32_t record, std::uint32_t detail, int plane) const {
    return paints && plane < 3 ? film::color_of(detail, plane) : plain[film::light_of(record)][plane];
  }

  std::vector<program::Light> plain;
  std::vector<program::Light> at_full_weight;  ///< Saves most flames a multiplication for each sample.
};

/// A cell in half the room, for sums of at most `most_records_in_subtotal` lights.
struct alignas(16) Subtotal {
  std::uint32_t channels[4];
};
inline constexpr std::size_t most_records_in_subtotal = 1 << 16;
using Sums = std::variant<backend::Cell*, Subtotal*>;

/// Adds subtotals to their cells, and clears them.
void carry_over(Subtotal* subtotals, std::span<backend::Cell> cells);

/// Adds a page's whole lines of records to their bin's sums. `upcoming` is the page that will be added next, of at
/// least a line, and is only fetched.
void add_records(std::span<const std::uint32_t> records, const std::uint32_t* upcoming, const Lights& lights, Sums bin);
/// The same for words that are records and their details in turn.
void add_wide_records(std::span<const std::uint32_t> words, const Lights& lights, Sums bin);

}  // namespace flambeau::cpu
