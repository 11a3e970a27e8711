#include "gil.hpp"

#include <atomic>
#include <chrono>
#include <thread>

#include "flambeau/system.hpp"

namespace flambeau::python {
namespace {

std::atomic<int> threads_at_work = 0;
std::atomic<bool> exiting = false;

/// Makes a call into Python, from which only the killing of this thread can unwind. Inlined into a destructor, it might
/// lose its clean-up.
[[gnu::noinline]] void sleep_if_killed(const auto& call) {
  struct Trap {
    bool is_set = true;
    ~Trap() {
      if (!is_set) return;
      while (true) std::this_thread::sleep_for(std::chrono::hours(1));
    }
  } trap;
  call();
  trap.is_set = false;
}

}  // namespace

Unlocked::Unlocked() {
  ++threads_at_work;
  state_ = PyEval_SaveThread();
}

Unlocked::~Unlocked() {
  --threads_at_work;
  sleep_if_killed([&] { PyEval_RestoreThread(state_); });
}

nanobind::object call_python(nanobind::handle function, const nanobind::tuple& arguments, nanobind::handle keywords) {
  PyObject* result = nullptr;
  sleep_if_killed([&] { result = PyObject_Call(function.ptr(), arguments.ptr(), keywords.ptr()); });
  if (!result) throw nanobind::python_error();
  return nanobind::steal(result);
}

void wait_for_threads_at_exit() {
  os::in_forked_child([] { threads_at_work = 0; });
  Py_AtExit([] {
    exiting = true;
    while (threads_at_work > 0) std::this_thread::sleep_for(std::chrono::milliseconds(1));
  });
}

bool is_exiting() { return exiting; }

}  // namespace flambeau::python
