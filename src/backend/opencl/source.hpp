#pragma once

// The text of the OpenCL programs.

#include <string>

#include "backend/gpu/source.hpp"
#include "backend/opencl/queue.hpp"
#include "backend/opencl/walk_plan.hpp"

namespace flambeau::opencl {

/// What every program starts with: the structures that it shares with the host, and the maths.
std::string prelude(Precision precision, const Hardware& hardware);

gpu::Source walk_source(const program::Program& program, const WalkPlan& plan, const Hardware& hardware);
/// Has `sort_batches` and `add_bins`.
std::string log_source(const WalkPlan& plan, const Hardware& hardware);
std::string crowd_source(Precision precision, const Hardware& hardware);
gpu::Source develop_source(const develop::Recipe& recipe, const Hardware& hardware);

/// A source's words, on the device.
struct LoadedWords {
  LoadedWords(std::span<const expr::Word> words, Precision precision, const Queue& queue);

  Buffer fast, all;
};

}  // namespace flambeau::opencl
