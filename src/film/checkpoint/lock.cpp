#include "film/checkpoint/lock.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

#include "film/checkpoint/bytes.hpp"
#include "flambeau/error.hpp"
#include "os/destination.hpp"

namespace flambeau::checkpoint {
namespace {

std::filesystem::path lock_beside(const std::filesystem::path& checkpoint) {
  constexpr std::size_t longest_name = 128;
  std::string name = checkpoint.filename();
  if (name.size() > longest_name) name = std::to_string(checksum(name));
  return std::filesystem::absolute(checkpoint).replace_filename('.' + name + ".flambeau-lock");
}

int open_lock(const std::filesystem::path& path) {
  constexpr int flags = O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK;
  constexpr mode_t usual_permissions = 0666;
  // NFS locks only what is open for writing, but another user's file may only be read.
  const int descriptor = open(path.c_str(), O_RDWR | O_CREAT | flags, usual_permissions);
  return descriptor < 0 && errno == EACCES ? open(path.c_str(), O_RDONLY | flags) : descriptor;
}

bool is_still_at(int descriptor, const std::filesystem::path& path) {
  struct stat opened {};
  struct stat named {};
  return fstat(descriptor, &opened) == 0 && lstat(path.c_str(), &named) == 0 && opened.st_ino == named.st_ino;
}

}  // namespace

Lock::Lock(const std::filesystem::path& checkpoint) {
  const os::Destination destination = os::find_destination(checkpoint);
  if (destination.is_stream) return;
  path_ = lock_beside(destination.path);
  // A holder may remove the file between our opening and locking it.
  constexpr int most_tries = 100;
  for (int tries = 0; tries < most_tries; ++tries) {
    descriptor_ = open_lock(path_);
    if (descriptor_ < 0) os::refuse_to_write(path_);
    const bool is_locked = flock(descriptor_, LOCK_EX | LOCK_NB) == 0;
    const bool is_taken = !is_locked && errno == EWOULDBLOCK;
    if (is_locked ? is_still_at(descriptor_, path_) : !is_taken) return;
    close(descriptor_);
    if (is_taken) break;
  }
  throw Error(fmt::format("the checkpoint \"{}\" is in use by another render or merge; wait for it, or name another",
                          checkpoint.string()));
}

Lock::~Lock() {
  if (descriptor_ < 0) return;
  if (is_still_at(descriptor_, path_)) unlink(path_.c_str());
  // A forked child shares the lock, so closing would not be enough.
  flock(descriptor_, LOCK_UN);
  close(descriptor_);
}

}  // namespace flambeau::checkpoint
