#include "flambeau/unnamed_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <string>
#include <system_error>

#include "flambeau/error.hpp"

namespace flambeau::os {

UnnamedFile::UnnamedFile(std::string_view content) {
  const std::filesystem::path folder = std::filesystem::temp_directory_path();
  const auto failure = [&](int number) {
    return Error(fmt::format("cannot write in \"{}\": {}", folder.string(), std::generic_category().message(number)));
  };
  std::string name = folder / "flambeau-XXXXXX";
  descriptor_ = mkostemp(name.data(), O_CLOEXEC);
  if (descriptor_ < 0) throw failure(errno);
  unlink(name.c_str());
  while (!content.empty()) {
    const ssize_t written = write(descriptor_, content.data(), content.size());
    if (written < 0) {
      const int number = errno;
      close(descriptor_);
      throw failure(number);
    }
    content.remove_prefix(written);
  }
  path_ = fmt::format("/proc/{}/fd/{}", getpid(), descriptor_);
}

UnnamedFile::~UnnamedFile() { close(descriptor_); }

}  // namespace flambeau::os
