#pragma once

#include <memory>

#include "image/encoder.hpp"
#include "image/output_file.hpp"

namespace flambeau::image {

/// Writes the header. `file` must outlive the encoder, and not be a stream.
std::unique_ptr<Encoder> start_exr(OutputFile& file, const Description& picture);

}  // namespace flambeau::image
