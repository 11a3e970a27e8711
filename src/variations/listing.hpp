#pragma once

#include "flambeau/variations.hpp"
#include "variations/catalog.hpp"

namespace flambeau::variations {

VariationInfo info_of(const Definition& definition);

}  // namespace flambeau::variations
