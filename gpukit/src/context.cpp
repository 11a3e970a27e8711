#include <gpukit/cuda/context.hpp>

#include <array>
#include <type_traits>

#include "driver.hpp"

namespace gpukit::cuda {
namespace {

/// Values of CUdevice_attribute.
enum class Attribute {
  multiprocessors = 16,
  l2_bytes = 38,
  major = 75,
  minor = 76,
  shared_per_multiprocessor = 81,
  shared_per_block = 97,
};

int device_count() {
  const Result started = driver().init(0);
  if (started == no_device) return 0;
  check(started, "start the NVIDIA driver");
  int count = 0;
  check(driver().device_count(&count), "count the CUDA devices");
  return count;
}

int device_handle(int ordinal) {
  const int count = device_count();
  if (ordinal < 0 || ordinal >= count) {
    throw Error("there is no CUDA device " + std::to_string(ordinal) + ": the driver finds " + std::to_string(count));
  }
  int device = 0;
  check(driver().device_get(&device, ordinal), "open a CUDA device");
  return device;
}

DeviceInfo describe(int ordinal) {
  const int device = device_handle(ordinal);
  const auto attribute = [device](Attribute which) {
    int value = 0;
    check(driver().device_attribute(&value, static_cast<int>(which), device), "query a CUDA device");
    return value;
  };
  std::array<char, 256> name{};
  check(driver().device_name(name.data(), name.size() - 1, device), "query a CUDA device");
  DeviceInfo info;
  info.ordinal = ordinal;
  info.name = name.data();
  info.compute_capability = 10 * attribute(Attribute::major) + attribute(Attribute::minor);
  info.multiprocessors = attribute(Attribute::multiprocessors);
  check(driver().device_memory(&info.total_memory, device), "query a CUDA device");
  info.shared_memory_per_block = attribute(Attribute::shared_per_block);
  info.shared_memory_per_multiprocessor = attribute(Attribute::shared_per_multiprocessor);
  info.l2_bytes = attribute(Attribute::l2_bytes);
  return info;
}

}  // namespace

std::vector<DeviceInfo> devices() {
  std::vector<DeviceInfo> found(device_count());
  for (std::size_t ordinal = 0; ordinal < found.size(); ++ordinal) found[ordinal] = describe(static_cast<int>(ordinal));
  return found;
}

struct Context::State {
  explicit State(int ordinal) : info(describe(ordinal)), device(device_handle(ordinal)) {
    check(api.context_retain(&handle, device), "create a context on " + info.name);
  }
  State(const State&) = delete;
  State& operator=(const State&) = delete;
  ~State() { api.context_release(device); }

  const Driver& api = driver();
  DeviceInfo info;
  int device;
  CUctx_st* handle = nullptr;
};

const Driver& ContextAccess::quietly(const Context& context) noexcept {
  context.state_->api.context_set(context.state_->handle);
  return context.state_->api;
}

Context::Context(int ordinal) : state_(std::make_shared<State>(ordinal)) { make_current(); }

const DeviceInfo& Context::info() const { return state_->info; }

void Context::make_current() const { check(state_->api.context_set(state_->handle), "select a CUDA context"); }

std::size_t Context::free_memory() const {
  std::size_t free = 0;
  std::size_t total = 0;
  check(driver(*this).memory_info(&free, &total), "query the device's free memory");
  return free;
}

void Context::synchronize() const { check(driver(*this).context_synchronize(), "finish the device's work"); }

template <class Handle>
void detail::Release<Handle>::operator()(Handle* handle) const noexcept {
  if constexpr (std::is_same_v<Handle, CUstream_st>) {
    ContextAccess::quietly(context).stream_destroy(handle);
  } else if constexpr (std::is_same_v<Handle, CUevent_st>) {
    ContextAccess::quietly(context).event_destroy(handle);
  } else {
    ContextAccess::quietly(context).graphics_unregister(handle);
  }
}
template struct detail::Release<CUstream_st>;
template struct detail::Release<CUevent_st>;
template struct detail::Release<CUgraphicsResource_st>;

Stream::Stream(const Context& context) : handle_(nullptr, {context}) {
  constexpr unsigned non_blocking = 1;
  CUstream_st* stream = nullptr;
  check(driver(context).stream_create(&stream, non_blocking), "create a stream");
  handle_.reset(stream);
}

void Stream::synchronize() { check(driver(context()).stream_synchronize(native()), "finish a stream's work"); }

void Stream::wait(const Event& event) {
  check(driver(context()).stream_wait(native(), event.native(), 0), "make a stream wait for an event");
}

Event::Event(const Context& context) : handle_(nullptr, {context}) {
  CUevent_st* event = nullptr;
  check(driver(context).event_create(&event, 0), "create an event");
  handle_.reset(event);
}

void Event::record(Stream& stream) {
  check(driver(context()).event_record(native(), stream.native()), "record an event");
}

void Event::synchronize() const { check(driver(context()).event_synchronize(native()), "wait for an event"); }

bool Event::done() const {
  const Result result = driver(context()).event_query(native());
  if (result != not_ready) check(result, "query an event");
  return result == success;
}

double Event::seconds_since(const Event& start) const {
  start.synchronize();
  synchronize();
  float milliseconds = 0;
  check(driver().event_elapsed(&milliseconds, start.native(), native()), "time two events (were both recorded?)");
  return milliseconds * 1e-3;
}

}  // namespace gpukit::cuda
