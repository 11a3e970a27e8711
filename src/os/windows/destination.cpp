#include "os/destination.hpp"

#include <io.h>

#include <cerrno>
#include <system_error>

#include "os/windows/handles.hpp"

namespace flambeau::os {

Destination follow_links(const std::filesystem::path& path) {
  // The name that scripts and the manual use.
  if (path == "/dev/stdout") return {path, true, 1};
  std::error_code error;
  // Such as NUL, or a named pipe.
  if (absolute(path, error).native().starts_with(LR"(\\.\)")) return {path, true};
  if (!is_symlink(path, error)) return {path};
  const std::filesystem::path target = weakly_canonical(path, error);
  if (error) refuse_to_write(path, error.message());
  return {target};
}

Destination find_destination(const std::filesystem::path& path) {
  if (path.empty()) refuse_to_write(path, "the name is empty");
  Destination destination = follow_links(path);
  if (destination.is_stream) return destination;
  // With a colon it would go into a hidden stream of another file.
  if (path.filename().native().find_first_of(LR"(<>:"|?*)") != std::wstring::npos)
    refuse_to_write(path, R"(Windows allows none of < > : " | ? * in a name)");

  if (const DWORD traits = GetFileAttributesW(destination.path.c_str()); traits != INVALID_FILE_ATTRIBUTES) {
    if ((traits & FILE_ATTRIBUTE_DIRECTORY) != 0) refuse_to_write(path, "it is a folder");
    if ((traits & FILE_ATTRIBUTE_READONLY) != 0) refuse_to_write(path, "it is read-only");
  }
  // Only trying tells what a folder's access list allows.
  const std::filesystem::path folder = folder_of(destination.path);
  const int trial = open_file(fresh_name(folder), GENERIC_WRITE, CREATE_NEW, FILE_FLAG_DELETE_ON_CLOSE);
  if (trial < 0) {
    const std::string cause =
        errno == ENOENT ? "does not exist" : "is not writable (" + std::generic_category().message(errno) + ")";
    refuse_to_write(path, "the folder \"" + folder.string() + "\" " + cause);
  }
  _close(trial);
  return destination;
}

}  // namespace flambeau::os
