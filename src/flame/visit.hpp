#pragma once

#include "flambeau/flame.hpp"

namespace flambeau {

/// In every layer, final and background xforms too. They are constant if the flame is.
void for_each_xform(auto& flame, const auto& visit) {
  for (auto& layer : flame.layers) {
    for (auto& xform : layer.xforms) visit(xform);
    for (auto& xform : layer.finals) visit(xform);
    for (auto& xform : layer.backdrops) visit(xform);
  }
}

/// Dormant ones too.
void for_each_variation(auto& flame, const auto& visit) {
  for_each_xform(flame, [&](auto& xform) {
    for (auto& variation : xform.variations) visit(variation);
    for (auto& variation : xform.dormant) visit(variation);
  });
}

}  // namespace flambeau
