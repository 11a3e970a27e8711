#include "flambeau/file_lock.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <utility>

#include "os/destination.hpp"

namespace flambeau::os {
namespace {

int open_lock(const std::filesystem::path& path) {
  constexpr int flags = O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK;
  constexpr mode_t for_everyone = 0666;
  // NFS locks only what is open for writing, but another user's file may only be read.
  const int descriptor = open(path.c_str(), O_RDWR | O_CREAT | flags, for_everyone);
  return descriptor < 0 && errno == EACCES ? open(path.c_str(), O_RDONLY | flags) : descriptor;
}

bool is_still_at(int descriptor, const std::filesystem::path& path) {
  struct stat opened {};
  struct stat named {};
  return fstat(descriptor, &opened) == 0 && lstat(path.c_str(), &named) == 0 && opened.st_ino == named.st_ino;
}

}  // namespace

bool FileLock::take(const std::filesystem::path& path) {
  path_ = path;
  // A holder may remove the file between our opening and locking it.
  constexpr int most_tries = 100;
  for (int tries = 0; tries < most_tries; ++tries) {
    descriptor_ = open_lock(path_);
    if (descriptor_ < 0) refuse_to_write(path_);
    const bool is_locked = flock(descriptor_, LOCK_EX | LOCK_NB) == 0;
    const bool is_taken = !is_locked && errno == EWOULDBLOCK;
    if (is_locked ? is_still_at(descriptor_, path_) : !is_taken) return true;
    close(std::exchange(descriptor_, -1));
    if (is_taken) break;
  }
  return false;
}

FileLock::~FileLock() {
  if (descriptor_ < 0) return;
  if (is_still_at(descriptor_, path_)) unlink(path_.c_str());
  // A forked child shares the lock, so closing would not be enough.
  flock(descriptor_, LOCK_UN);
  close(descriptor_);
}

}  // namespace flambeau::os
