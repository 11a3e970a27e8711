// The driver as a whole, which a process shares with its other libraries.
#pragma once

#include <gpukit/error.hpp>

struct CUctx_st;

namespace gpukit::cuda {

/// The newest CUDA that the driver supports: 12080 for 12.8. Throws with the reason if the driver is missing.
int driver_version();

/// Puts the thread's current context back when it ends. The CUDA runtime takes its current device from that context,
/// so a library that works for a caller's thread keeps one of these around its use of gpukit.
class CallersContext {
 public:
  CallersContext();
  CallersContext(const CallersContext&) = delete;
  CallersContext& operator=(const CallersContext&) = delete;
  ~CallersContext() { restore(); }

  /// Puts it back now as well, as before a callback.
  void restore() const noexcept { make_current_(handle_); }

 private:
  int (*make_current_)(CUctx_st*);
  CUctx_st* handle_ = nullptr;
};

}  // namespace gpukit::cuda
