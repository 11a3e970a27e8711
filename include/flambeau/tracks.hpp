#pragma once

// Tracks from text, as `--curve` takes it. docs/animation.md has the syntax.

#include <span>
#include <string_view>

#include "flambeau/flame.hpp"

namespace flambeau {

/// From `TARGET=CURVE`, such as "zoom=0:0,eased,8:6", "rotate+=sin(30,0.5)" or "xforms.0.affine.turn=0:0,8:360". A key
/// is seconds:value. Throws an Error that names what is wrong; the path is checked by `add_track`.
Track parse_track(std::string_view text);

/// The path may be spelt in any way that `set` takes, and a track of its weight adds a variation that the xform lacks.
/// One that sets a value replaces any other that does, and comes before those that change that value further. An
/// unknown path or a key that the setting cannot have is an Error, and changes nothing.
void add_track(Flame& flame, Track track);
/// Adds it to each flame that has the path. It is an Error if none has.
void add_track(std::span<Flame> flames, const Track& track);

}  // namespace flambeau
