#pragma once

#include "format/xml.hpp"

namespace flambeau::format {

/// Moves each xform, palette and layer out of whatever other markup holds it, to where the readers look for it. A
/// closed <edit> is history, and stays as it is. Throws a Fault at anything else that has an xform's `coefs`.
void lift_from_stray_markup(Element& flame);

}  // namespace flambeau::format
