#pragma once

// What tests need of the system, and differs on Windows.

#include <sys/stat.h>

#include <cstdlib>
#include <filesystem>
#include <string>

#include "os/process.hpp"

namespace flambeau::test {

#ifdef _WIN32
/// Whether named pipes and symbolic links are files that anyone may make.
inline constexpr bool has_special_files = false;
inline bool make_pipe(const std::filesystem::path& /*path*/) { return false; }
inline void set_variable(const char* name, const std::string& value) { _putenv_s(name, value.c_str()); }
inline void unset_variable(const char* name) { _putenv_s(name, ""); }
#else
inline constexpr bool has_special_files = true;
inline bool make_pipe(const std::filesystem::path& path) { return mkfifo(path.c_str(), 0600) == 0; }
inline void set_variable(const char* name, const std::string& value) { setenv(name, value.c_str(), 1); }
inline void unset_variable(const char* name) { unsetenv(name); }
#endif

/// Whether a variation needs a program that this machine lacks.
inline bool cannot_draw(const std::string& variation) {
  return variation == "svg_wf" && !os::find_program("rsvg-convert");
}

}  // namespace flambeau::test
