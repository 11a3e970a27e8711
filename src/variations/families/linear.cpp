// Maps that keep straight lines straight.

#include "variations/catalog.hpp"

namespace flambeau::variations {

void declare_linear(Catalog& catalog) {
  catalog.add("linear", "Leaves the point where the affine put it.", {}, [](Call& v) -> Result {
    return {v.weight * v.x, v.weight * v.y, v.weight * v.z};
  });
}

}  // namespace flambeau::variations
