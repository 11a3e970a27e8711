#pragma once

#include <vector>

#include "format/formulas.hpp"
#include "format/xml_writer.hpp"

namespace flambeau::format {

/// What the xforms of one flame are written with.
struct Writing {
  const Dialect& dialect;
  Flavor usual_flavor;
  Formulas formulas;
};

void add_variations(Tag& tag, std::vector<Variation> list, const Writing& writing,
                    const std::vector<Variation>& dormant = {});

}  // namespace flambeau::format
