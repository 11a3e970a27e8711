// Maps that change only the depth, z.

#include "variations/catalog.hpp"

namespace flambeau::variations {
namespace {

/// A result that leaves x and y alone, whether it is added to a sum or replaces the point.
Result only_depth(const Call& v, Real z) { return v.stage == Stage::regular ? Result{0, 0, z} : Result{v.x, v.y, z}; }

}  // namespace

void declare_depth(Catalog& catalog) {
  catalog.add("flatten", "Discards the depth gathered so far, whatever the weight.", {}, [](Call& v) -> Result {
    v.sum.z = 0;
    return only_depth(v, 0);
  });

  catalog.add("zcone", "Lifts the point by its distance from the z axis, which makes a cone.", {},
              [](Call& v) -> Result { return only_depth(v, v.weight * v.r()); });

  catalog.add("ztranslate", "Lifts the point by the weight.", {},
              [](Call& v) -> Result {
                return {0, 0, v.weight};
              })
      .additive();
}

}  // namespace flambeau::variations
