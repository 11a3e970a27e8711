#include "backend/cuda/source.hpp"

#include <fmt/format.h>

#include "backend/gpu/bytecode.hpp"

namespace flambeau::cuda {
namespace {

using gpu::included;

std::string module_text(Precision precision, const std::string& printed, const std::string& kernels) {
  return included("../film/samples.hpp") + included("../film/histogram.hpp") + included("gpu/arguments.hpp") +
         included("cuda/arguments.hpp") + gpu::number_types(precision) + included("cuda/kernels/dialect.cuh") +
         "namespace flambeau::cuda {\n" + included("gpu/kernels/math.h") + printed + "}\n" + kernels;
}

}  // namespace

Source walk_source(const program::Program& program, const WalkPlan& plan) {
  Source source = gpu::walk_routines(program, plan);
  const std::string sizes = fmt::format(
      "constexpr unsigned first_staged_word = ROWS, staged_words = {}, fixed_shared_bytes = {};\n"
      "constexpr int threads = {}, steps = {}, blocks_per_multiprocessor = {}, held_bits = {}, kept_words = {};\n"
      "constexpr bool binned = {}, regroups = {}, has_districts = {};\n",
      plan.staged_words, plan.fixed_shared_bytes, plan.threads, plan.steps, plan.blocks_per_multiprocessor,
      plan.held_bits, plan.kept_words, plan.binned, plan.regroups, plan.districts > 0);
  source.text = module_text(plan.precision, source.text + sizes,
                            included("cuda/kernels/plot.cuh") + included("cuda/kernels/sort.cuh") +
                                included("cuda/kernels/deal.cuh") + included("cuda/kernels/walk.cuh"));
  return source;
}

Source add_source(const WalkPlan& plan) {
  const std::string sizes = fmt::format("constexpr int held_bits = {};\nconstexpr bool has_districts = {};\n",
                                        plan.held_bits, plan.districts > 0);
  return {module_text(Precision::single, sizes, included("cuda/kernels/add.cuh"))};
}

Source pages_source(const WalkPlan& plan) {
  const std::string sizes = fmt::format("constexpr int threads = {}, steps = {}, page_shared_bytes = {};\n",
                                        plan.threads, plan.steps, plan.page_shared_bytes());
  return {
      module_text(Precision::single, sizes, included("cuda/kernels/sort.cuh") + included("cuda/kernels/pages.cuh"))};
}

Source crowd_source(Precision precision) {
  return {module_text(precision,
                      "using namespace backend;\n" + gpu::bytecode_declarations() + included("gpu/kernels/interpret.h"),
                      included("cuda/kernels/plot.cuh") + included("cuda/kernels/crowd.cuh"))};
}

Source develop_source(const develop::Recipe& recipe) {
  Source source = gpu::develop_routines(recipe);
  source.text = module_text(Precision::single, source.text, included("cuda/kernels/develop.cuh"));
  return source;
}

}  // namespace flambeau::cuda
