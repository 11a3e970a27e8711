#include "backend/gpu/cuda/source.hpp"

#include "backend/gpu/cuda/arguments.hpp"

namespace flambeau::cuda {
namespace {

using gpu::included;
using gpu::macro;

std::string own(const std::string& name) { return included("gpu/cuda/kernels/" + name + ".cuh"); }

std::string log_types(const WalkPlan& plan) {
  return included("gpu/cuda/arguments.hpp") + macro("HAS_DISTRICTS", plan.districts > 0);
}

}  // namespace

const gpu::Dialect& dialect() {
  static const gpu::Dialect cuda{
      .header = own("dialect"), .spread = own("spread"), .has_warps = true, .passes_words = true};
  return cuda;
}

gpu::Source walk_source(const program::Program& program, const WalkPlan& plan) {
  gpu::Source source = gpu::walk_module(dialect(), program, plan);
  source.text += log_types(plan) + macro("FIXED_SHARED_BYTES", plan.fixed_shared_bytes) +
                 macro("BLOCKS_PER_MULTIPROCESSOR", plan.blocks_per_multiprocessor) + own("sort") + own("deal") +
                 own("walk");
  return source;
}

std::string add_source(const WalkPlan& plan) {
  return gpu::add_module(dialect(), plan, add_threads, plane_gap) + log_types(plan) + own("add");
}

std::string pages_source(const WalkPlan& plan) {
  return gpu::prelude(dialect(), Precision::single, plan.record) + log_types(plan) + macro("THREADS", plan.threads) +
         macro("STEPS", plan.steps) + macro("PAGE_SHARED_BYTES", plan.page_shared_bytes()) + own("sort") + own("pages");
}

}  // namespace flambeau::cuda
