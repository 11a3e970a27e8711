// Any bytes must give a palette that can be rendered, or an Error.

#include <cstdint>

#include "flambeau/error.hpp"
#include "format/palette_file.hpp"

using namespace flambeau;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  Flame flame{.layers = {{.xforms = {Xform{}}}}};
  try {
    flame.layers[0].palette.colors =
        format::parse_palette({reinterpret_cast<const char*>(data), size}, size % 4 == 0 ? "1" : "");
  } catch (const Error&) {
    return 0;
  }
  flame.validate();
  return 0;
}
