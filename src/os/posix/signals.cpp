#include <atomic>
#include <csignal>
#include <cstdlib>

#include "flambeau/system.hpp"

namespace flambeau::os {
namespace {

std::atomic<int> caught = 0;

}  // namespace

void defer_signals() {
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction action {};
    sigaction(number, nullptr, &action);
    // As under nohup.
    if (number == SIGHUP && action.sa_handler == SIG_IGN) continue;
    action.sa_handler = [](int which) { caught = which; };
    action.sa_flags = SA_RESTART | (number == SIGINT ? static_cast<int>(SA_RESETHAND) : 0);
    sigaction(number, &action, nullptr);
  }
}

void check_signals() {
  if (caught != 0) throw Interrupted();
}

void die_of_signal() {
  std::signal(caught, SIG_DFL);
  std::raise(caught);
  std::_Exit(128 + caught);
}

void survive_file_size_limit() { std::signal(SIGXFSZ, SIG_IGN); }

}  // namespace flambeau::os
