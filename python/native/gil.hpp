#pragma once

// Letting go of the GIL, in a way that survives the interpreter's end. Before 3.14, Python then kills any other thread
// that asks for the GIL, by an unwinding that would abort in C++. Here such a thread sleeps until the process ends.

#include <nanobind/nanobind.h>

namespace flambeau::python {

/// While one lives, this thread must not touch Python, and others may.
class Unlocked {
 public:
  Unlocked();
  Unlocked(const Unlocked&) = delete;
  Unlocked& operator=(const Unlocked&) = delete;
  ~Unlocked();

 private:
  PyThreadState* state_;
};

/// While one lives, any thread of the library may touch Python. Once the interpreter starts to end, it is an Error.
class Locked {
 public:
  Locked();
  Locked(const Locked&) = delete;
  Locked& operator=(const Locked&) = delete;
  ~Locked();

 private:
  PyGILState_STATE state_;
};

auto without_gil(const auto& work) {
  const Unlocked unlocked;
  return work();
}

/// Python's code may hand the GIL to another thread at any time.
nanobind::object call_python(nanobind::handle function, const nanobind::tuple& arguments,
                             nanobind::handle keywords = {});

/// Makes the process wait, before it destroys the library's statics, for the threads that are still in the library.
void wait_for_threads_at_exit();
/// Whether it is waiting, so that long work should stop.
bool is_exiting();

}  // namespace flambeau::python
