// Any bytes must give palettes that can be rendered, or an Error.

#include <cstdint>

#include "flambeau/error.hpp"
#include "flambeau/file.hpp"

using namespace flambeau;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  std::vector<NamedPalette> palettes;
  try {
    palettes = parse_palettes({reinterpret_cast<const char*>(data), size}, "fuzz");
  } catch (const Error&) {
    return 0;
  }
  Flame flame{.layers = {{.xforms = {Xform{}}}}};
  for (const NamedPalette& palette : palettes) {
    flame.layers[0].palette.colors = palette.colors;
    flame.validate();
  }
  return 0;
}
