#include <fmt/format.h>

#include "flambeau/error.hpp"
#include "flambeau/flame.hpp"
#include "flame/address.hpp"
#include "flame/envelope.hpp"
#include "flame/limits.hpp"

namespace flambeau {

void Flame::resize(int new_width, int new_height) {
  if (new_width < 1 || new_height < 1 || new_width > limits::side || new_height > limits::side) {
    throw Error(fmt::format("the size is {}x{}; each side must be from 1 to {}", new_width, new_height, limits::side));
  }
  if (width < 1) throw Error(fmt::format("a flame of width {} has no field of view to keep", width));
  const double factor = static_cast<double>(new_width) / width;
  camera.scale *= factor;
  bool is_in_pixels = false;
  for (std::size_t i = 0; i < tracks.size(); ++i) {
    Track& track = tracks[i];
    if (i == 0 || !is_addend(track, tracks[i - 1]))
      is_in_pixels = track.path == "scale" && track.action != Track::Action::multiply;
    if (!is_in_pixels) continue;
    change_values(track.envelope, [=](double y) { return y * factor; });
    if (track.source != Track::Source::keys) track.amount *= factor;
  }
  width = new_width;
  height = new_height;
}

}  // namespace flambeau
