#include <dlfcn.h>
#include <sys/mman.h>

#include <cstdint>
#include <utility>

#include "shared_library.hpp"
#include "system.hpp"

namespace gpukit::detail {
namespace {

std::size_t whole_pages(std::size_t bytes) { return (bytes + huge_page - 1) / huge_page * huge_page; }

}  // namespace

SharedLibrary::SharedLibrary(std::string path)
    : path_(std::move(path)), handle_(dlopen(path_.c_str(), RTLD_LAZY | RTLD_LOCAL)) {
  if (const char* message = handle_ ? nullptr : dlerror()) failure_ = message;
}

SharedLibrary::Symbol SharedLibrary::optional(const char* name) const { return {dlsym(handle_, name)}; }

// They start on a huge page so that all can be huge.
void* map_pages(std::size_t bytes) {
  const std::size_t length = whole_pages(bytes);
  void* mapped = mmap(nullptr, length + huge_page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapped == MAP_FAILED) return nullptr;
  const auto address = reinterpret_cast<std::uintptr_t>(mapped);
  const std::size_t lead = whole_pages(address) - address;
  std::byte* start = static_cast<std::byte*>(mapped) + lead;
  if (lead > 0) munmap(mapped, lead);
  munmap(start + length, huge_page - lead);
#ifdef MADV_HUGEPAGE
  madvise(start, length, MADV_HUGEPAGE);
#endif
  return start;
}

void unmap_pages(void* start, std::size_t bytes) { munmap(start, whole_pages(bytes)); }

}  // namespace gpukit::detail
