#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/string.h>

#include <atomic>

#include "arrays.hpp"
#include "flambeau/error.hpp"

namespace flambeau::python {
namespace {

/// Lets one thread watch and cancel another's render, which then never needs the GIL.
struct Watch {
  std::atomic<double> share = 0;
  std::atomic<bool> cancelled = false;

  std::function<void(double)> progress() {
    return [this](double done) {
      share = done;
      if (cancelled) throw Error("the render was cancelled");
    };
  }
};

RenderOptions watched(RenderOptions options, Watch& watch) {
  options.progress = watch.progress();
  return options;
}

/// With this size and quality, unless they are None.
Flame adjusted(Flame flame, nb::handle size, nb::handle quality) {
  if (!size.is_none()) flame = resized(std::move(flame), size);
  if (!quality.is_none()) flame.quality = from_python<double>(quality, "quality");
  return flame;
}

void bind_options(nb::module_& module) {
  nb::class_<Watch>(module, "Watch")
      .def(nb::init<>())
      .def("share", [](const Watch& watch) { return watch.share.load(); })
      .def("cancel", [](Watch& watch) { watch.cancelled = true; });
  const nb::class_<PixelFormat> format_class(module, "PixelFormat");
  module.def("pixel_format", [](int depth, bool alpha) { return PixelFormat{static_cast<Depth>(depth), alpha}; });
  const nb::class_<RenderOptions> options_class(module, "Options");
  module.def("options", [](PixelFormat format, std::uint64_t seed, nb::handle precision, const nb::bytes& checkpoint) {
    return RenderOptions{.seed = seed,
                         .precision = from_python<Precision>(precision, "precision"),
                         .format = format,
                         .checkpoint = std::string(checkpoint.c_str(), checkpoint.size())};
  });
}

void bind_renderer(nb::module_& module) {
  using Self = Held<Renderer>;
  const auto unlocked = nb::call_guard<nb::gil_scoped_release>();
  nb::class_<Checkpoint>(module, "Checkpoint")
      .def(nb::init<std::filesystem::path>(), unlocked)
      .def("flame", [](const Checkpoint& checkpoint) { return to_python(checkpoint.flame()); });
  nb::class_<Self>(module, "Renderer")
      .def(nb::init<std::string, int>(), unlocked)
      .def("render",
           [](Self& self, nb::handle given, const nb::tuple& changes, const RenderOptions& options, Watch& watch) {
             const Flame flame = adjusted(from_python<Flame>(given, "flame"), changes[0], changes[1]);
             return to_array(without_gil([&] { return self->render(flame, watched(options, watch)).image; }));
           })
      .def("render_many",
           [](Self& self, nb::handle given, const nb::tuple& changes, const RenderOptions& options, Watch& watch) {
             auto flames = from_python<std::vector<Flame>>(given, "flames");
             for (Flame& flame : flames) flame = adjusted(std::move(flame), changes[0], changes[1]);
             std::vector<Image> images =
                 without_gil([&] { return self->render_many(flames, watched(options, watch)); });
             nb::list arrays;
             for (Image& image : images) arrays.append(to_array(std::move(image)));
             return arrays;
           })
      .def("develop", [](Self& self, const Checkpoint& checkpoint, nb::handle given, const RenderOptions& options,
                         Watch& watch) {
        const auto flame = from_python<Flame>(given, "flame");
        return to_array(without_gil([&] { return self->develop(checkpoint, flame, watched(options, watch)).image; }));
      });
}

void bind_progressive(nb::module_& module) {
  using Self = Held<Progressive>;
  const auto unlocked = nb::call_guard<nb::gil_scoped_release>();
  nb::class_<Self>(module, "Progressive")
      .def(nb::init<std::string, int>(), unlocked)
      .def("show",
           [](Self& self, nb::handle given, const RenderOptions& options) {
             const auto flame = from_python<Flame>(given, "flame");
             without_gil([&] { self->show(flame, options); });
           })
      .def(
          "refine", [](Self& self, double quality, Watch& watch) { self->refine(quality, watch.progress()); }, unlocked)
      .def("quality", [](Self& self) { return self->quality(); })
      .def("picture",
           [](Self& self, PixelFormat format) { return to_array(without_gil([&] { return self->picture(format); })); })
      .def("picture_on_cuda",
           [](Self& self, PixelFormat format) {
             return to_array(without_gil([&] { return self->picture_on_cuda(format); }));
           })
      .def("histogram", [](Self& self) { return to_array(without_gil([&] { return self->histogram(); })); });
}

void save_pixels(const nb::ndarray<nb::ro, nb::ndim<3>, nb::c_contig, nb::device::cpu>& pixels, PixelFormat format,
                 const std::filesystem::path& path, nb::handle genome, double dpi, int jpeg_quality) {
  const auto* const bytes = static_cast<const std::uint8_t*>(pixels.data());
  Image image{.width = static_cast<int>(pixels.shape(1)),
              .height = static_cast<int>(pixels.shape(0)),
              .pixels = {bytes, bytes + pixels.nbytes()},
              .format = format};
  if (auto xml = from_python<std::string>(genome, "genome"); !xml.empty()) image.text["flam3_genome"] = std::move(xml);
  without_gil([&] { save(image, path, {.dpi = dpi, .jpeg_quality = jpeg_quality}); });
}

}  // namespace

void bind_rendering(nb::module_& module) {
  bind_options(module);
  bind_renderer(module);
  bind_progressive(module);
  module.def("devices", [] { return to_python(without_gil(devices)); });
  module.def("save_image", save_pixels);
}

}  // namespace flambeau::python
