#include "os/destination.hpp"

#include <io.h>

#include <array>
#include <cerrno>
#include <optional>
#include <system_error>

#include "flambeau/system.hpp"
#include "os/descriptors.hpp"
#include "os/windows/handles.hpp"

namespace flambeau::os {
namespace {

constexpr DWORD longest_path = 32768;

/// Absolute, and as Windows reads it: NUL becomes a device's name, and a dot at the end goes.
std::wstring full_name(const std::filesystem::path& path) {
  std::wstring name(longest_path, L'\0');
  name.resize(GetFullPathNameW(path.c_str(), longest_path, name.data(), nullptr) % longest_path);
  return name;
}

bool is_device(const std::wstring& name) { return name.starts_with(LR"(\\.\)"); }

/// Empty for a device or a pipe.
std::wstring place_of(const std::filesystem::path& path) {
  const std::wstring name = full_name(path);
  std::error_code error;
  return is_device(name) ? std::wstring() : std::filesystem::weakly_canonical(name, error).native();
}

bool is_standard(const std::filesystem::path& path) { return path == "/dev/stdin" || path == "/dev/stdout"; }

/// Its volume and its number there. Only an existing plain file has them.
std::optional<std::array<DWORD, 3>> identity_of(const std::filesystem::path& path) {
  if (is_device(full_name(path))) return {};
  const int descriptor = is_standard(path) ? duplicate(path == "/dev/stdin" ? 0 : 1) : open_to_read(path);
  if (descriptor < 0) return {};
  HANDLE file = handle_of(descriptor);
  BY_HANDLE_FILE_INFORMATION facts{};
  const bool is_known = GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &facts) != 0;
  _close(descriptor);
  if (!is_known) return {};
  return std::array{facts.dwVolumeSerialNumber, facts.nFileIndexHigh, facts.nFileIndexLow};
}

}  // namespace

Destination follow_links(const std::filesystem::path& path) {
  // The name that scripts and the manual use.
  if (path == "/dev/stdout") return {path, true, 1};
  // Such as NUL, or a named pipe.
  if (is_device(full_name(path))) return {path, true};
  std::error_code error;
  if (!is_symlink(path, error)) return {path};
  const std::filesystem::path target = weakly_canonical(path, error);
  if (error) refuse_to_write(path, error.message());
  return {target};
}

bool same_place(const std::filesystem::path& a, const std::filesystem::path& b) {
  if (is_standard(a) || is_standard(b)) {
    const auto identity = identity_of(a);
    return identity && identity == identity_of(b);
  }
  const std::wstring one = place_of(a), other = place_of(b);
  return !one.empty() && CompareStringOrdinal(one.c_str(), -1, other.c_str(), -1, TRUE) == CSTR_EQUAL;
}

Destination find_destination(const std::filesystem::path& path) {
  if (path.empty()) refuse_to_write(path, "the name is empty");
  Destination destination = follow_links(path);
  // What went to nul.png would vanish.
  if (destination.is_stream && path.has_extension() && !is_device(path.native()))
    refuse_to_write(path, "Windows keeps that name for a device");
  if (destination.is_stream) return destination;
  // With a colon it would go into a hidden stream of another file.
  if (path.filename().string().find_first_of(unfit_for_names()) != std::string::npos)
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
