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
      if (cancelled || is_exiting()) throw Error("the render was cancelled");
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

/// The constructor of what holds a device.
template <class Type>
void open_on_device(Held<Type>* self, nb::handle device, int threads) {
  const auto name = from_python<std::string>(device, "device");
  without_gil([&] { new (self) Held<Type>(name, threads); });
}

void bind_options(nb::module_& module) {
  nb::class_<Watch>(module, "Watch")
      .def(nb::init<>())
      .def("share", [](const Watch& watch) { return watch.share.load(); })
      .def("cancel", [](Watch& watch) { watch.cancelled = true; });
  const nb::class_<PixelFormat> format_class(module, "PixelFormat");
  define(module, "pixel_format", [](int depth, bool alpha) { return PixelFormat{static_cast<Depth>(depth), alpha}; });
  const nb::class_<RenderOptions> options_class(module, "Options");
  define(module, "options", [](PixelFormat format, std::uint64_t seed, nb::handle precision, nb::handle checkpoint) {
    return RenderOptions{
        .seed = seed,
        .precision = from_python<Precision>(precision, "precision"),
        .format = format,
        .checkpoint = checkpoint.is_none() ? "" : from_python<std::filesystem::path>(checkpoint, "checkpoint")};
  });
}

void bind_renderer(nb::module_& module) {
  using Self = Held<Renderer>;
  nb::class_<Checkpoint> saved(module, "Checkpoint");
  define(saved, "__init__", [](Checkpoint* self, nb::handle given) {
    const std::filesystem::path path = path_from(given);
    without_gil([&] { new (self) Checkpoint(path); });
  });
  define(saved, "flame", [](const Checkpoint& checkpoint) { return to_python(checkpoint.flame()); });
  nb::class_<Self> type(module, "Renderer");
  define(type, "__init__", open_on_device<Renderer>);
  define(type, "render",
         [](Self& self, nb::handle given, const nb::tuple& changes, const RenderOptions& options, Watch& watch) {
           const Flame flame = adjusted(from_python<Flame>(given, "flame"), changes[0], changes[1]);
           return to_array(without_gil([&] { return self->render(flame, watched(options, watch)).image; }));
         });
  define(type, "render_many",
         [](Self& self, nb::handle given, const nb::tuple& changes, const RenderOptions& options, Watch& watch) {
           auto flames = from_python<std::vector<Flame>>(given, "flames");
           for (Flame& flame : flames) flame = adjusted(std::move(flame), changes[0], changes[1]);
           std::vector<Image> images = without_gil([&] { return self->render_many(flames, watched(options, watch)); });
           nb::list arrays;
           for (Image& image : images) arrays.append(to_array(std::move(image)));
           return arrays;
         });
  define(
      type, "develop",
      [](Self& self, const Checkpoint& checkpoint, nb::handle given, const RenderOptions& options, Watch& watch) {
        const auto flame = from_python<Flame>(given, "flame");
        return to_array(without_gil([&] { return self->develop(checkpoint, flame, watched(options, watch)).image; }));
      });
}

void bind_progressive(nb::module_& module) {
  using Self = Held<Progressive>;
  nb::class_<Self> type(module, "Progressive");
  define(type, "__init__", open_on_device<Progressive>);
  define(type, "show", [](Self& self, nb::handle given, const RenderOptions& options) {
    const auto flame = from_python<Flame>(given, "flame");
    without_gil([&] { self->show(flame, options); });
  });
  define(type, "refine", [](Self& self, nb::handle given, Watch& watch) {
    const auto quality = from_python<double>(given, "quality");
    without_gil([&] { self->refine(quality, watch.progress()); });
  });
  define(type, "quality", [](Self& self) { return self->quality(); });
  define(type, "picture",
         [](Self& self, PixelFormat format) { return to_array(without_gil([&] { return self->picture(format); })); });
  define(type, "picture_on_cuda", [](Self& self, PixelFormat format) {
    return to_array(without_gil([&] { return self->picture_on_cuda(format); }));
  });
  define(type, "histogram", [](Self& self) { return to_array(without_gil([&] { return self->histogram(); })); });
}

void save_pixels(const nb::ndarray<nb::ro, nb::ndim<3>, nb::c_contig, nb::device::cpu>& pixels, PixelFormat format,
                 nb::handle given, nb::handle genome, nb::handle dpi, nb::handle jpeg_quality) {
  const std::filesystem::path path = path_from(given);
  const SaveOptions options{.dpi = from_python<double>(dpi, "dpi"),
                            .jpeg_quality = from_python<int>(jpeg_quality, "jpeg_quality")};
  const auto* const bytes = static_cast<const std::uint8_t*>(pixels.data());
  Image image{.width = static_cast<int>(pixels.shape(1)),
              .height = static_cast<int>(pixels.shape(0)),
              .pixels = {bytes, bytes + pixels.nbytes()},
              .format = format};
  if (auto xml = from_python<std::string>(genome, "genome"); !xml.empty()) image.text["flam3_genome"] = std::move(xml);
  without_gil([&] { save(image, path, options); });
}

}  // namespace

void bind_rendering(nb::module_& module) {
  bind_options(module);
  bind_renderer(module);
  bind_progressive(module);
  define(module, "devices", [] { return to_python(without_gil(devices)); });
  define(module, "save_image", save_pixels);
}

}  // namespace flambeau::python
