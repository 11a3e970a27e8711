// This is compiled without exceptions, so that the C library jumps to the handler. A destructor would crash where the
// module carries another unwinder than the system's.

#include "trap.hpp"

#include <pthread.h>
#include <unistd.h>

namespace flambeau::python {
namespace {

void sleep_for_ever(void* /*nothing*/) {
  while (true) pause();
}

}  // namespace

void sleep_if_killed(void (*call)(const void*), const void* argument) {
  pthread_cleanup_push(sleep_for_ever, nullptr);
  call(argument);
  pthread_cleanup_pop(0);
}

}  // namespace flambeau::python
