#include "gil.hpp"

#include <atomic>
#include <chrono>
#include <thread>

#include "flambeau/error.hpp"
#include "flambeau/system.hpp"
#include "trap.hpp"

namespace flambeau::python {
namespace {

std::atomic<int> threads_at_work = 0, threads_in_python = 0;
std::atomic<bool> exiting = false, closing = false;

}  // namespace

Unlocked::Unlocked() {
  ++threads_at_work;
  state_ = PyEval_SaveThread();
}

Unlocked::~Unlocked() {
  --threads_at_work;
  sleep_if_killed([&] { PyEval_RestoreThread(state_); });
}

Locked::Locked() {
  ++threads_in_python;
  if (closing) {
    --threads_in_python;
    throw Error("Python is ending");
  }
  state_ = PyGILState_Ensure();
}

Locked::~Locked() {
  PyGILState_Release(state_);
  --threads_in_python;
}

nanobind::object call_python(nanobind::handle function, const nanobind::tuple& arguments, nanobind::handle keywords) {
  PyObject* result = nullptr;
  sleep_if_killed([&] { result = PyObject_Call(function.ptr(), arguments.ptr(), keywords.ptr()); });
  if (!result) throw nanobind::python_error();
  return nanobind::steal(result);
}

void wait_for_threads_at_exit() {
  os::in_forked_child([] { threads_at_work = threads_in_python = 0; });
  // This runs while threads can still have the GIL. Later, one would sleep for ever in the midst of a job.
  nanobind::module_::import_("atexit").attr("register")(nanobind::cpp_function([] {
    closing = true;
    const Unlocked unlocked;
    while (threads_in_python > 0) std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }));
  Py_AtExit([] {
    exiting = true;
    while (threads_at_work > 0) std::this_thread::sleep_for(std::chrono::milliseconds(1));
  });
}

bool is_exiting() { return exiting; }

}  // namespace flambeau::python
