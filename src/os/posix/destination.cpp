#include "os/destination.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <charconv>
#include <system_error>

namespace flambeau::os {
namespace {

namespace fs = std::filesystem;

/// The number in /dev/fd/N, by any name of that folder, or -1.
int descriptor_named(const fs::path& path) {
  std::error_code ignored;
  if (!fs::equivalent(folder_of(path), "/dev/fd", ignored)) return -1;
  const std::string name = path.filename();
  int number = -1;
  return std::from_chars(name.data(), name.data() + name.size(), number).ptr == name.data() + name.size() ? number : -1;
}

bool may(const fs::path& path, int access) { return faccessat(AT_FDCWD, path.c_str(), access, AT_EACCESS) == 0; }

std::string last_error() { return std::generic_category().message(errno); }

}  // namespace

Destination follow_links(const fs::path& path) {
  constexpr int most_links = 40;
  fs::path current = path;
  for (int link = 0; link < most_links; ++link) {
    if (const int descriptor = descriptor_named(current); descriptor >= 0) return {current, true, descriptor};
    std::error_code not_a_link;
    const fs::path target = fs::read_symlink(current, not_a_link);
    if (not_a_link) return {current};
    current = folder_of(current) / target;
  }
  refuse_to_write(path, "too many levels of symbolic links");
}

bool same_place(const fs::path& a, const fs::path& b) {
  // A pipe has no canonical name.
  std::error_code a_failed, b_failed;
  const auto place_of = [](const fs::path& path, std::error_code& failed) {
    const fs::path known = fs::weakly_canonical(fs::absolute(path), failed);
    // That leaves a link to a file which does not exist yet.
    return failed ? known : fs::weakly_canonical(follow_links(known).path, failed);
  };
  return place_of(a, a_failed) == place_of(b, b_failed) && !a_failed && !b_failed;
}

Destination find_destination(const fs::path& path) {
  if (path.empty()) refuse_to_write(path, "the name is empty");
  Destination destination = follow_links(path);
  if (destination.descriptor >= 0) {
    const int flags = fcntl(destination.descriptor, F_GETFL);
    if (flags < 0 || (flags & O_ACCMODE) == O_RDONLY) refuse_to_write(path, "it is not open for writing");
    return destination;
  }

  struct stat status {};
  if (stat(destination.path.c_str(), &status) == 0) {
    if (S_ISDIR(status.st_mode)) refuse_to_write(path, "it is a folder");
    if (!may(destination.path, W_OK)) refuse_to_write(path);
    destination.is_stream = !S_ISREG(status.st_mode);
    if (destination.is_stream) return destination;
  } else if (errno != ENOENT) {
    refuse_to_write(path);
  }

  const fs::path folder = folder_of(destination.path);
  if (!may(folder, W_OK | X_OK)) {
    const std::string cause = errno == ENOENT ? "does not exist" : "is not writable (" + last_error() + ")";
    refuse_to_write(path, "the folder \"" + folder.string() + "\" " + cause);
  }
  return destination;
}

}  // namespace flambeau::os
