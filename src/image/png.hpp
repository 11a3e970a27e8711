#pragma once

#include <memory>

#include "image/encoder.hpp"
#include "image/output_file.hpp"

namespace flambeau::image {

/// Writes what comes before the pixels. `file` must outlive the encoder.
std::unique_ptr<Encoder> start_png(OutputFile& file, const Description& picture);

}  // namespace flambeau::image
