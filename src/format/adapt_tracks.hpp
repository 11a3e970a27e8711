#pragma once

// Tracks for other programs: as motion elements, as JWildfire's curves, or lost.

#include <set>
#include <string>

#include "format/dialect.hpp"

namespace flambeau::format {

/// Keeps the tracks that the dialect's motion elements can hold, and poses the flame by the others.
void keep_motions(Flame& flame, const Dialect& dialect, std::set<std::string>& lost);

/// Removes those whose xform or variation the dialect has lost.
void lose_stray_tracks(Flame& flame, std::set<std::string>& lost);

/// Adapts the flame for JWildfire, with a curve for each track that can be one.
void adapt_with_curves(Flame& flame, std::set<std::string>& lost);

}  // namespace flambeau::format
