#pragma once

#include <vector>

#include "expr/value.hpp"
#include "program/program.hpp"
#include "variations/call.hpp"

namespace flambeau::program {

/// Turns a colour coordinate and an opacity into 19 bits. Both are dithered, so their averages are exact.
class Shading {
 public:
  /// If it `hides`, some points have no opacity whatever their xform's.
  Shading(const Flame& flame, const Layer& layer, double unit_hit, bool hides);

  /// False if all points are equally opaque.
  bool uses_opacity() const { return uses_opacity_; }
  /// What `shade` takes for this xform: 0 to 1.
  double opacity(const Xform& xform) const;
  /// Records the value of `slot::shade`, given 32 random bits.
  expr::Int shade(expr::Real color, expr::Real opacity, expr::Int bits) const;
  /// Records the detail of a `film::Record::color`, given its shade and the same bits.
  expr::Int color_detail(expr::Int shade, const variations::Mark& mark, expr::Int bits) const;
  std::vector<Light> lights() const;

 private:
  /// The light of a channel at 1.
  double unit_light() const;

  const Flame& flame_;
  const Layer& layer_;
  double unit_hit_, top_opacity_;
  bool uses_opacity_;
  double lights_per_entry_;
};

}  // namespace flambeau::program
