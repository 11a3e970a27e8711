#include <fmt/format.h>

#include "command.hpp"
#include "console.hpp"
#include "flambeau/render.hpp"

namespace flambeau::cli {
namespace {

int run_devices() {
  for (const DeviceInfo& device : devices()) {
    print(fmt::format("{:8} {}{}\n", device.id, device.available ? "" : "unavailable: ", device.description));
  }
  return 0;
}

}  // namespace

Command devices_command() {
  return {"devices", "List the devices, and say why one is missing", {}, "  flambeau devices", run_devices};
}

}  // namespace flambeau::cli
