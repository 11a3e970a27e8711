#include "studio/reel.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "flambeau/track_value.hpp"
#include "studio/shelf.hpp"

namespace flambeau::studio {
namespace {

std::vector<Flame> flames_of(const Json& json, const Images& images) {
  constexpr int longest = std::numeric_limits<int>::max();
  std::vector<Flame> flames;
  for (const Json& flame : json.at("flames")) flames.push_back(images.drawable_flame_of(flame));
  // An animation's own message would call a single one flame 0.
  check_flames(flames);
  const bool is_sized = json.contains("width");
  const int width = is_sized ? whole_of(json, "width", 1, longest) : flames.front().width;
  const int height = is_sized ? whole_of(json, "height", 1, longest) : flames.front().height;
  for (Flame& flame : flames) flame.resize(width, height);
  return flames;
}

}  // namespace

Reel::Reel(const Json& json, const Images& images, const Sounds& sounds)
    : play_(static_cast<Play>(whole_of(json, "play", 0, static_cast<int>(Play::sequence)))),
      flames_(flames_of(json, images)),
      timeline_(timeline_of(json, sounds)) {}

Timeline Reel::timeline_of(const Json& json, const Sounds& sounds) const {
  Animation animation = play_ == Play::sequence ? Animation::sequence(flames_, {.closed = json.value("closed", false)})
                        : play_ == Play::loop   ? Animation::loop(flames_.front())
                                                : Animation::keyframes({flames_.front()});
  Length length{.seconds = json.value("seconds", 0.0), .fps = json.at("fps").get<double>()};
  const std::string sound = json.value("sound", "");
  if (!sound.empty()) return Timeline(std::move(animation), length, sounds.at(sound));
  if (length.seconds == 0) {
    length.seconds = std::max(play_ == Play::still ? Pace().turn_seconds : animation.seconds(), 1 / length.fps);
    length.seconds = std::max(length.seconds, animation.track_seconds());
  }
  return Timeline(std::move(animation), length);
}

/// In a sequence each loop takes 1, and so does the transition after it.
double Reel::progress(int flame, int frame) const {
  const double within = frame < timeline_.frames() ? std::fmod(frame, timeline_.frames() / timeline_.rounds()) : frame;
  return timeline_.time_of(within) - 2 * flame;
}

Json Reel::layout() const {
  const auto first_at = [&](int flame, double share) {
    int low = 0, high = static_cast<int>(std::ceil(timeline_.frames() / timeline_.rounds()));
    while (low < high) {
      const int middle = (low + high) / 2;
      if (progress(flame, middle) < share) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  };
  Json loops = Json::array();
  for (int flame = 0; flame < std::ssize(flames_); ++flame) loops.push_back({first_at(flame, 0), first_at(flame, 1)});
  return {{"frames", timeline_.frames()}, {"fps", timeline_.fps()}, {"rounds", timeline_.rounds()}, {"loops", loops}};
}

std::vector<double> Reel::curves(int flame, int count, int step) const {
  constexpr std::size_t most_values = 1 << 22;
  if (flame >= std::ssize(flames_)) throw Error("the reel has no such flame");
  const Flame& own = flames_[flame];
  if (own.tracks.size() * count > most_values) throw Error("too many of the curves' values were asked for");
  const double turns = play_ == Play::loop ? std::max(std::ceil(own.pace.turns), 1.0) : own.pace.turns;
  std::vector<double> values;
  for (const Track& track : own.tracks) {
    for (int frame = 0; frame < count * step; frame += step) {
      const double share = track.clock == Track::Clock::turns ? std::clamp(progress(flame, frame), 0.0, 1.0) : 0;
      values.push_back(track_value(track, timeline_.playhead(frame), own.fps, share * turns));
    }
  }
  return values;
}

}  // namespace flambeau::studio
