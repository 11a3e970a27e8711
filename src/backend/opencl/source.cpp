#include "backend/opencl/source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "backend/gpu/bytecode.hpp"
#include "backend/gpu/plain.hpp"

namespace flambeau::opencl {
namespace {

using gpu::included;

std::string macro(std::string_view name, std::size_t value) { return fmt::format("#define {} {}\n", name, value); }

}  // namespace

std::string prelude(Precision precision, const Hardware& hardware) {
  return (precision == Precision::double_ ? "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n" : "") +
         gpu::number_types(precision) + macro("TRUSTS_NATIVE", hardware.trusts_native) +
         included("opencl/kernels/dialect.cl") + included("../film/samples.hpp") + included("gpu/arguments.hpp") +
         included("opencl/arguments.hpp") + included("gpu/kernels/math.h") + included("opencl/kernels/histogram.cl");
}

gpu::Source walk_source(const program::Program& program, const WalkPlan& plan, const Hardware& hardware) {
  gpu::Source source = gpu::walk_routines(program, plan);
  source.text = prelude(plan.precision, hardware) + source.text + macro("THREADS", plan.threads) +
                macro("STEPS", plan.steps) + macro("BINNED", plan.binned) + macro("HELD_BITS", plan.held_bits) +
                macro("REGROUPS", plan.regroups) + macro("GROUPS", std::min<std::size_t>(plan.shapes.size(), 32)) +
                macro("KEPT_WORDS", plan.kept_words) + macro("STAGED_WORDS", plan.staged_words) +
                included("opencl/kernels/walk.cl");
  return source;
}

std::string log_source(const WalkPlan& plan, const Hardware& hardware) {
  return prelude(Precision::single, hardware) + macro("BATCH_SIZE", plan.batch_size()) +
         macro("SORT_THREADS", plan.sort_threads) + macro("SORT_WORDS", plan.sort_words) +
         macro("WINDOW", std::bit_floor(plan.sort_words)) + included("opencl/kernels/sort.cl") +
         macro("ADD_THREADS", plan.add_threads) + macro("HELD_BITS", plan.held_bits) +
         macro("STAGED_LIGHTS", plan.staged_lights) + included("opencl/kernels/add.cl");
}

std::string crowd_source(Precision precision, const Hardware& hardware) {
  return prelude(precision, hardware) + gpu::bytecode_declarations() + included("gpu/kernels/interpret.h") +
         macro("CROWD_THREADS", gpu::crowd_threads) + macro("CROWD_REGISTERS", gpu::crowd_registers) +
         included("opencl/kernels/crowd.cl");
}

gpu::Source develop_source(const develop::Recipe& recipe, const Hardware& hardware) {
  gpu::Source source = gpu::develop_routines(recipe);
  source.text = prelude(Precision::single, hardware) + source.text +
                macro("CLIPS", gpu::require_plain(recipe) != nullptr) + included("opencl/kernels/develop.cl");
  return source;
}

LoadedWords::LoadedWords(std::span<const expr::Word> words, Precision precision, const Queue& queue) {
  std::vector<std::byte> bytes = gpu::packed(words, precision);
  all = queue.upload(bytes);
  bytes.resize(gpu::fast_word_bytes);
  fast = queue.upload(bytes);
}

}  // namespace flambeau::opencl
