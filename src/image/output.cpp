#include "flambeau/output.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cstdio>
#include <string>
#include <utility>

#include "image/destination.hpp"

namespace flambeau {
namespace {

using image::refuse_to_write;

/// An open descriptor. Its errors give the name that the caller knows it by.
class Sink {
 public:
  Sink(int descriptor, const std::filesystem::path& name) : descriptor_(descriptor), name_(name) {
    if (descriptor_ < 0) refuse_to_write(name_);
  }
  Sink(const Sink&) = delete;
  Sink& operator=(const Sink&) = delete;
  ~Sink() {
    if (descriptor_ >= 0) close(descriptor_);
  }

  /// Where the file system has no permissions, this does nothing.
  void copy_permissions(const std::filesystem::path& model) const {
    struct stat status {};
    if (stat(model.c_str(), &status) == 0) fchmod(descriptor_, status.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO));
  }

  void write_and_close(std::span<const std::string_view> parts) {
    for (std::string_view rest : parts) {
      while (!rest.empty()) rest.remove_prefix(write_some(rest));
    }
    // Network file systems report a full disk only here.
    if (close(std::exchange(descriptor_, -1)) != 0) refuse_to_write(name_);
  }

 private:
  std::size_t write_some(std::string_view bytes) const {
    const ssize_t written = write(descriptor_, bytes.data(), bytes.size());
    if (written >= 0) return written;
    if (errno == EAGAIN) {  // An inherited pipe may be non-blocking.
      pollfd ready{descriptor_, POLLOUT, 0};
      poll(&ready, 1, -1);
    } else if (errno != EINTR) {
      refuse_to_write(name_);
    }
    return 0;
  }

  int descriptor_;
  const std::filesystem::path& name_;
};

/// Creates a new file beside `file`; the descriptor is negative on failure.
std::pair<int, std::filesystem::path> create_beside(const std::filesystem::path& file) {
  static std::atomic<unsigned> serial = 0;
  while (true) {
    std::filesystem::path path = file;
    path.replace_filename(".flambeau-" + std::to_string(getpid()) + "-" + std::to_string(serial++) + ".tmp");
    const int descriptor = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor >= 0 || errno != EEXIST) return {descriptor, std::move(path)};
  }
}

}  // namespace

void check_writable(const std::filesystem::path& path) { image::find_destination(path); }

void write_file(const std::filesystem::path& path, std::span<const std::string_view> parts) {
  const image::Destination to = image::find_destination(path);
  if (to.is_stream) {
    // A copy of a descriptor shares its position, so what was written there before is kept.
    Sink stream(to.descriptor >= 0 ? fcntl(to.descriptor, F_DUPFD_CLOEXEC, 0)
                                   : open(to.path.c_str(), O_WRONLY | O_CLOEXEC | O_NOCTTY),
                path);
    stream.write_and_close(parts);
    return;
  }

  const auto [descriptor, temporary] = create_beside(to.path);
  Sink file(descriptor, path);
  try {
    file.copy_permissions(to.path);
    file.write_and_close(parts);
    if (std::rename(temporary.c_str(), to.path.c_str()) != 0) refuse_to_write(path);
  } catch (...) {
    unlink(temporary.c_str());
    throw;
  }
}

}  // namespace flambeau
