// Work whose result is a file.

#include "arrays.hpp"
#include "flambeau/movie.hpp"
#include "request.hpp"

namespace flambeau::python {
namespace {

using Array = nb::ndarray<nb::ro, nb::ndim<3>, nb::c_contig, nb::device::cpu>;

/// It carries the flame, unless that is None.
Image image_of(const Array& pixels, PixelFormat format, nb::handle flame) {
  const auto* const bytes = static_cast<const std::uint8_t*>(pixels.data());
  Image image{.width = static_cast<int>(pixels.shape(1)),
              .height = static_cast<int>(pixels.shape(0)),
              .pixels = {bytes, bytes + pixels.nbytes()},
              .format = format};
  if (!flame.is_none()) image.text = picture_text(from_python<Flame>(flame, "flame"));
  return image;
}

SaveOptions save_options(nb::handle dpi, nb::handle jpeg_quality) {
  return {.dpi = from_python<double>(dpi, "dpi"), .jpeg_quality = from_python<int>(jpeg_quality, "jpeg_quality")};
}

void bind_images(nb::module_& module) {
  define(module, "save_image",
         [](const Array& pixels, PixelFormat format, nb::handle flame, nb::handle dpi, nb::handle jpeg_quality,
            nb::handle name, nb::handle force) {
           const std::filesystem::path path = path_from(name);
           const SaveOptions options = save_options(dpi, jpeg_quality);
           const Image image = image_of(pixels, format, flame);
           const bool insists = from_python<bool>(force, "force");
           without_gil([&] {
             check_unless(insists, force_name, path, FileKind::picture);
             save(image, path, options);
           });
         });
  define(module, "encode_image",
         [](const Array& pixels, PixelFormat format, nb::handle flame, nb::handle dpi, nb::handle jpeg_quality,
            nb::handle type) {
           SaveOptions options = save_options(dpi, jpeg_quality);
           options.type = from_python<std::string>(type, "format");
           const Image image = image_of(pixels, format, flame);
           const std::string bytes = without_gil([&] { return encode(image, options); });
           return nb::bytes(bytes.data(), bytes.size());
         });
}

void bind_stills(nb::module_& module) {
  define(
      module, "render_to",
      [](Held<Renderer>& renderer, const Request& request, Watch& watch, nb::handle given, nb::handle name) {
        const Flame flame = request.adjusted(from_python<Flame>(given, "flame"));
        const std::filesystem::path path = path_from(name);
        return stats_to_python(without_gil([&] { return render_to_file(*renderer, flame, path, request.job(watch)); }));
      });
  define(module, "develop_to",
         [](Held<Renderer>& renderer, const Request& request, Watch& watch, const Checkpoint& checkpoint,
            nb::handle given, nb::handle name) {
           const auto flame = from_python<Flame>(given, "flame");
           const std::filesystem::path path = path_from(name);
           return stats_to_python(
               without_gil([&] { return develop_to_file(*renderer, checkpoint, flame, path, request.job(watch)); }));
         });
  define(module, "merge", [](nb::handle given, nb::handle name, nb::handle force) {
    const auto inputs = from_python<std::vector<std::filesystem::path>>(given, "checkpoints");
    const std::filesystem::path path = path_from(name);
    const bool insists = from_python<bool>(force, "force");
    without_gil([&] {
      check_unless(insists, force_name, path, FileKind::checkpoint);
      merge(inputs, path, 0, insists);
    });
  });
}

void bind_movies(nb::module_& module) {
  nb::class_<Timeline> type(module, "Timeline");
  type.def("frames", &Timeline::frames);
  define(type, "__init__",
         [](Timeline* self, const Animation& animation, nb::handle frames, nb::handle seconds, nb::handle fps,
            nb::handle sound) {
           Length length{.fps = from_python<double>(fps, "fps")};
           if (!frames.is_none()) length.frames = from_python<int>(frames, "frames");
           if (!seconds.is_none()) length.seconds = from_python<double>(seconds, "seconds");
           if ((!frames.is_none() || !seconds.is_none()) && length.frames == 0 && length.seconds == 0) {
             throw Error("the animation would have 0 frames");
           }
           new (self)
               Timeline(animation, length, sound.is_none() ? std::nullopt : std::optional(nb::cast<Sound>(sound)));
         });
  define(module, "render_frame",
         [](Held<Renderer>& renderer, const Request& request, Watch& watch, const Timeline& timeline, int number) {
           return to_array(without_gil([&] {
             RenderOptions options = request.job(watch).render;
             options.motion = timeline.motion(number);
             return renderer->render(timeline.frame(number), options).image;
           }));
         });
  define(module, "render_movie",
         [](nb::handle device, const Request& request, Watch& watch, const Timeline& timeline, nb::handle name,
            nb::handle begin, nb::handle end, nb::handle skip_existing, nb::handle codec) {
           const std::filesystem::path path = path_from(name);
           MovieOptions options{.job = request.job(watch),
                                .device = from_python<std::string>(device, "device"),
                                .begin = from_python<int>(begin, "begin"),
                                .skip_existing = from_python<bool>(skip_existing, "skip_existing")};
           options.threads = options.job.save.threads;
           if (!end.is_none()) options.end = from_python<int>(end, "end");
           if (!codec.is_none()) options.codec = from_python<std::string>(codec, "codec");
           return stats_to_python(without_gil([&] { return render_movie(timeline, path, options); }));
         });
}

}  // namespace

void bind_jobs(nb::module_& module) {
  bind_images(module);
  bind_stills(module);
  bind_movies(module);
}

}  // namespace flambeau::python
