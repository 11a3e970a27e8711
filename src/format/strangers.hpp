#pragma once

#include "format/attributes.hpp"
#include "format/reading.hpp"

namespace flambeau::format {

/// Looks at the numbers that are left when an xform has been read. Each is the weight of an unknown variation, a
/// parameter that ours lacks, or without effect. The first two kinds are noted in `reading`.
void note_strangers(const Attributes& attributes, Reading& reading);

}  // namespace flambeau::format
