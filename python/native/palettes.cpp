#include "convert.hpp"
#include "flambeau/breed.hpp"
#include "flambeau/palette.hpp"
#include "flambeau/replace.hpp"
#include "request.hpp"

namespace flambeau::python {

void bind_palettes(nb::module_& module) {
  define(module, "load_palette", [](nb::handle given, nb::handle name) {
    return to_python(load_palette(path_from(given), from_python<std::string>(name, "name")));
  });
  define(module, "palette_names", [] { return to_python(palette_names()); });
  define(module, "named_palette", [](nb::handle name, std::uint64_t seed) {
    return to_python(named_palette(from_python<std::string>(name, "name"), seed));
  });
  define(module, "flam3_palettes", [] {
    nb::list all;
    for (const NamedPalette& each : without_gil([] { return flam3_palettes(); }))
      all.append(nb::make_tuple(to_python(each.name), to_python(each.colors)));
    return all;
  });
  define(module, "palette_from_picture", [](nb::handle given) {
    const std::filesystem::path path = path_from(given);
    return to_python(without_gil([&] { return palette_from_picture(path); }));
  });
  define(module, "adjust_palette",
         [](nb::handle palette, nb::handle reverse, nb::handle frequency, nb::handle shift, nb::handle blur,
            nb::handle hue, nb::handle saturation, nb::handle brightness, nb::handle contrast) {
           const PaletteAdjustments adjustments{.reverse = from_python<bool>(reverse, "reverse"),
                                                .frequency = from_python<int>(frequency, "frequency"),
                                                .shift = from_python<double>(shift, "shift"),
                                                .blur = from_python<double>(blur, "blur"),
                                                .hue = from_python<double>(hue, "hue"),
                                                .saturation = from_python<double>(saturation, "saturation"),
                                                .brightness = from_python<double>(brightness, "brightness"),
                                                .contrast = from_python<double>(contrast, "contrast")};
           return to_python(adjusted(from_python<Palette>(palette, "palette"), adjustments));
         });
  define(module, "save_palette", [](nb::handle palette, nb::handle path, nb::handle name, nb::handle force) {
    advising(force_name, [&] {
      save_palette(from_python<Palette>(palette, "palette"), path_from(path), from_python<std::string>(name, "name"),
                   from_python<bool>(force, "force"));
    });
  });
}

}  // namespace flambeau::python
