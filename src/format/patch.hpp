#pragma once

#include "format/dialect.hpp"
#include "format/xml.hpp"

namespace flambeau::format {

/// How much of the original is written anew.
enum class Patch : std::uint8_t {
  edits,   ///< Only what differs.
  xforms,  ///< Also all that is known of each xform, so that nothing is left to what the file implies.
};

/// Makes in `original` the changes that lead from `before` to `after`. Those two are our own writing of its flame, in
/// its dialect, as it was read and as it is now. The result is not checked.
void patch(Element& original, const Element& before, const Element& after, const Dialect& dialect, Patch extent);

}  // namespace flambeau::format
