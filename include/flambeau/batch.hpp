#pragma once

// Breeding many flames, and a picture to choose among them by.

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "flambeau/breed.hpp"
#include "flambeau/render.hpp"

namespace flambeau {

struct BatchOptions {
  static constexpr int most = 10000;

  int count = 16;
  std::uint64_t seed = 0;        ///< One seed gives the same flames, whatever the threads.
  int width = 0, height = 0;     ///< 0 takes the first parent's, or 1600x1200.
  std::vector<Color> palette{};  ///< If there are any, every flame gets these colours.
  BreedOptions breed{};
  int threads = 0;                         ///< 0 means all.
  std::function<void(double)> progress{};  ///< As in RenderOptions.
};

/// Random flames if there are no `parents`, their mutations if there are no `mates`, and otherwise crosses. Parents
/// take turns, and each round pairs them with other mates. A flame is named after its origin, the seed and its number.
std::vector<Bred> breed_batch(std::span<const Flame> parents, std::span<const Flame> mates,
                              const BatchOptions& options = {});

struct SheetOptions {
  int width = 320, height = 240;  ///< What each flame's picture must fit in.
  double quality = 100;
  std::function<void(double)> progress{};

  /// Throws the Error that a sheet of so many flames would.
  void check(std::size_t flames) const;
};

/// The key of the `Image::text` by which a picture is known for a contact sheet.
inline constexpr const char* sheet_key = "flambeau_sheet";

/// A grid of small pictures, each with its number under it, counted from 0.
Image contact_sheet(Renderer& renderer, std::span<const Flame> flames, const SheetOptions& options = {});

}  // namespace flambeau
