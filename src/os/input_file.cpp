#include "os/input_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "flambeau/error.hpp"

namespace flambeau::os {

// Without O_NONBLOCK, opening a pipe would wait for its writer.
InputFile::InputFile(const std::filesystem::path& path)
    : InputFile(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK), path) {}

InputFile::InputFile(std::FILE* file, const std::filesystem::path& name)
    : InputFile(fcntl(fileno(file), F_DUPFD_CLOEXEC, 0), name) {}

InputFile::InputFile(int descriptor, const std::filesystem::path& path) : path_(path), descriptor_(descriptor) {
  if (descriptor_ < 0) refuse(std::generic_category().message(errno));
  struct stat status {};
  if (fstat(descriptor_, &status) != 0 || !S_ISREG(status.st_mode)) {
    close(descriptor_);
    refuse(S_ISDIR(status.st_mode) ? "it is a folder" : "it is not a plain file");
  }
  size_ = status.st_size;
}

InputFile::~InputFile() { close(descriptor_); }

bool InputFile::read_at(std::uint64_t offset, std::span<char> bytes) const {
  for (std::size_t done = 0; done < bytes.size();) {
    const ssize_t count = pread(descriptor_, &bytes[done], bytes.size() - done, static_cast<off_t>(offset + done));
    if (count == 0) return false;
    if (count < 0 && errno != EINTR) refuse(std::generic_category().message(errno));
    if (count > 0) done += count;
  }
  return true;
}

void InputFile::refuse(std::string_view cause) const {
  throw Error(fmt::format("cannot read \"{}\": {}", path_.string(), cause));
}

}  // namespace flambeau::os
