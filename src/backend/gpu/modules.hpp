#pragma once

// The whole text of each module that both back ends build, from the files in kernels/ and the printed routines.

#include <string>
#include <string_view>

#include "backend/gpu/queue.hpp"
#include "backend/gpu/source.hpp"

namespace flambeau::gpu {

/// A file under src/backend, without the lines by which such files include each other: they are joined in order.
std::string included(std::string_view path);
std::string macro(std::string_view name, std::size_t value);

/// What every module starts with: the structures that it shares with the host, the maths, and finding cells.
std::string prelude(const Dialect& dialect, Precision precision, film::Record record = {});

Source walk_module(const Dialect& dialect, const program::Program& program, const WalkPlan& plan);
std::string sort_module(const Dialect& dialect, const WalkPlan& plan);
std::string add_module(const Dialect& dialect, const WalkPlan& plan);

std::string crowd_module(const Dialect& dialect, Precision precision);
std::string mix_module(const Dialect& dialect);
Source develop_module(const Dialect& dialect, const develop::Recipe& recipe);

}  // namespace flambeau::gpu
