// The modes of flam3-genome that print a flame for each frame.

#include <fmt/format.h>

#include <algorithm>

#include "environment.hpp"
#include "flambeau/error.hpp"
#include "modes.hpp"

namespace flambeau::cli::flam3 {
namespace {

double stagger() {
  const double given = real("stagger", 0), used = std::clamp(given, 0.0, 1.0);
  if (used != given) warn(fmt::format("stagger runs from 0 to 1, so {} is taken as {}", given, used));
  return used;
}

/// Prints frames of loops and transitions. A `phase` runs from 0 to 1 through either.
class Reel {
 public:
  Reel(const Genomes& file, Listing& listing) : file_(file), listing_(listing) {}

  Animation transition(std::size_t from) const {
    return Animation::sequence({file_.flames[from], file_.flames[from + 1]}, options_);
  }

  void add_turn(const Flame& flame, std::size_t parent, std::int64_t frame, double phase) {
    Markup markup = listing_.shape(flame);
    // Neighbouring frames have one palette, and are joined in the plainest way.
    for (const char* name : {"interpolation", "palette_interpolation", "hsv_rgb_palette_blend"}) {
      markup.element().remove(name);
    }
    listing_.record(markup, fmt::format("rotate {:g}", 360 * phase), {{&file_, parent}});
    add(std::move(markup), frame);
  }

  void add_blend(Flame flame, std::size_t from, std::int64_t frame, double phase) {
    // What cannot be blended is the first flame's to the very end.
    const Flame& first = file_.flames[from];
    flame.interpolation = first.interpolation;
    flame.interpolation.smooth = first.interpolation.smooth && phase == 0;
    flame.filter.shape = first.filter.shape;
    flame.shutter.shape = first.shutter.shape;
    flame.layers.front().palette.mode = first.layers.front().palette.mode;
    Markup markup = listing_.shape(std::move(flame));
    listing_.record(markup, fmt::format("interpolate {:g}", 360 * phase), {{&file_, from}, {&file_, from + 1}});
    add(std::move(markup), frame);
  }

 private:
  void add(Markup markup, std::int64_t frame) {
    markup.hold_still();
    markup.set("time", std::to_string(frame));
    markup.set("name", fmt::format("{}.000000", frame));
    listing_.shift(markup);
    listing_.add(std::move(markup));
  }

  const Genomes& file_;
  Listing& listing_;
  SequenceOptions options_{.loops = 0, .stagger = stagger(), .eased = whole("unsmoother", 0) == 0};
};

/// Hands `frame` and its two neighbours, which its motion blur needs, to `add` with their phases.
void list_three(Listing& listing, const std::function<void(int, double)>& add) {
  const double length = positive_whole("nframes", 100);
  const int middle = whole("frame", 0);
  listing.open("pick");
  for (const int frame : {middle - 1, middle, middle + 1}) add(frame, frame / length);
}

}  // namespace

void list_sequence(const Genomes& file, Listing& listing) {
  const int length = positive_whole("nframes", 100), loops = whole("loops", 1);
  if (loops != 0 && loops != 1) warn(fmt::format("loops={} gives one loop, as in flam3", loops));
  Reel reel(file, listing);
  listing.open("sequence");
  std::int64_t frame = 0;
  for (std::size_t i = 0; i < file.flames.size(); ++i) {
    const Animation loop = Animation::loop(file.flames[i]);
    for (int step = 0; loops != 0 && step < length; ++step) {
      const double phase = static_cast<double>(step) / length;
      reel.add_turn(loop.at(phase), i, frame++, phase);
    }
    if (i + 1 == file.flames.size()) return reel.add_turn(loop.at(0), i, frame, 0);

    // The loop leads into a frame without the xforms that pad the transition.
    reel.add_blend(loop.at(0), i, frame++, 0);
    const Animation transition = reel.transition(i);
    for (int step = 1; step < length; ++step) {
      const double phase = static_cast<double>(step) / length;
      reel.add_blend(transition.at(phase), i, frame++, phase);
    }
  }
}

void list_rotate(const Genomes& file, Listing& listing) {
  if (file.flames.size() != 1) {
    throw Error(fmt::format("rotate takes one flame, and its file has {}", file.flames.size()));
  }
  Reel reel(file, listing);
  const Animation loop = Animation::loop(file.flames.front());
  list_three(listing, [&](int frame, double phase) { reel.add_turn(loop.at(phase), 0, frame, phase); });
}

void list_inter(const Genomes& file, Listing& listing) {
  if (file.flames.size() != 2) {
    throw Error(fmt::format("inter takes two flames, and its file has {}", file.flames.size()));
  }
  Reel reel(file, listing);
  const Animation transition = reel.transition(0);
  list_three(listing, [&](int frame, double phase) { reel.add_blend(transition.at(phase), 0, frame, phase); });
}

void list_animate(const Genomes& file, Listing& listing) {
  const std::vector<Flame>& keys = file.flames;
  const Animation animation = file.as_keyframes(stagger());
  const int first = is_set("begin") ? whole("begin", 0) : frame_of(keys.front());
  const int last = std::max(is_set("end") ? whole("end", 0) : frame_of(keys.back()), first);
  const auto key_at = [&](int frame) { return std::ranges::find(keys, static_cast<double>(frame), &Flame::time); };
  listing.open("animate", Listing::Tags::always);
  for (int frame = first; frame <= last; ++frame) {
    const auto key = key_at(frame);
    Flame flame = key != keys.end() ? *key : animation.at(frame);
    flame.time = frame;
    if (key == keys.end()) flame.interpolation.smooth = false;
    // Only a frame that leads into a keyframe may have to be padded or turned far.
    if (key == keys.end() && key_at(frame + 1) == keys.end())
      flame.interpolation.affines = Interpolation::Affines::linear;
    Markup markup = listing.shape(std::move(flame));
    markup.hold_still();
    if (key == keys.end()) markup.forget_history();
    listing.add(std::move(markup));
  }
}

}  // namespace flambeau::cli::flam3
