#pragma once

// flam3's <motion> in an xform, and Fractorium's <flame_motion>. Each amount in one is a track that adds a wave, and
// follows the turns of a loop.

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "flame/address.hpp"
#include "format/attributes.hpp"
#include "format/reading.hpp"
#include "format/write_variations.hpp"

namespace flambeau::format {

void read_flame_motions(const Element& flame, Reading& reading);
/// Gives the xform at `place` the variations that they move and it lacks. Returns what else they say, as elements.
std::vector<std::string> read_motions(const Element& element, Attributes& attributes, const Address& place,
                                      Xform& xform, Reading& reading);

/// Whether either element can hold the flame's track.
bool is_motion(const Flame& flame, const Track& track);

/// The flame's motions as elements, each on a line.
struct MotionLines {
  std::string own{};
  std::map<const Xform*, std::string> of_xforms{};
};

MotionLines write_motions(const Flame& flame, const Writing& writing);

}  // namespace flambeau::format
