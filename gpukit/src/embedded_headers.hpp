#pragma once

#include <span>

namespace gpukit::detail {

struct EmbeddedHeader {
  const char* name;
  const char* text;
};

/// The device-safe headers, which the build copies into the library for NVRTC.
std::span<const EmbeddedHeader> embedded_headers();

}  // namespace gpukit::detail
