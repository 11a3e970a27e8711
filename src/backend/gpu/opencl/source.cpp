#include "backend/gpu/opencl/source.hpp"

#include <bit>

namespace flambeau::opencl {

using gpu::included;
using gpu::macro;

gpu::Dialect dialect(const Hardware& hardware) {
  return {.header = macro("TRUSTS_NATIVE", hardware.trusts_native) + included("gpu/opencl/kernels/dialect.cl"),
          .spread = included("gpu/opencl/kernels/spread.cl"),
          .slabs = 4};
}

gpu::Source walk_source(const gpu::Dialect& dialect, const program::Program& program, const WalkPlan& plan) {
  gpu::Source source = gpu::walk_module(dialect, program, plan);
  source.text += included("gpu/opencl/kernels/walk.cl");
  return source;
}

std::string log_source(const gpu::Dialect& dialect, const WalkPlan& plan) {
  return gpu::add_module(dialect, plan, plan.add_threads, 0) + macro("BATCH_SIZE", plan.batch_size()) +
         macro("SORT_THREADS", plan.sort_threads) + macro("SORT_WORDS", plan.sort_words) +
         macro("WINDOW", std::bit_floor(plan.sort_words)) + included("gpu/opencl/kernels/sort.cl") +
         macro("STAGED_LIGHTS", plan.staged_lights) + included("gpu/opencl/kernels/add.cl");
}

}  // namespace flambeau::opencl
