#pragma once

// The whole text of each module that both back ends build, from the files in kernels/ and the printed routines.

#include <string>
#include <string_view>

#include "backend/gpu/kernel_files.hpp"
#include "backend/gpu/queue.hpp"
#include "backend/gpu/source.hpp"

namespace flambeau::gpu {

std::string macro(std::string_view name, std::size_t value);

/// What every module starts with: the structures that it shares with the host, the maths, and finding cells.
std::string prelude(const Dialect& dialect, Precision precision, film::Record record = {});

Source walk_module(const Dialect& dialect, const program::Program& program, const WalkPlan& plan);
/// It takes the words of the walk.
std::string echo_module(const Dialect& dialect, const program::Program& program, const WalkPlan& plan);
std::string sort_module(const Dialect& dialect, const WalkPlan& plan);
std::string add_module(const Dialect& dialect, const WalkPlan& plan);

std::string crowd_module(const Dialect& dialect, Precision precision);
std::string mix_module(const Dialect& dialect);
Source develop_module(const Dialect& dialect, const develop::Recipe& recipe);

}  // namespace flambeau::gpu
