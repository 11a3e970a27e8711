#pragma once

// Putting a link into a chain of xforms, and taking one out. The indices are those of xforms that are no finals.

#include "flambeau/edit.hpp"

namespace flambeau {

/// One that leaves alone the place and the colour of the points that go to `beside` or come from it.
Xform neutral_xform(const Flame& flame, const Layer& layer, const Xform& beside);

/// The link comes last in the list.
void add_link(Flame& flame, std::size_t layer, std::size_t index, Side side);

/// Joins the xforms on either side of this one, so that it can be removed.
void bypass(Flame& flame, std::size_t layer, std::size_t index);

}  // namespace flambeau
