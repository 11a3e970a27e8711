#include <windows.h>

#include <system_error>
#include <utility>

#include "shared_library.hpp"
#include "system.hpp"

namespace gpukit::detail {

// Beside the program or in the system's folder, and never in the current one.
SharedLibrary::SharedLibrary(std::string path)
    : path_(std::move(path)), handle_(LoadLibraryExA(path_.c_str(), nullptr, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS)) {
  if (handle_) return;
  failure_ = std::system_category().message(static_cast<int>(GetLastError()));
  failure_.insert(0, path_ + ": ");
}

SharedLibrary::Symbol SharedLibrary::optional(const char* name) const {
  return {reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(handle_), name))};
}

void* map_pages(std::size_t bytes) { return VirtualAlloc(nullptr, bytes, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE); }

void unmap_pages(void* start, std::size_t /*bytes*/) { VirtualFree(start, 0, MEM_RELEASE); }

}  // namespace gpukit::detail
