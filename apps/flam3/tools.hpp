#pragma once

// flam3's four commands. Their settings are environment variables; docs/flam3.md lists them.

#include <optional>

namespace flambeau::cli::flam3 {

/// If the program's own name or its first argument is one of them, runs that and gives its exit status.
std::optional<int> run_if_named(int argc, char** argv);

int render_tool();
int animate_tool();
int genome_tool();
int convert_tool();

}  // namespace flambeau::cli::flam3
