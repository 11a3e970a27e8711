#include "render/devices.hpp"

#include "backend/cpu/device.hpp"

namespace flambeau {
std::vector<DeviceInfo> devices() { return {cpu::open_device(0)->info()}; }
std::unique_ptr<backend::Device> render::open_device(const std::string&, int threads) {
  return cpu::open_device(threads);
}
}  // namespace flambeau
