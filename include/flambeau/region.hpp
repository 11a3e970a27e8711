#pragma once

namespace flambeau {

/// A rectangle, by its top left corner and its size.
struct Region {
  int x = 0, y = 0, width = 0, height = 0;
  bool operator==(const Region&) const = default;
};

}  // namespace flambeau
