#include "variations/spelling.hpp"

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

namespace flambeau::variations {

std::size_t edit_distance(std::string_view typed, std::string_view known) {
  constexpr std::size_t longest_compared = 64;
  std::vector<std::size_t> row(known.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 0; i < std::min(typed.size(), longest_compared); ++i) {
    std::size_t diagonal = std::exchange(row[0], i + 1);
    for (std::size_t j = 0; j < known.size(); ++j) {
      const std::size_t best = std::min({row[j] + 1, row[j + 1] + 1, diagonal + (typed[i] == known[j] ? 0 : 1)});
      diagonal = std::exchange(row[j + 1], best);
    }
  }
  return row.back();
}

}  // namespace flambeau::variations
