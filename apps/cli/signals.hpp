#pragma once

#include <exception>

namespace flambeau::cli {

struct Interrupted : std::exception {
  const char* what() const noexcept override { return "interrupted"; }
};

/// From now on Ctrl-C, SIGTERM and a hang-up only take note. A second Ctrl-C ends the process at once.
void defer_signals();
/// Throws Interrupted if one has come.
void check_signals();
/// Ends the process as the signal would have.
[[noreturn]] void die_of_signal();

}  // namespace flambeau::cli
