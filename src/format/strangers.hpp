#pragma once

#include "format/attributes.hpp"
#include "format/reading.hpp"

namespace flambeau::format {

/// Looks at the numbers that are left when an xform has been read. Each is the weight of an unknown variation, a
/// parameter that ours lacks, or without effect. The first two kinds are noted in `reading`.
void note_strangers(const Attributes& attributes, Reading& reading);

/// Takes the parameters that nothing read, and what is left of a variation that is not among `kept` under the file's
/// name for it: one that was idle, repeated, renamed or moved. Written out again, those attributes would have no owner
/// and pass for variations.
void take_orphans(Attributes& attributes, const std::vector<Variation>& kept, const Reading& reading);

}  // namespace flambeau::format
