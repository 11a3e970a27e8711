#include "os/input_file.hpp"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "flambeau/error.hpp"
#include "os/descriptors.hpp"

namespace flambeau::os {

InputFile::InputFile(const std::filesystem::path& path) : InputFile(open_to_read(path), path) {}

InputFile::InputFile(std::FILE* file, const std::filesystem::path& name) : InputFile(duplicate(fileno(file)), name) {}

InputFile::InputFile(int descriptor, const std::filesystem::path& path) : path_(path), descriptor_(descriptor) {
  if (descriptor_ < 0) refuse(std::generic_category().message(errno));
  struct stat status {};
  // To Windows's `fstat` a folder is a plain file.
  std::error_code ignored;
  const bool is_folder = is_directory(path, ignored);
  if (is_folder || fstat(descriptor_, &status) != 0 || !S_ISREG(status.st_mode)) {
    close(descriptor_);
    refuse(is_folder ? "it is a folder" : "it is not a plain file");
  }
  size_ = status.st_size;
}

InputFile::~InputFile() { close(descriptor_); }

bool InputFile::read_at(std::uint64_t offset, std::span<char> bytes) const {
  for (std::size_t done = 0; done < bytes.size();) {
    const std::int64_t count = read_some(descriptor_, offset + done, bytes.subspan(done));
    if (count == 0) return false;
    if (count < 0) refuse(std::generic_category().message(errno));
    done += count;
  }
  return true;
}

void InputFile::refuse(std::string_view cause) const {
  throw Error(fmt::format("cannot read \"{}\": {}", path_.string(), cause));
}

}  // namespace flambeau::os
