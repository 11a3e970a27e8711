#pragma once

#include <memory>

#include "media/encoder.hpp"
#include "media/sink.hpp"

namespace flambeau::media {

/// Writes what comes before the pixels. `file` must outlive the encoder.
std::unique_ptr<Encoder> start_png(Sink& file, const Description& picture);

}  // namespace flambeau::media
