#pragma once

#include <memory>

#include "media/encoder.hpp"
#include "os/output_file.hpp"

namespace flambeau::media {

/// Writes what comes before the pixels. `file` must outlive the encoder.
std::unique_ptr<Encoder> start_png(os::OutputFile& file, const Description& picture);

}  // namespace flambeau::media
