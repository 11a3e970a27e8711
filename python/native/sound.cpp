#include "flambeau/sound.hpp"

#include "convert.hpp"
#include "gil.hpp"

namespace flambeau::python {

void bind_sound(nb::module_& module) {
  nb::class_<Sound> type(module, "Sound");
  type.def("seconds", &Sound::seconds);
  define(type, "__init__", [](Sound* self, nb::handle name) {
    const std::filesystem::path path = path_from(name);
    new (self) Sound(without_gil([&] { return Sound(path); }));
  });
  define(type, "level", [](const Sound& sound, nb::handle given, nb::handle seconds) {
    const auto track = from_python<Track>(given, "track");
    const auto time = from_python<double>(seconds, "seconds");
    return without_gil([&] { return sound.level(track, time); });
  });
  define(type, "waveform", [](const Sound& sound, int columns) {
    const std::vector<float> peaks = without_gil([&] { return sound.waveform(columns); });
    return to_python(std::vector<double>(peaks.begin(), peaks.end()));
  });
  define(module, "reaction",
         [](nb::handle text) { return to_python(parse_reaction(from_python<std::string>(text, "text"))); });
}

}  // namespace flambeau::python
