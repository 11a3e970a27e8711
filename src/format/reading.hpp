#pragma once

#include <set>
#include <string>
#include <vector>

#include "flambeau/file.hpp"
#include "format/dialect.hpp"
#include "format/formulas.hpp"
#include "format/numbered_palettes.hpp"
#include "format/read_jwildfire_tracks.hpp"

namespace flambeau::format {

struct UnknownVariation {
  std::string name;
  int line = 0;
};

/// What the parts of one flame are read with, and what is learnt on the way.
struct Reading {
  /// What becomes of z, where the file does not say.
  enum class Depth : std::uint8_t { kept, flatten_2d_xforms, from_3d_variations };

  const Dialect& dialect;
  const ReadOptions& options;
  NumberedPalettes& numbered_palettes;
  int level = 0;  ///< How many flames this one is inside of.
  Depth depth = Depth::kept;
  Flavor flavor = Flavor::fractorium;
  Formulas formulas{};
  std::size_t formula_bytes = 0;  ///< Copied into variations so far.

  std::size_t layer = 0;  ///< The one that is being read.
  jwildfire::TrackReader curves{};
  std::vector<Track> motions{};
  std::set<std::string> variations{};
  std::set<std::string> unsupported{};
  std::vector<UnknownVariation> unknown{};
  std::vector<std::filesystem::path> image_files{};  ///< Those that were read for it.
};

}  // namespace flambeau::format
