#include "os/descriptors.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <string>

namespace flambeau::os {
namespace {

namespace fs = std::filesystem;

constexpr mode_t usual_permissions = 0666;

std::string link_to(int descriptor) { return "/proc/self/fd/" + std::to_string(descriptor); }

std::int64_t despite_signals(const auto& call) {
  for (;;) {
    if (const std::int64_t count = call(); count >= 0 || errno != EINTR) return count;
  }
}

}  // namespace

int open_to_read(const fs::path& path) { return open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK); }

int open_stream(const fs::path& path) { return open(path.c_str(), O_WRONLY | O_CLOEXEC | O_NOCTTY); }

int duplicate(int descriptor) { return fcntl(descriptor, F_DUPFD_CLOEXEC, 0); }

int create_unnamed([[maybe_unused]] const fs::path& folder) {
#ifdef O_TMPFILE
  const int descriptor = open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, usual_permissions);
  if (descriptor < 0 || access(link_to(descriptor).c_str(), F_OK) == 0) return descriptor;
  close(descriptor);
#endif
  return -1;
}

bool give_name(int descriptor, const fs::path& name) {
  return linkat(AT_FDCWD, link_to(descriptor).c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0;
}

int create_new(const fs::path& path) {
  return open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, usual_permissions);
}

bool close_and_keep(int descriptor) { return close(descriptor) == 0; }

void copy_permissions(const fs::path& model, int descriptor) {
  struct stat status {};
  if (stat(model.c_str(), &status) == 0) fchmod(descriptor, status.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO));
}

bool rename_over(const fs::path& from, const fs::path& to) { return std::rename(from.c_str(), to.c_str()) == 0; }

std::int64_t read_some(int descriptor, std::uint64_t offset, std::span<char> bytes) {
  return despite_signals([&] { return pread(descriptor, bytes.data(), bytes.size(), static_cast<off_t>(offset)); });
}

std::int64_t write_some(int descriptor, std::string_view bytes) {
  const std::int64_t count = despite_signals([&] { return write(descriptor, bytes.data(), bytes.size()); });
  if (count >= 0 || errno != EAGAIN) return count;
  // An inherited pipe may be non-blocking.
  pollfd ready{descriptor, POLLOUT, 0};
  poll(&ready, 1, -1);
  return 0;
}

std::int64_t write_some(int descriptor, std::uint64_t offset, std::string_view bytes) {
  return despite_signals([&] { return pwrite(descriptor, bytes.data(), bytes.size(), static_cast<off_t>(offset)); });
}

bool synchronise(int descriptor) { return fsync(descriptor) == 0 || errno == EINVAL || errno == ENOTSUP; }

bool synchronise_folder(const fs::path& folder) {
  const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  // A folder that may be written but not read cannot be synchronised.
  if (descriptor < 0) return errno == EACCES;
  const bool is_done = synchronise(descriptor);
  close(descriptor);
  return is_done;
}

TemporaryFile temporary_file() { return {std::tmpfile(), &std::fclose}; }

}  // namespace flambeau::os
