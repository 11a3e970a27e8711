#pragma once

// New flames from a seed. Candidates are judged by a small trial picture on one core, so the result depends on neither
// the device nor the number of threads. Every function may be called from several threads at once.

#include <cstdint>
#include <string>
#include <vector>

#include "flambeau/flame.hpp"

namespace flambeau {

struct BreedOptions {
  /// How to mutate (all_vars, one_xform, add_symmetry, post_xforms, color_palette, delete_xform, all_coefs, add_xform,
  /// final_xform) or to cross (union, interpolate, alternate). Empty leaves it to chance. Random flames ignore it.
  std::string method{};
  /// The variations that may be brought in, named as in a file; empty allows all. A parent's own may stay.
  std::vector<std::string> variations{};
  std::vector<std::string> excluded{};  ///< Never brought in, but for `linear` if symmetry is asked for.
  int most_xforms = 0;                  ///< In a layer, with those for symmetry and without finals; 0 sets no limit.
  /// For random flames and add_symmetry: N-fold, with a mirror if negative. 1 is none, and 0 leaves it to chance.
  int symmetry = 0;
  int tries = 30;         ///< The most candidates to judge.
  double strength = 0.3;  ///< Above 0 and up to 1: how far a mutation moves numbers.
  std::string family{};   ///< For random flames: one of `flame_families`. Empty leaves it to chance.
  /// What a mutation leaves as it is: "palette", "camera", and xforms such as "xforms.2" or "layers.1.finals.0".
  std::vector<std::string> kept{};
};

struct Bred {
  Flame flame;
  std::string origin;  ///< The family of a random flame, such as "gnarl", or the method that was used.
  bool dull = false;   ///< No candidate passed, and this is the best of them.
};

/// Each of these throws an Error if an option or a parent is not valid. A child has its first parent's size and
/// settings; its camera and brightness differ only if it no longer suits the parent's view.
Bred random_flame(std::uint64_t seed, int width, int height, const BreedOptions& options = {});
Bred mutate(const Flame& parent, std::uint64_t seed, const BreedOptions& options = {});
Bred cross(const Flame& first, const Flame& second, std::uint64_t seed, const BreedOptions& options = {});

std::vector<std::string> flame_families();

/// Sets the camera's centre and scale so that the flame fills its picture. If nothing is plotted, they stay.
void auto_frame(Flame& flame);

/// The 99 variations that flam3 can draw, in the order that numbers them.
std::vector<std::string> flam3_variations();

std::vector<std::string> palette_names();
/// 256 colours. A seed other than 0 gives a variant. Throws an Error if there is no such palette.
std::vector<Color> named_palette(const std::string& name, std::uint64_t seed = 0);

}  // namespace flambeau
