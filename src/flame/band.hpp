#pragma once

#include <compare>
#include <string_view>

namespace flambeau {

/// What a track hears.
struct Band {
  double low = 0, high = 0;  ///< In hertz.
  bool is_onsets = false;    ///< If so, not how loud it is but where something starts in it.

  auto operator<=>(const Band&) const = default;
};

/// That of `Track::band`. Throws an Error for any other text.
Band band_named(std::string_view name);

}  // namespace flambeau
