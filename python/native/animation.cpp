#include "flambeau/animation.hpp"

#include "convert.hpp"
#include "flambeau/tracks.hpp"

namespace flambeau::python {
namespace {

std::vector<Flame> flames_from(nb::handle flames) { return from_python<std::vector<Flame>>(flames, "flames"); }

Track track_from(nb::handle path, nb::handle curve) {
  return parse_track(from_python<std::string>(path, "path") + "=" + from_python<std::string>(curve, "curve"));
}

void bind_changes(nb::class_<Animation>& type) {
  define(type, "with_curve", [](const Animation& animation, nb::handle path, nb::handle curve) {
    const Track track = track_from(path, curve);
    return animation.edited([&](std::span<Flame> flames) { add_track(flames, track); });
  });
  // The caller keeps the function alive, since the last copy of an animation may die without the GIL.
  define(type, "following", [](const Animation& animation, nb::handle path, nb::handle function) {
    return animation.following(from_python<std::string>(path, "path"), [function](double seconds) {
      const Locked locked;
      return from_python<double>(call_python(function, nb::make_tuple(seconds)), "what a curve's function gives");
    });
  });
  define(type, "sized", [](const Animation& animation, nb::handle size, nb::handle quality) {
    return animation.edited([&](std::span<Flame> flames) {
      for (Flame& flame : flames) {
        if (!size.is_none()) flame = resized(std::move(flame), size);
        if (!quality.is_none()) flame.quality = from_python<double>(quality, "quality");
      }
    });
  });
}

}  // namespace

void bind_animation(nb::module_& module) {
  nb::class_<Animation> type(module, "Animation");
  type.def("start", &Animation::start).def("end", &Animation::end).def("seconds", &Animation::seconds);
  type.def("fps", &Animation::fps);
  define(type, "time_of", [](const Animation& animation, nb::handle frame, nb::handle frames) {
    return animation.time_of(from_python<double>(frame, "frame"), from_python<double>(frames, "frames"));
  });
  define(type, "at", [](const Animation& animation, nb::handle given, nb::handle seconds) {
    const auto time = from_python<double>(given, "time");
    const Playhead playhead{seconds.is_none() ? 0 : from_python<double>(seconds, "seconds")};
    const Playhead* const chosen = seconds.is_none() ? nullptr : &playhead;
    return to_python(without_gil([&] { return animation.at(time, chosen); }));
  });
  bind_changes(type);
  define(module, "keyframes", [](nb::handle keys, nb::handle stagger) {
    return Animation::keyframes(flames_from(keys), from_python<double>(stagger, "stagger"));
  });
  define(module, "loop", [](nb::handle flame) { return Animation::loop(from_python<Flame>(flame, "flame")); });
  define(module, "sequence",
         [](nb::handle flames, nb::handle loops, nb::handle closed, nb::handle stagger, nb::handle eased) {
           return Animation::sequence(flames_from(flames),
                                      {from_python<int>(loops, "loops"), from_python<bool>(closed, "closed"),
                                       from_python<double>(stagger, "stagger"), from_python<bool>(eased, "eased")});
         });
  define(module, "with_curve", [](nb::handle given, nb::handle path, nb::handle curve) {
    Flame flame = as_it_is(given);
    add_track(flame, track_from(path, curve));
    return to_python(flame);
  });
}

}  // namespace flambeau::python
