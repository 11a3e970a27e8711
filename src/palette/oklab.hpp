#pragma once

// Björn Ottosson's Oklab, in which equal distances look about equal.

#include <complex>

#include "flambeau/flame.hpp"

namespace flambeau::palette {

struct Oklab {
  double lightness = 0;
  std::complex<double> tint{};  ///< Its size is the chroma, and its angle the hue.
};

Oklab to_oklab(const Color& color);
/// A colour outside sRGB loses chroma until it fits. Channels are whole 8-bit levels, as in a file.
Color from_oklab(Oklab color);
Oklab blend(const Oklab& from, const Oklab& to, double share);

}  // namespace flambeau::palette
