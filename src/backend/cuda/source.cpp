#include "backend/cuda/source.hpp"

#include <fmt/core.h>

namespace flambeau::cuda {
namespace {

using gpu::included;

std::string module_text(Precision precision, const std::string& printed, std::string_view kernels) {
  return included("samples.hpp") + included("histogram.hpp") + included("gpu/arguments.hpp") +
         included("cuda/arguments.hpp") + gpu::number_types(precision) + included("cuda/kernels/dialect.cuh") +
         "namespace flambeau::cuda {\n" + included("gpu/kernels/math.h") + printed + "}\n" + included(kernels);
}

}  // namespace

Source walk_source(const program::Program& program, const WalkPlan& plan) {
  Source source = gpu::walk_routines(program, plan);
  const std::string sizes = fmt::format(
      "constexpr unsigned first_staged_word = ROWS, staged_words = {}, fixed_shared_bytes = {};\n"
      "constexpr int threads = {}, steps = {}, blocks_per_multiprocessor = {}, held_bits = {}, kept_words = {};\n"
      "constexpr bool binned = {}, regroups = {};\n",
      plan.staged_words, plan.fixed_shared_bytes, plan.threads, plan.steps, plan.blocks_per_multiprocessor,
      plan.held_bits, plan.kept_words, plan.binned, plan.regroups);
  source.text = module_text(plan.precision, source.text + sizes, "cuda/kernels/walk.cuh");
  return source;
}

Source add_source(const WalkPlan& plan) {
  return {module_text(Precision::single, fmt::format("constexpr int held_bits = {};\n", plan.held_bits),
                      "cuda/kernels/add.cuh")};
}

Source develop_source(const develop::Recipe& recipe) {
  Source source = gpu::develop_routines(recipe);
  source.text = module_text(Precision::single, source.text, "cuda/kernels/develop.cuh");
  return source;
}

}  // namespace flambeau::cuda
