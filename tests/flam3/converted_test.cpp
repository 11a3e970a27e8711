// What flam3 draws of a flame that was converted for it.

#include <fmt/format.h>

#include "flam3/tools.hpp"

namespace flambeau::test {
namespace {

class Converted : public BesideFlam3 {};

Image opaque(const Image& image) {
  Image rgb{image.width, image.height};
  for (std::size_t i = 0; i < image.pixels.size(); ++i) {
    if (i % image.format.channels() < 3) rgb.pixels.push_back(image.pixels[i]);
  }
  return rgb;
}

TEST_F(Converted, AFilterNarrowerThanAPixelTakesTheSameCells) {
  const std::string original = FLAMBEAU_TEST_DATA "/faults/unfiltered.flame";
  for (const std::string settings : {R"(filter="0" supersample="2")", R"(filter="0" supersample="3" rotate="70")",
                                     R"(filter="0" supersample="4")", R"(filter="0.1" supersample="4" zoom="0.5")"}) {
    output_of(fmt::format(R"(sed 's/filter="0" supersample="2"/{}/' {} > a.flame)", settings, original));
    const auto drawn = [&](const std::string& script) {
      return opaque(decode_png(output_of(script + " && cat p.png && rm p.png")));
    };
    const Image own = drawn("flambeau render a.flame -o p.png");
    const double noise = distance(own, drawn("flambeau render a.flame --seed 1 -o p.png"));
    const Image theirs =
        drawn("flambeau convert a.flame --to flam3 | out=p.png seed=1 isaac_seed=1 nthreads=1 flam3-render");
    EXPECT_LT(distance(own, theirs), 1 + 1.5 * noise) << settings;
    const Image back =
        drawn("flambeau convert a.flame --to flam3 | flambeau convert - --to fractorium | flambeau render - -o p.png");
    EXPECT_LT(distance(own, back), 1 + 1.5 * noise) << settings;
  }
}

}  // namespace
}  // namespace flambeau::test
