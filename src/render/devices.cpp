#include "render/devices.hpp"

#include <charconv>
#include <optional>

#include "backend/cpu/device.hpp"
#include "backend/cuda/device.hpp"
#include "flambeau/error.hpp"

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

}  // namespace

std::vector<DeviceInfo> devices() {
  std::vector<DeviceInfo> all = cuda::devices();
  all.push_back(cpu::open_device(0)->info());
  return all;
}

std::unique_ptr<backend::Device> render::open_device(const std::string& name, int threads) {
  if (name == "auto") {
    for (const DeviceInfo& device : devices()) {
      if (device.available) return open_device(device.id, threads);
    }
  }
  if (name == "cpu") return cpu::open_device(threads);
  if (const std::optional<int> ordinal = ordinal_in(name, "cuda")) return cuda::open_device(*ordinal);
  throw Error("unknown device \"" + name + "\"; the choices are auto, cpu, cuda and cuda:N");
}

}  // namespace flambeau
