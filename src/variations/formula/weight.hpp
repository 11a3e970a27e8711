#pragma once

// What a weight of 0 does.

#include <span>

#include "flambeau/flame.hpp"

namespace flambeau::formula {

/// Whether the variation does nothing without weight. Most pre and post forms would move the point to the origin, and
/// some others colour, cut or flatten all the same.
bool fades_with_weight(const Variation& variation, bool depth_shows);

/// Replaces each variation that does nothing at any of the `moments` by a plain one, since 0 times the result of its
/// formula may be NaN.
void silence_idle(std::span<Flame> moments);

}  // namespace flambeau::formula
