#pragma once

#include <cstdlib>
#include <string>

namespace flambeau::test {

/// Runs a line as a user would type it, and gives its wait status.
inline int shell(const std::string& line) { return std::system(line.c_str()); }  // NOLINT(bugprone-command-processor)

}  // namespace flambeau::test
