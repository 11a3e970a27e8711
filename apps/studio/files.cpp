#include "studio/files.hpp"

#include <fmt/format.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <memory>

#include "cli/film/codec.hpp"
#include "flambeau/error.hpp"
#include "studio/reply.hpp"

namespace flambeau::studio {

namespace fs = std::filesystem;

std::string stamp_of(const fs::path& path) {
  if (std::error_code ignored; !fs::is_regular_file(path, ignored)) return "";
  return fmt::format("{} {}", fs::file_size(path), fs::last_write_time(path).time_since_epoch().count());
}

fs::path typed_path(const std::string& name) {
  if (name.empty() || name.find('\0') != std::string::npos) throw Error("the file needs a name");
  const char* const home = std::getenv("HOME");
  fs::path path = fs::absolute(name.starts_with("~/") && home != nullptr ? home + name.substr(1) : name);
  if (fs::exists(path) && !fs::is_regular_file(path)) throw Error(fmt::format("\"{}\" is not a regular file", name));
  return path;
}

fs::path path_to_write(const Json& asked) {
  fs::path path = typed_path(asked.at("path").get<std::string>());
  const std::string known = asked.value("stamp", ""), stamp = stamp_of(path);
  if (stamp.empty() || stamp == known || asked.value("replace", false)) return path;
  throw Conflict(
      fmt::format("\"{}\" {}.", path.string(), known.empty() ? "exists" : "has been changed by another program"));
}

bool is_flame_xml(const fs::path& path) {
  const std::string extension = cli::lower_extension(path);
  return extension == ".flame" || extension == ".flam3" || extension == ".xml";
}

std::string encoded(const Image& image, const std::string& type) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(fdopen(memfd_create("picture", MFD_CLOEXEC), "w+"),
                                                             &std::fclose);
  if (!file) throw Error("there is no memory for a picture");
  const int descriptor = fileno(file.get());
  save(image, fmt::format("/dev/fd/{}", descriptor), {.type = type, .jpeg_quality = 90});
  std::string bytes(lseek(descriptor, 0, SEEK_END), '\0');
  if (pread(descriptor, bytes.data(), bytes.size(), 0) != std::ssize(bytes)) throw Error("a picture was lost");
  return bytes;
}

}  // namespace flambeau::studio
