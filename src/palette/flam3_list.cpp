#include <fmt/format.h>

#include "flambeau/error.hpp"
#include "flambeau/palette.hpp"
#include "format/disk.hpp"
#include "format/numbered_palettes.hpp"

namespace flambeau {

std::vector<NamedPalette> flam3_palettes() {
  const std::string path = format::NumberedPalettes::list_path();
  try {
    return parse_palettes(format::read_bytes(path), path);
  } catch (const Error& error) {
    throw Error(fmt::format("for flam3's palettes, {} ({})", format::NumberedPalettes::advice, error.what()));
  }
}

}  // namespace flambeau
