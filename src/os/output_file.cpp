#include "flambeau/output_file.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cstdio>
#include <string>
#include <system_error>
#include <utility>

#include "os/destination.hpp"

namespace flambeau::os {
namespace {

namespace fs = std::filesystem;

constexpr mode_t usual_permissions = 0666;

std::string link_to(int descriptor) { return "/proc/self/fd/" + std::to_string(descriptor); }

/// A file that goes with its descriptor unless it is given a name, or -1 where that cannot be had.
int create_unnamed([[maybe_unused]] const fs::path& folder) {
#ifdef O_TMPFILE
  const int descriptor = open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, usual_permissions);
  if (descriptor < 0 || access(link_to(descriptor).c_str(), F_OK) == 0) return descriptor;
  close(descriptor);
#endif
  return -1;
}

/// The name beside `file` for which `create` succeeded; empty, with `errno` set, if it fails even for a free one.
template <class Create>
fs::path create_beside(const fs::path& file, const Create& create) {
  static std::atomic<unsigned> serial = 0;
  fs::path name = file;
  do {
    name.replace_filename(".flambeau-" + std::to_string(getpid()) + "-" + std::to_string(serial++) + ".tmp");
    if (create(name.c_str()) >= 0) return name;
  } while (errno == EEXIST);
  return {};
}

/// Where the file system has no permissions, this does nothing.
void copy_permissions(const fs::path& model, int descriptor) {
  struct stat status {};
  if (stat(model.c_str(), &status) == 0) fchmod(descriptor, status.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO));
}

/// What cannot be synchronised at all, such as a pipe, counts as done.
bool synchronise(int descriptor) { return fsync(descriptor) == 0 || errno == EINVAL || errno == ENOTSUP; }

}  // namespace

OutputFile::OutputFile(const fs::path& path) : path_(path) {
  const Destination to = find_destination(path);
  if (to.is_stream) {
    // A copy of a descriptor shares its position, so what was written there before is kept.
    descriptor_ = to.descriptor >= 0 ? fcntl(to.descriptor, F_DUPFD_CLOEXEC, 0)
                                     : open(to.path.c_str(), O_WRONLY | O_CLOEXEC | O_NOCTTY);
  } else {
    std::error_code error;
    target_ = fs::absolute(to.path, error);
    if (error) refuse_to_write(path_, error.message());
    descriptor_ = create_unnamed(target_.parent_path());
    if (descriptor_ < 0) {
      temporary_ = create_beside(target_, [&](const char* name) {
        return descriptor_ = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, usual_permissions);
      });
    }
    if (descriptor_ >= 0) copy_permissions(target_, descriptor_);
  }
  if (descriptor_ < 0) fail();
}

OutputFile::~OutputFile() { discard(); }

void OutputFile::write(std::string_view bytes) {
  check_open();
  while (!bytes.empty()) {
    if (const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size()); written >= 0) {
      bytes.remove_prefix(written);
    } else if (errno == EAGAIN) {  // An inherited pipe may be non-blocking.
      pollfd ready{descriptor_, POLLOUT, 0};
      poll(&ready, 1, -1);
    } else if (errno != EINTR) {
      fail();
    }
  }
}

void OutputFile::write_at(std::uint64_t offset, std::string_view bytes) {
  check_open();
  while (!bytes.empty()) {
    if (const ssize_t written = pwrite(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(offset));
        written >= 0) {
      bytes.remove_prefix(written);
      offset += written;
    } else if (errno != EINTR) {
      fail();
    }
  }
}

void OutputFile::commit() {
  check_open();
  if (!target_.empty() && temporary_.empty()) {
    // A link cannot replace a file, so it takes two steps.
    const std::string unnamed = link_to(descriptor_);
    temporary_ = create_beside(target_, [&](const char* name) {
      return linkat(AT_FDCWD, unnamed.c_str(), AT_FDCWD, name, AT_SYMLINK_FOLLOW);
    });
    if (temporary_.empty()) fail();
  }
  // Network file systems report a full disk only here.
  if (close(std::exchange(descriptor_, -1)) != 0) fail();
  if (!target_.empty() && std::rename(temporary_.c_str(), target_.c_str()) != 0) fail();
  temporary_.clear();
}

void OutputFile::commit_durably() {
  check_open();
  if (!synchronise(descriptor_)) fail();
  commit();
  if (target_.empty()) return;
  descriptor_ = open(target_.parent_path().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  // A folder that may be written but not read cannot be synchronised.
  if (descriptor_ < 0 ? errno != EACCES : !synchronise(descriptor_)) fail();
  discard();
}

void OutputFile::check_open() const {
  if (descriptor_ < 0) refuse_to_write(path_, "it is already closed");
}

void OutputFile::discard() {
  if (descriptor_ >= 0) close(std::exchange(descriptor_, -1));
  if (!temporary_.empty()) unlink(temporary_.c_str());
  temporary_.clear();
}

void OutputFile::fail() {
  const int cause = errno;
  discard();
  errno = cause;
  refuse_to_write(path_);
}

}  // namespace flambeau::os
