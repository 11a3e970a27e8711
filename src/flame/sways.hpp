#pragma once

#include <array>
#include <string_view>

namespace flambeau {

/// The paths that a Sway can move, which are those that Fractorium's can.
inline constexpr auto swayed_paths = std::to_array<std::string_view>(
    {"zoom", "rotate", "center_x", "center_y", "cam_zpos", "cam_persp", "cam_yaw", "cam_pitch", "cam_dof", "brightness",
     "gamma", "gamma_threshold", "vibrancy", "highlight_power", "logscale_k2", "rand_range", "background.r",
     "background.g", "background.b"});

}  // namespace flambeau
