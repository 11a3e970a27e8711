#pragma once

#include "flambeau/flame.hpp"

namespace flambeau {

/// In every layer, final xforms too.
template <class Visit>
void for_each_xform(const Flame& flame, const Visit& visit) {
  for (const Layer& layer : flame.layers) {
    for (const Xform& xform : layer.xforms) visit(xform);
    for (const Xform& xform : layer.finals) visit(xform);
  }
}

/// Those of motions too.
template <class Visit>
void for_each_variation(const Flame& flame, const Visit& visit) {
  for_each_xform(flame, [&](const Xform& xform) {
    for (const Variation& variation : xform.variations) visit(variation);
    for (const Oscillation& motion : xform.motions) {
      for (const Variation& amounts : motion.variations) visit(amounts);
    }
  });
}

}  // namespace flambeau
