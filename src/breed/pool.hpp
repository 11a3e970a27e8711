#pragma once

#include <set>
#include <string>
#include <vector>

#include "breed/dice.hpp"
#include "flambeau/breed.hpp"

namespace flambeau::breed {

/// A variation with parameters from the ranges in which it draws well.
Variation draw_variation(const std::string& name, double weight, Dice& dice);

/// Moves the parameters that are not whole numbers, which mostly count something, by up to about `reach`.
void nudge_parameters(Variation& variation, double reach, Dice& dice);

/// The variations that may be brought in.
class Pool {
 public:
  /// Throws an Error if a name is unknown or none is left.
  explicit Pool(const BreedOptions& options);

  bool allows(const Variation& variation) const;
  bool allows(const std::vector<Xform>& xforms) const;
  Variation draw(double weight, Dice& dice) const;
  /// One of `liked` if any is allowed.
  Variation draw(std::initializer_list<const char*> liked, double weight, Dice& dice) const;

 private:
  using Kind = std::pair<std::string, Stage>;
  static std::set<Kind> kinds_of(const std::vector<std::string>& names);

  std::set<Kind> allowed_, excluded_;
  std::vector<std::string> choices_;
};

}  // namespace flambeau::breed
