#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/string.h>

#include "convert.hpp"
#include "flambeau/animation.hpp"
#include "flambeau/file.hpp"
#include "flambeau/output.hpp"

namespace flambeau::python {
namespace {

using Flames = std::vector<Flame>;

/// For each entry, its flame or None, its error, and what is not supported.
nb::list read_flames(nb::handle source, const std::string& dialect, bool ignore_unknown, nb::handle formulas) {
  const ReadOptions options{.dialect = dialect,
                            .ignore_unknown = ignore_unknown,
                            .formulas = from_python<std::vector<Variation>>(formulas, "variations")};
  std::vector<Entry> entries;
  if (nb::isinstance<nb::bytes>(source)) {
    const auto bytes = nb::borrow<nb::bytes>(source);
    const std::string_view content(bytes.c_str(), bytes.size());
    entries = without_gil([&] { return parse(content, "<text>", options); });
  } else {
    const auto path = nb::cast<std::filesystem::path>(source);
    entries = without_gil([&] { return load(path, options); });
  }
  nb::list result;
  for (const Entry& entry : entries) {
    result.append(nb::make_tuple(entry.flame ? to_python(*entry.flame) : nb::none(), to_python(entry.error),
                                 to_python(entry.unsupported)));
  }
  return result;
}

void bind_files(nb::module_& module) {
  module.def("read", read_flames);
  module.def("to_xml", [](nb::handle given, const std::string& dialect) {
    const auto flames = from_python<Flames>(given, "flames");
    const Document document = without_gil([&] { return to_xml(flames, dialect); });
    return nb::make_tuple(to_python(document.xml), to_python(document.lost));
  });
  module.def("write_file", [](const std::filesystem::path& path, nb::handle text) {
    const auto content = from_python<std::string>(text, "text");
    const std::string_view part = content;
    without_gil([&] { write_file(path, {&part, 1}); });
  });
}

void bind_breeding(nb::module_& module) {
  module.def("random_flame", [](std::uint64_t seed, nb::handle size, nb::handle given) {
    const auto sides = from_python<Size>(size, "size");
    const auto options = from_python<BreedOptions>(given, "options");
    return to_python(without_gil([&] { return random_flame(seed, sides[0], sides[1], options).flame; }));
  });
  module.def("breed", [](nb::handle flames, std::uint64_t seed, nb::handle given) {
    const auto parents = from_python<Flames>(flames, "parents");
    const auto options = from_python<BreedOptions>(given, "options");
    return to_python(without_gil([&] {
      return (parents.size() == 2 ? cross(parents[0], parents[1], seed, options) : mutate(parents.at(0), seed, options))
          .flame;
    }));
  });
  module.def("framed", [](nb::handle given) {
    auto flame = from_python<Flame>(given, "flame");
    without_gil([&] { auto_frame(flame); });
    return to_python(flame.camera);
  });
  module.def("palette_names", [] { return to_python(palette_names()); });
  module.def("named_palette",
             [](const std::string& name, std::uint64_t seed) { return to_python(named_palette(name, seed)); });
}

void bind_animation(nb::module_& module) {
  nb::class_<Animation>(module, "Animation")
      .def("start", &Animation::start)
      .def("end", &Animation::end)
      .def("at", [](const Animation& animation, double time) {
        return to_python(without_gil([&] { return animation.at(time); }));
      });
  module.def("keyframes", [](nb::handle keys, double stagger) {
    return Animation::keyframes(from_python<Flames>(keys, "flames"), stagger);
  });
  module.def("loop", [](nb::handle flame) { return Animation::loop(from_python<Flame>(flame, "flame")); });
  module.def("sequence", [](nb::handle flames, int loops, bool closed, double stagger, bool eased) {
    return Animation::sequence(from_python<Flames>(flames, "flames"), {loops, closed, stagger, eased});
  });
}

}  // namespace

void bind_flames(nb::module_& module) {
  // One of each record as C++ makes it, so that the dataclasses can be held to the same defaults.
  module.def("defaults", [] {
    const Xform xform{.variations = {Variation{}}, .motions = {Oscillation{}}};
    Flame flame{.layers = {Layer{.xforms = {xform}}}};
    flame.tone.curves[0].points.emplace_back();
    return nb::make_tuple(to_python(flame), to_python(BreedOptions{}));
  });
  module.def("validate", [](nb::handle flame) { from_python<Flame>(flame, "flame").validate(); });
  module.def("resized", [](nb::handle given, nb::handle size) {
    return to_python(resized(from_python<Flame>(given, "flame"), size));
  });
  bind_files(module);
  bind_breeding(module);
  bind_animation(module);
}

}  // namespace flambeau::python
