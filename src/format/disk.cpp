#include "format/disk.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>
#include <vector>

#include "flambeau/error.hpp"
#include "format/embedded.hpp"

namespace flambeau::format {

std::string read_bytes(const std::filesystem::path& path) {
  const auto refuse = [&](const std::string& cause) {
    return Error(fmt::format("cannot read \"{}\": {}", path.string(), cause));
  };
  if (std::error_code ignored; is_directory(path, ignored)) throw refuse("it is a folder");
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.string().c_str(), "rb"), std::fclose);
  if (!file) throw refuse(std::generic_category().message(errno));
  std::string bytes;
  std::error_code no_size;  // A pipe has none.
  const std::uintmax_t size_on_disk = std::filesystem::file_size(path, no_size);
  const std::uintmax_t expected = no_size ? 0 : size_on_disk;
  std::vector<char> buffer(65536);
  while (const std::size_t size = std::fread(buffer.data(), 1, buffer.size(), file.get())) {
    if (std::max<std::uintmax_t>(expected, bytes.size() + size) > largest_file) {
      if (!is_picture(bytes.empty() ? std::string_view(buffer.data(), size) : bytes)) {
        throw refuse(fmt::format("it is larger than {} MiB", largest_file >> 20U));
      }
      if (bytes.size() >= start_of_huge_picture) return bytes.substr(0, start_of_huge_picture);
    } else if (bytes.empty()) {
      bytes.reserve(expected);
    }
    bytes.append(buffer.data(), size);
  }
  if (std::ferror(file.get()) != 0) throw refuse(std::generic_category().message(errno));
  return bytes;
}

}  // namespace flambeau::format
