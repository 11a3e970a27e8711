// The host's side of CUDA. The driver is loaded on first use, so nothing here needs a CUDA toolkit to build.
#pragma once

#include <gpukit/cuda/buffer.hpp>
#include <gpukit/cuda/context.hpp>
#include <gpukit/cuda/module.hpp>
