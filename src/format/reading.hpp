#pragma once

#include <set>
#include <string>
#include <vector>

#include "format/dialect.hpp"
#include "format/numbered_palettes.hpp"

namespace flambeau::format {

struct UnknownVariation {
  std::string name;
  int line = 0;
};

/// What the parts of one flame are read with, and what is learnt on the way.
struct Reading {
  const Dialect& dialect;
  NumberedPalettes& numbered_palettes;
  bool flatten = false;  ///< Whether xforms without a 3D variation are flattened.

  std::set<std::string> variations{};
  std::set<std::string> unsupported{};
  std::vector<UnknownVariation> unknown{};
};

}  // namespace flambeau::format
