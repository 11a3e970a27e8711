// Debian compiles AsmJit for programs, not libraries, so it can reach `stderr` only within the same file. The linker's
// --wrap sends it to this copy.

#include <cstdio>

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" std::FILE* __real_stderr;
[[gnu::visibility("hidden")]] std::FILE* __wrap_stderr = __real_stderr;
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)
