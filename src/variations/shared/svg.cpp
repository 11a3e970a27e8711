// librsvg's command draws SVG. As another process it can be stopped, and from its standard input it follows no link.

#include <fmt/format.h>

#include "flambeau/error.hpp"
#include "os/process.hpp"
#include "variations/shared/stencil.hpp"

namespace flambeau::variations {

Bitmap drawn_svg(std::string_view svg, double zoom) {
  constexpr std::chrono::seconds longest{10};
  const auto program = os::find_program("rsvg-convert");
  if (!program)
    throw Error("drawing an SVG needs the program rsvg-convert; on Debian it is in the package librsvg2-bin");
  const std::string side = std::to_string(widest_stencil);
  os::Process process(*program,
                      {"--zoom", fmt::format("{}", zoom), "--width", side, "--height", side, "--keep-aspect-ratio"});
  process.send(svg);
  if (!process.ends_within(longest)) throw Error(fmt::format("the SVG takes more than {} s to draw", longest.count()));
  // Any warnings come first.
  const std::string printed = process.printed();
  const std::size_t start = printed.find("\x89PNG\r\n");
  if (start == std::string::npos) throw Error("the SVG cannot be drawn: " + process.wait());
  return decode_bitmap({printed.begin() + static_cast<std::ptrdiff_t>(start), printed.end()});
}

}  // namespace flambeau::variations
