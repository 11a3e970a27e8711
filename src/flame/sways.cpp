#include "flame/sways.hpp"

#include <array>
#include <limits>

#include "flame/limits.hpp"

namespace flambeau {

std::span<const Swayed> swayed_settings() {
  constexpr double any = std::numeric_limits<double>::infinity();
  static constexpr auto settings = std::to_array<Swayed>({
      {"zoom", [](Flame& f) -> double& { return f.camera.zoom; }, -limits::zoom, limits::zoom},
      {"rotate", [](Flame& f) -> double& { return f.camera.rotate; }, -any, any},
      {"center_x", [](Flame& f) -> double& { return f.camera.center_x; }, -any, any},
      {"center_y", [](Flame& f) -> double& { return f.camera.center_y; }, -any, any},
      {"cam_zpos", [](Flame& f) -> double& { return f.camera.z; }, -any, any},
      {"cam_persp", [](Flame& f) -> double& { return f.camera.perspective; }, -any, any},
      {"cam_yaw", [](Flame& f) -> double& { return f.camera.yaw; }, -any, any},
      {"cam_pitch", [](Flame& f) -> double& { return f.camera.pitch; }, -any, any},
      {"cam_dof", [](Flame& f) -> double& { return f.camera.depth_blur; }, -any, any},
      {"brightness", [](Flame& f) -> double& { return f.tone.brightness; }, 0, any},
      {"gamma", [](Flame& f) -> double& { return f.tone.gamma; }, 0.01, any},
      {"gamma_threshold", [](Flame& f) -> double& { return f.tone.gamma_threshold; }, 0, any},
      {"vibrancy", [](Flame& f) -> double& { return f.tone.vibrancy; }, -any, any},
      {"highlight_power", [](Flame& f) -> double& { return f.tone.highlight_power; }, -any, any},
      {"logscale_k2", [](Flame& f) -> double& { return f.tone.density_scale; }, 0, any},
      {"rand_range", [](Flame& f) -> double& { return f.orbits.start_range; }, 0, any},
      {"background_r", [](Flame& f) -> double& { return f.tone.background.r; }, 0, 1},
      {"background_g", [](Flame& f) -> double& { return f.tone.background.g; }, 0, 1},
      {"background_b", [](Flame& f) -> double& { return f.tone.background.b; }, 0, 1},
  });
  return settings;
}

}  // namespace flambeau
