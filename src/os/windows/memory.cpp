#include "os/memory.hpp"

#include <algorithm>

#include "os/windows/handles.hpp"

namespace flambeau {

std::size_t free_memory() {
  MEMORYSTATUSEX status{};
  status.dwLength = sizeof status;
  GlobalMemoryStatusEx(&status);
  return std::min(status.ullAvailPhys, status.ullAvailPageFile);
}

}  // namespace flambeau
