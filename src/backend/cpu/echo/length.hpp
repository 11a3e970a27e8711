#pragma once

// How long an echo will be.

#include <algorithm>
#include <cmath>

#include "film/echo.hpp"

namespace flambeau::cpu {

/// The lanes at which `film::squared_progress` reaches 1, if each lands by the chance `yield`.
inline float lanes_for(const film::Echo& echo, const film::Tuning& tuning, float yield) {
  const auto lane_work = static_cast<float>(echo.depth + 1);
  const float reach = tuning.budget * echo.appetite / lane_work;
  return std::min(reach / (2 + std::sqrt(4 + yield * reach)), tuning.most_work / lane_work);
}

/// They are played in whole pairs of vectors.
inline constexpr std::size_t round_lanes = 32;

/// At most so many, or 0 if it is over. It depends on how many have landed, but not on where.
inline std::size_t next_round(const film::Echo& echo, const film::Tuning& tuning, std::size_t most) {
  // Until more are known, it expects a high yield, which needs few lanes.
  constexpr float supposed_landings = 6, supposed_lanes = 8;
  const float played = static_cast<float>(echo.work) / static_cast<float>(echo.depth + 1);
  const float yield = (static_cast<float>(echo.landings) + supposed_landings) / (played + supposed_lanes);
  const float left = std::clamp(lanes_for(echo, tuning, yield) - played, echo.work == 0 ? float{round_lanes} : 0,
                                static_cast<float>(most));
  return (static_cast<std::size_t>(left) + round_lanes / 2) / round_lanes * round_lanes;
}

}  // namespace flambeau::cpu
