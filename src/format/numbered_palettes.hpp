#pragma once

#include <map>
#include <string>
#include <vector>

#include "flambeau/flame.hpp"

namespace flambeau::format {

/// The palettes that old flam3 files name by number. They are not ours to ship, so they come from an installed
/// flam3-palettes.xml, which is read when one is first asked for.
class NumberedPalettes {
 public:
  static constexpr const char* advice =
      "install the package flam3-palette, or set flam3_palettes to the path of flam3-palettes.xml";
  static std::string list_path();

  /// Throws an Error that says what to install if the list is missing.
  std::vector<Color> get(int number, double hue_turns);

 private:
  void load();

  std::string path_;
  std::map<int, std::string> hex_;
};

}  // namespace flambeau::format
