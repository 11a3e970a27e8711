#pragma once

#include <memory>

#include "media/encoder.hpp"
#include "media/sink.hpp"

namespace flambeau::media {

/// Writes the header. `file` must outlive the encoder, and not be a stream.
std::unique_ptr<Encoder> start_exr(Sink& file, const Description& picture);

}  // namespace flambeau::media
