#pragma once

// The vector loops that find hits and landings. Arrays need `spare_lanes` past their ends.

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "backend/cpu/records.hpp"

namespace flambeau::cpu {

struct Found {
  std::size_t hits;
  bool has_others;  ///< Whether `make_records` would plot or count any sample that is no hit.
};

/// Lists the lanes that have an appetite.
Found find_hits(const Samples& samples, const std::int32_t* appetites, film::Layout layout, std::uint32_t* lanes);

/// Lists the lanes whose orbits have this `film::phase_of`, and gives how many.
std::size_t lanes_in_phase(std::span<const std::int32_t> orbits, int phase, std::uint32_t* lanes);

/// Clears the shades of all but so many orbits from the `first`.
void mute_others(std::span<const std::int32_t> orbits, std::uint32_t first, std::size_t count, std::int32_t* shades);

/// A lane has landed if it has an appetite, and its age is one of so many from the `youngest`.
struct Mesh {
  const std::int32_t *appetites, *ages;
  std::size_t lanes;  ///< A multiple of `spare_lanes`.
  int youngest, ages_wanted;
};

struct Sifted {
  unsigned landings = 0, appetites = 0;
};

/// Copies the words of those that have.
Sifted sift(const Mesh& mesh, std::array<const std::int32_t*, 4> from, std::array<std::int32_t*, 4> to);

}  // namespace flambeau::cpu
