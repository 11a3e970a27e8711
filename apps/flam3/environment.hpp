#pragma once

// flam3 takes the number that a value starts with, or else 0, and scripts rely on it: `nthreads=` is common. So do
// these readers, with a warning if anything is left over.

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

namespace flambeau::cli::flam3 {

/// What stands where flam3 puts "LNX-3.1.1".
inline constexpr std::string_view version = "Flambeau-" FLAMBEAU_VERSION;
/// flam3-genome's status for an argument, or for two lists of variations.
inline constexpr int exit_misuse = 255;
/// The frames on either side of one must be ints too.
inline constexpr int largest_whole = std::numeric_limits<int>::max() - 1;

std::optional<std::string> text(const char* name);
bool is_set(const char* name);
int whole(const char* name, int usual);
double real(const char* name, double usual);
/// Throws an Error unless it is above 0.
int positive_whole(const char* name, int usual);
double positive_real(const char* name, double usual);

/// From `seed` and `isaac_seed`; with neither, a new one each time.
std::uint64_t seed();

void warn(std::string_view message);

}  // namespace flambeau::cli::flam3
