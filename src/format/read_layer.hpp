#pragma once

#include "format/attributes.hpp"
#include "format/reading.hpp"

namespace flambeau::format {

/// The xforms and the palette of `element`, which is a flame or one of its layers.
Layer read_layer(const Element& element, Attributes& attributes, Reading& reading);

/// A <layer> that is drawn.
Layer read_layer_element(const Element& element, Reading& reading);

}  // namespace flambeau::format
