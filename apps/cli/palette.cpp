#include "flambeau/palette.hpp"

#include <memory>

#include "command.hpp"
#include "console.hpp"
#include "force.hpp"
#include "palette_option.hpp"
#include "values.hpp"

namespace flambeau::cli {
namespace {

struct PaletteSettings {
  PaletteOption source;
  PaletteAdjustments adjustments;
  std::filesystem::path output;
  std::string name;
  Force force;
};

int run_palette(const PaletteSettings& settings) {
  if (!settings.output.empty()) settings.source.protect_from(settings.output);
  const Palette palette = adjusted({.colors = settings.source.colors()}, settings.adjustments);
  if (settings.output.empty()) {
    print(encode_palette(palette, "map"));
  } else {
    advising("--force", [&] { save_palette(palette, settings.output, settings.name, settings.force.given); });
  }
  return 0;
}

}  // namespace

Command palette_command() {
  const auto settings = std::make_shared<PaletteSettings>();
  PaletteSettings& s = *settings;
  PaletteAdjustments& by = s.adjustments;
  const auto amount = [](const char* option, const char* help, double& value) -> Option {
    return {option, "X", std::string(help) + ", from -1 to 1", [&value](Text v) { value = read_within(v, -1, 1); }};
  };
  return {"palette",
          "Make a palette file from a photograph or another palette, and adjust it",
          {{"SOURCE", "", "A photograph, a palette file as FILE or FILE:NAME, or a built-in palette such as dusk",
            s.source.option().set},
           {"-o,--output", "OUT", "The .ugr, .map or .ggr file to write (default: a .map on standard output)",
            [&s](Text v) { s.output = read_name(v); }},
           {"--name", "NAME", "What the file calls the palette (default: as the file is called)",
            [&s](Text v) { s.name = read_name(v); }},
           {"--reverse", "", "Mirror the palette", [&by](Text) { by.reverse = true; }},
           {"--frequency", "N", "Run through the colours so many times, up to 64",
            [&by](Text v) { by.frequency = read_int(v, 1, 64); }},
           amount("--shift", "Rotate the colours along by this share of the palette", by.shift),
           {"--blur", "X", "Soften it, from 0 to 1", [&by](Text v) { by.blur = read_share(v); }},
           {"--hue", "DEGREES", "Turn the hues", [&by](Text v) { by.hue = read_within(v, -360, 360); }},
           amount("--saturation", "Make it greyer or more colourful", by.saturation),
           amount("--brightness", "Make it darker or lighter", by.brightness),
           amount("--contrast", "Make it flatter or harder", by.contrast),
           s.force.option()},
          "  flambeau palette photo.jpg --saturation 0.3 -o photo.ugr\n"
          "  flambeau palette dusk --hue 40 --reverse -o dawn.map\n"
          "  flambeau palette sunsets.ugr:Dusk --blur 0.2 -o dusk.ggr",
          [settings] { return run_palette(*settings); }};
}

}  // namespace flambeau::cli
