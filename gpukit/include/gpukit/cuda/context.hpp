// Devices, and the ordering of work on them. Every call makes its own context current on the calling thread.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include <gpukit/error.hpp>

// The driver's own handle types, so that native() passes straight to CUDA's APIs.
struct CUstream_st;
struct CUevent_st;

namespace gpukit::cuda {

struct DeviceInfo {
  int ordinal = 0;
  std::string name;
  int compute_capability = 0;  ///< 90 for 9.0
  int multiprocessors = 0;
  std::size_t total_memory = 0;
  std::size_t shared_memory_per_block = 0;  ///< the most that Kernel::set_dynamic_shared() can opt in to
  std::size_t shared_memory_per_multiprocessor = 0;
  std::size_t l2_bytes = 0;
};

/// Empty if the driver finds no device. Throws with the reason if the driver is missing or cannot start.
std::vector<DeviceInfo> devices();

/// A device's primary context, the one that the CUDA runtime uses too. Copies share it, and whatever is made from it
/// keeps it alive.
class Context {
 public:
  explicit Context(int ordinal);
  // No move operations: a Context is never empty.
  Context(const Context&) = default;
  Context& operator=(const Context&) = default;

  const DeviceInfo& info() const;
  void make_current() const;
  std::size_t free_memory() const;
  /// Waits for the work on all streams.
  void synchronize() const;

 private:
  friend struct ContextAccess;
  struct State;
  std::shared_ptr<const State> state_;
};

namespace detail {

/// Destroys a driver handle within its context.
template <class Handle>
struct Release {
  Context context;
  void operator()(Handle* handle) const noexcept;
};

template <class Handle>
using Owned = std::unique_ptr<Handle, Release<Handle>>;

}  // namespace detail

class Event;

/// An ordered queue of work, independent of CUDA's default stream.
class Stream {
 public:
  explicit Stream(const Context& context);

  void synchronize();
  /// Later work on this stream waits for the event's latest record. The host does not wait.
  void wait(const Event& event);

  const Context& context() const { return handle_.get_deleter().context; }
  CUstream_st* native() const { return handle_.get(); }

 private:
  detail::Owned<CUstream_st> handle_;
};

/// A point in a stream, with its time.
class Event {
 public:
  explicit Event(const Context& context);

  void record(Stream& stream);
  void synchronize() const;
  /// Whether the stream has passed the latest record. Does not wait.
  bool done() const;
  /// Waits for both events, which must have been recorded.
  double seconds_since(const Event& start) const;

  const Context& context() const { return handle_.get_deleter().context; }
  CUevent_st* native() const { return handle_.get(); }

 private:
  detail::Owned<CUevent_st> handle_;
};

}  // namespace gpukit::cuda
