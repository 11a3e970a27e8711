#include "flambeau/file_lock.hpp"

#include <io.h>

#include <cerrno>

#include "os/destination.hpp"
#include "os/windows/handles.hpp"

namespace flambeau::os {

bool FileLock::take(const std::filesystem::path& path) {
  path_ = path;
  // While its last holder's file is being deleted, access is denied.
  constexpr int most_tries = 100;
  for (int tries = 0; tries < most_tries; ++tries, Sleep(1)) {
    descriptor_ = open_file(path_, GENERIC_WRITE, OPEN_ALWAYS, FILE_FLAG_DELETE_ON_CLOSE, 0);
    if (descriptor_ >= 0 || errno == EBUSY) return descriptor_ >= 0;
  }
  refuse_to_write(path_);
}

FileLock::~FileLock() {
  if (descriptor_ >= 0) _close(descriptor_);
}

}  // namespace flambeau::os
