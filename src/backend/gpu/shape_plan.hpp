#pragma once

#include <cstddef>
#include <vector>

#include "backend/device.hpp"

namespace flambeau::gpu {

inline std::size_t word_bytes(Precision precision) { return precision == Precision::double_ ? 8 : 4; }

/// Which xforms share code, where their constants are kept, and whether walkers are regrouped by the code that they
/// run next. No choice here changes the picture.
struct ShapePlan {
  /// What the device can spare.
  struct Room {
    std::size_t staged_bytes;  ///< Of a block's shared memory, for constants and the choice of xform,
    std::size_t walker_bytes;  ///< and for each walker while they are regrouped.
    int lanes;                 ///< Roughly how many threads run in step.
  };

  ShapePlan(const backend::Pass& pass, const Room& room);

  Precision precision;
  std::vector<std::vector<std::size_t>> shapes;     ///< The xforms that run each piece of code.
  std::size_t kept_words;                           ///< What a walker takes from one step to the next.
  std::size_t row_words = 0;                        ///< In each xform's row of constants.
  bool stages_rows = false, stages_choice = false;  ///< Whether they are copied to shared memory.
  std::size_t staged_words = 0;
  bool regroups = false;
};

}  // namespace flambeau::gpu
