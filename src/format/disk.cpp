#include "format/disk.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>
#include <vector>

#include "flambeau/error.hpp"

namespace flambeau::format {

std::string read_bytes(const std::filesystem::path& path) {
  const auto refuse = [&](const std::string& cause) {
    return Error(fmt::format("cannot read \"{}\": {}", path.string(), cause));
  };
  const auto check_size = [&](std::uintmax_t size) {
    if (size > largest_file) throw refuse(fmt::format("it is larger than {} MiB", largest_file >> 20U));
  };
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"), std::fclose);
  if (!file) throw refuse(std::generic_category().message(errno));
  std::string bytes;
  std::error_code no_size;  // A pipe has none.
  if (const std::uintmax_t size = std::filesystem::file_size(path, no_size); !no_size) {
    check_size(size);
    bytes.reserve(size);
  }
  std::vector<char> buffer(65536);
  while (const std::size_t size = std::fread(buffer.data(), 1, buffer.size(), file.get())) {
    check_size(bytes.size() + size);
    bytes.append(buffer.data(), size);
  }
  if (std::ferror(file.get()) != 0) throw refuse(std::generic_category().message(errno));
  return bytes;
}

}  // namespace flambeau::format
