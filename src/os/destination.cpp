#include "os/destination.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <system_error>

#include "flambeau/error.hpp"
#include "os/descriptors.hpp"

namespace flambeau::os {

std::filesystem::path folder_of(const std::filesystem::path& path) {
  return path.has_parent_path() ? path.parent_path() : ".";
}

bool replace_with(const std::filesystem::path& finished, const std::filesystem::path& path) {
  if (rename_over(finished, path)) return true;
  if (errno != EBUSY) return false;
  std::filesystem::path beside = path;
  for (int number = 2; exists(beside); ++number)
    beside.replace_filename(fmt::format("{}-{}{}", path.stem().string(), number, path.extension().string()));
  if (!rename_over(finished, beside)) return false;
  if (beside == path) return true;
  refuse_to_write(path,
                  fmt::format("another program has it open, so the new one is \"{}\"", beside.filename().string()));
}

void refuse_to_write(const std::filesystem::path& path, const std::string& cause) {
  throw Error("cannot write \"" + path.string() + "\": " + cause);
}

void refuse_to_write(const std::filesystem::path& path) {
  refuse_to_write(path, std::generic_category().message(errno));
}

}  // namespace flambeau::os
