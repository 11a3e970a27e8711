#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "flambeau/breed.hpp"
#include "flambeau/render.hpp"
#include "history.hpp"

namespace flambeau::cli::flam3 {

struct Child {
  Flame flame;
  std::string action;  ///< How it was made, in flam3's words.
  std::vector<Parent> parents{};
  bool dull = false;
};

/// Makes mutants, crosses or random flames as the environment says.
class Breeder {
 public:
  Breeder();

  /// `number` goes into the child's name.
  Child breed(std::uint64_t seed, int number);

 private:
  Child attempt(std::uint64_t seed, int number) const;
  /// Whether a small picture of it meets `avg`, `black` and `white`, if any of them is set.
  bool is_well_lit(Flame flame);

  std::vector<Genomes> parents_;  ///< A file to draw each parent from.
  BreedOptions options_;
  double least_average_, least_black_, most_white_;
  std::optional<Renderer> judge_;
};

}  // namespace flambeau::cli::flam3
