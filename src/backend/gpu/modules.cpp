#include "backend/gpu/modules.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "backend/gpu/bytecode.hpp"

namespace flambeau::gpu {
namespace {

/// For a kernel that writes the batches of `tray`, or reads those.
std::string log_text(const WalkPlan& plan, int threads, std::size_t shared_bytes, const TrayPlan& tray) {
  return macro("THREADS", threads) + macro("SHARED_BYTES", shared_bytes) + macro("HELD_BITS", plan.held_bits) +
         macro("DISTRICTS", plan.districts) + included("gpu/kernels/log.h") +
         (tray.quads == 0 ? ""
                          : macro("TRAY_QUADS", tray.quads) + macro("SPILL_LIMIT", tray.spill_limit) +
                                macro("KEEPS_ENTRIES", tray.keeps_entries) + included("gpu/kernels/tray.h"));
}

}  // namespace

std::string macro(std::string_view name, std::size_t value) { return fmt::format("#define {} {}\n", name, value); }

std::string prelude(const Dialect& dialect, Precision precision, film::Record record) {
  return macro("WIDE", record == film::Record::color) + macro("KEEPS_NEAREST", record == film::Record::nearest) +
         macro("IS_DOUBLE", precision == Precision::double_) + macro("SLABS", dialect.slabs) + dialect.header +
         included("../film/samples.hpp") + included("../film/echo.hpp") + included("gpu/arguments.hpp") +
         included("gpu/kernels/common.h") + included("gpu/kernels/math.h") + included("gpu/kernels/histogram.h");
}

Source walk_module(const Dialect& dialect, const program::Program& program, const WalkPlan& plan) {
  Source source = walk_routines(program, plan);
  source.text = prelude(dialect, plan.precision, plan.record) + source.text +
                log_text(plan, plan.threads, plan.walk_shared_bytes, plan.walk_tray) + macro("WARP", plan.warp) +
                macro("STEERED", program.is_steered()) + (program.is_steered() ? included("gpu/kernels/batch.h") : "") +
                macro("BINNED", plan.binned) + macro("REGROUPS", plan.turns.regroups) +
                macro("KEPT_WORDS", plan.kept_words) + macro("STAGED_WORDS", plan.staged_words) +
                included("gpu/kernels/walk.h");
  return source;
}

std::string echo_module(const Dialect& dialect, const program::Program& program, const WalkPlan& plan) {
  const WalkPlan own = plan.for_echoes(program);
  return prelude(dialect, plan.precision, plan.record) + walk_routines(program, own).text +
         macro("STAGED_WORDS", own.staged_words) + macro("THREADS", plan.echo_threads()) +
         macro("HAS_XAOS", program.has_xaos()) + macro("XFORMS", program.xforms.size()) +
         macro("SHELVES", program.next_xforms() * film::quadrants) + macro("SHELVERS", plan.shelving_threads()) +
         included("gpu/kernels/batch.h") + included("gpu/kernels/shelve.h") + included("gpu/kernels/echo.h");
}

std::string sort_module(const Dialect& dialect, const WalkPlan& plan) {
  return prelude(dialect, Precision::single, plan.record) +
         log_text(plan, plan.sort_tray.threads, plan.sort_tray.shared_bytes, plan.sort_tray) +
         included("gpu/kernels/sort.h");
}

std::string add_module(const Dialect& dialect, const WalkPlan& plan) {
  return prelude(dialect, Precision::single, plan.record) +
         log_text(plan, plan.add_threads, plan.add_shared_bytes, {}) + macro("STAGED_LIGHTS", plan.staged_lights) +
         included("gpu/kernels/add.h");
}

std::string crowd_module(const Dialect& dialect, Precision precision) {
  return prelude(dialect, precision) + bytecode_declarations() + included("gpu/kernels/interpret.h") +
         macro("CROWD_THREADS", crowd_threads) + macro("CROWD_REGISTERS", crowd_registers) +
         included("gpu/kernels/crowd.h");
}

std::string mix_module(const Dialect& dialect) {
  return prelude(dialect, Precision::single) + included("../film/moments.hpp") + included("gpu/kernels/mix.h");
}

Source develop_module(const Dialect& dialect, const develop::Recipe& recipe) {
  Source source = develop_routines(recipe);
  if (recipe.pooled_rows > 0) source.text += macro("POOLED_ROWS", recipe.pooled_rows) + included("../film/pooling.hpp");
  source.text = prelude(dialect, Precision::single,
                        recipe.fold == film::Fold::maximum ? film::Record::nearest : film::Record::palette) +
                macro("DENOISED", recipe.denoises) + included("gpu/kernels/sample.h") + source.text +
                included("gpu/kernels/develop.h") + (recipe.spreads.empty() ? "" : dialect.spread);
  return source;
}

}  // namespace flambeau::gpu
