#pragma once

#include <memory>

#include "media/encoder.hpp"
#include "media/sink.hpp"

namespace flambeau::media {

/// `file` must outlive the encoder.
std::unique_ptr<Encoder> start_jpeg(Sink& file, const Description& picture);

}  // namespace flambeau::media
