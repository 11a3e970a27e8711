#pragma once

// Making, changing and saving palettes. New colours are whole 8-bit levels, which every program's files can hold.
// Each function throws an Error if it is given no colours, or a channel that is not from 0 to 1.

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "flambeau/file.hpp"

namespace flambeau {

/// 256 colours that run smoothly through the main ones of a JPEG, PNG, HEIC or AVIF, lit to show on a dark ground.
std::vector<Color> palette_from_picture(const std::filesystem::path& path);
/// The same from such a file's `content`, which messages call `source`.
std::vector<Color> palette_from_picture(std::string_view content, const std::string& source);
/// Whether it is a plain file that starts as a picture does, even one of a kind that cannot be read.
bool holds_picture(const std::filesystem::path& path);

/// Those of the installed flam3-palettes.xml. Throws an Error that says what to install if there is none.
std::vector<NamedPalette> flam3_palettes();

/// They are made in this order.
struct PaletteAdjustments {
  bool reverse = false;
  int frequency = 1;      ///< How many times the colours run through, from 1 to 64.
  double shift = 0;       ///< The share of the palette by which they move up. Those that leave come in at the start.
  double blur = 0;        ///< From 0 to 1.
  double hue = 0;         ///< Degrees, from red towards green.
  double saturation = 0;  ///< This and the next two run from -1 to 1.
  double brightness = 0;
  double contrast = 0;

  bool operator==(const PaletteAdjustments&) const = default;
};

/// With the defaults it comes back as it is. A short palette is spread over 256 entries, unless it is only reversed.
Palette adjusted(Palette palette, const PaletteAdjustments& adjustments);

/// A handle on a palette, by which a stretch of it is moved and recoloured.
struct PaletteStop {
  double place = 0;  ///< From 0 to 1.
  Color color{};
  /// Where in the palette it was fitted, and where the next stop was. While that one follows it, the stretch between
  /// them keeps its detail. Any other stretch is a plain blend.
  std::optional<double> origin{}, next_origin{};
};

/// From 2 to 12 stops, in order, at the palette's ends and sharpest turns.
std::vector<PaletteStop> fit_stops(const Palette& palette);
/// The palette in at least 256 entries, as its stops now have it. They may come in any order, and one is enough.
Palette with_stops(Palette palette, std::span<const PaletteStop> stops);

/// What a "ugr", "map" or "ggr" file of the palette holds. A palette of 256 to 400 opaque 8-bit colours reads back
/// equal from each. For .ugr and .ggr a shorter one is spread over 256, and for .ugr a longer one is cut down to 400.
std::string encode_palette(const Palette& palette, std::string_view type, std::string_view name = "");
/// The extension gives the type; .gradient is "ugr". Without a `name` it takes the file's. Unless by `force`, it throws
/// Occupied rather than replace a file that holds anything but one palette.
void save_palette(const Palette& palette, const std::filesystem::path& path, std::string_view name = "",
                  bool force = false);

}  // namespace flambeau
