#include "os/windows/handles.hpp"

#include <fcntl.h>
#include <io.h>

#include <cerrno>
#include <system_error>

#include "flambeau/system.hpp"

namespace flambeau::os {

HANDLE handle_of(int descriptor) { return uv_get_osfhandle(descriptor); }

int failed() {
  const DWORD error = GetLastError();
  const std::error_condition usual = std::system_category().default_error_condition(static_cast<int>(error));
  errno = error == ERROR_SHARING_VIOLATION ? EBUSY : usual.category() == std::generic_category() ? usual.value() : EIO;
  return -1;
}

int open_file(const std::filesystem::path& path, DWORD access, DWORD disposition, DWORD flags, DWORD sharing) {
  HANDLE file = CreateFileW(path.c_str(), access, sharing, nullptr, disposition, flags, nullptr);
  if (file == INVALID_HANDLE_VALUE) return failed();
  const int descriptor = _open_osfhandle(reinterpret_cast<std::intptr_t>(file), _O_NOINHERIT);
  if (descriptor < 0) CloseHandle(file);
  return descriptor;
}

std::filesystem::path fresh_name(const std::filesystem::path& folder) {
  return folder / (".flambeau-" + random_token().substr(0, 16) + ".tmp");
}

}  // namespace flambeau::os
