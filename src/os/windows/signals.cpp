#include <atomic>
#include <cstdlib>

#include "flambeau/system.hpp"
#include "os/windows/handles.hpp"

namespace flambeau::os {
namespace {

std::atomic<bool> is_interrupted = false;

BOOL WINAPI on_console_event(DWORD event) {
  const bool is_first = !is_interrupted.exchange(true);
  // After the window is closed, the process ends when this returns, or in five seconds.
  if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) Sleep(INFINITE);
  return static_cast<BOOL>(is_first);
}

}  // namespace

void defer_signals() { [[maybe_unused]] static const BOOL once = SetConsoleCtrlHandler(on_console_event, TRUE); }

void check_signals() {
  if (is_interrupted) throw Interrupted();
}

void die_of_signal() { std::_Exit(static_cast<int>(STATUS_CONTROL_C_EXIT)); }

void survive_file_size_limit() {}

}  // namespace flambeau::os
