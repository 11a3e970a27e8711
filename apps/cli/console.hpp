#pragma once

// Results go to standard output; everything else goes to standard error.

#include <string_view>

#include "flambeau/printable.hpp"

namespace flambeau::cli {

/// A file or a pipe gets the text as it is. A terminal gets control characters as XML writes them, so that a flame can
/// be copied from it.
void print(std::string_view text);

/// One line on standard error, after the program's name.
void report(std::string_view message);

/// Flushes the output and ends the process without running destructors: giving back a GPU takes longer than many a
/// render. Under sanitizers it returns the exit status instead, so that they see the teardown.
int leave(int status);

}  // namespace flambeau::cli
