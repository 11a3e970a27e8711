#pragma once

// What the help, the manual page and the shells' completions are all made from.

#include <vector>

#include "command.hpp"

namespace flambeau::cli {

inline constexpr const char* program_summary = "Flambeau renders fractal flames, on a GPU or on all cores.";

inline std::vector<Command> all_commands() {
  return {render_command(),   develop_command(), merge_command(),   animate_command(), breed_command(),
          studio_command(),   info_command(),    convert_command(), palette_command(), variations_command(),
          settings_command(), devices_command(), bench_command()};
}

}  // namespace flambeau::cli
