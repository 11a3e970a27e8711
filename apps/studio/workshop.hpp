#pragma once

// What the parts of the studio share. The page holds the flames and their history.

#include <limits>

#include "studio/reel.hpp"
#include "studio/right_of_way.hpp"
#include "studio/routes.hpp"
#include "studio/shelf.hpp"
#include "studio/studio.hpp"

namespace flambeau::studio {

inline constexpr int most_int = std::numeric_limits<int>::max();

struct Workshop {
  explicit Workshop(const Settings& given);

  /// The request's flame, at the request's size.
  Flame sized_flame(const Json& asked, int longest_side) const;
  /// The page sends a `reel` once, and after that only its `key`.
  Recent<Reel>::Held reel_of(const Json& asked);

  const Settings settings;
  const std::filesystem::path file;  ///< Absolute, or empty.
  Images images;
  Sounds sounds;
  Recent<Reel> reels;
  Shelf shelf{images};
  RightOfWay right_of_way;
  Json start;  ///< What each part tells a page that is starting.
};

// Each part is in the file of its name.
void add_breed_routes(Routes& routes, Workshop& shop);
void add_export_routes(Routes& routes, Workshop& shop);
void add_file_routes(Routes& routes, Workshop& shop);
void add_library_routes(Routes& routes, Workshop& shop);
void add_palette_routes(Routes& routes, Workshop& shop);
void add_preview_routes(Routes& routes, Workshop& shop);
void add_schema_routes(Routes& routes, Workshop& shop);
void add_structure_routes(Routes& routes, Workshop& shop);

}  // namespace flambeau::studio
