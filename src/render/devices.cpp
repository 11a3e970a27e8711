#include "render/devices.hpp"

#include <charconv>
#include <deque>
#include <optional>

#include "backend/cpu/device.hpp"
#include "backend/gpu/cuda/device.hpp"
#include "backend/gpu/opencl/device.hpp"
#include "flambeau/error.hpp"
#include "render/fallback.hpp"

namespace flambeau {
namespace {

/// N for "kind:N", and 0 for "kind".
std::optional<int> ordinal_in(std::string_view name, std::string_view kind) {
  if (name == kind) return 0;
  if (!name.starts_with(kind) || name[kind.size()] != ':') return std::nullopt;
  int ordinal = -1;
  const char* const end = name.data() + name.size();
  return std::from_chars(name.data() + kind.size() + 1, end, ordinal).ptr == end && ordinal >= 0
             ? std::optional(ordinal)
             : std::nullopt;
}

/// What `auto` tries, in order. A back end is searched only once those before it have failed.
class Candidates {
 public:
  explicit Candidates(int threads) : threads_(threads) {}

  std::unique_ptr<backend::Device> operator()() {
    while (!names_.empty() || !searches_.empty()) {
      if (names_.empty()) {
        const std::vector<std::string> found = take_first(searches_)();
        names_.assign(found.begin(), found.end());
        continue;
      }
      try {
        return render::open_device(take_first(names_), threads_);
      } catch (const Error&) {
        if (names_.empty() && searches_.empty()) throw;
      }
    }
    return nullptr;
  }

 private:
  template <class T>
  static T take_first(std::deque<T>& all) {
    T first = std::move(all.front());
    all.pop_front();
    return first;
  }

  int threads_;
  // A CPU runs our own code far faster than OpenCL's.
  std::deque<std::vector<std::string> (*)()> searches_{cuda::gpus, opencl::gpus,
                                                       [] { return std::vector<std::string>{"cpu"}; }};
  std::deque<std::string> names_;
};

}  // namespace

std::vector<DeviceInfo> devices() {
  std::vector<DeviceInfo> all = cuda::devices();
  for (DeviceInfo& device : opencl::devices()) all.push_back(std::move(device));
  all.push_back(cpu::open_device(0)->info());
  return all;
}

std::string advice_on(const DeviceInfo& chosen) {
  const std::string fault = chosen.id.starts_with("cuda") ? "" : cuda::missing_compiler();
  return fault.empty() ? "" : "CUDA would be faster, but " + fault;
}

std::unique_ptr<backend::Device> render::open_device(const std::string& name, int threads) {
  if (name == "auto") return first_able(Candidates(threads));
  if (name == "cpu") return cpu::open_device(threads);
  if (const std::optional<int> ordinal = ordinal_in(name, "cuda")) return cuda::open_device(*ordinal);
  if (const std::optional<int> ordinal = ordinal_in(name, "opencl")) return opencl::open_device(*ordinal);
  throw Error("unknown device \"" + name + "\"; the choices are auto, cpu, cuda, cuda:N, opencl and opencl:N");
}

}  // namespace flambeau
