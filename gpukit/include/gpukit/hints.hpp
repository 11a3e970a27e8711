// Loads, stores and pointers that carry a cache hint. Compiles for the host, nvcc and NVRTC.
#pragma once

#include <gpukit/hints/access.hpp>
#include <gpukit/hints/pointers.hpp>
