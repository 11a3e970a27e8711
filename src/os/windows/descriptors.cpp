#include "os/descriptors.hpp"

#include <io.h>

#include <algorithm>
#include <cerrno>

#include "os/windows/handles.hpp"

namespace flambeau::os {
namespace {

namespace fs = std::filesystem;

DWORD at_once(std::size_t bytes) { return static_cast<DWORD>(std::min<std::size_t>(bytes, 1 << 30)); }

OVERLAPPED place_at(std::uint64_t offset) {
  OVERLAPPED place{};
  place.Offset = static_cast<DWORD>(offset);
  place.OffsetHigh = static_cast<DWORD>(offset >> 32);
  return place;
}

bool set_doomed(int descriptor, bool is_doomed) {
  FILE_DISPOSITION_INFO disposition{is_doomed};
  return SetFileInformationByHandle(handle_of(descriptor), FileDispositionInfo, &disposition, sizeof disposition) != 0;
}

bool move(const fs::path& from, const fs::path& to, DWORD flags = 0) {
  return MoveFileExW(from.c_str(), to.c_str(), flags | MOVEFILE_WRITE_THROUGH) != 0;
}

/// An open file cannot be replaced, but its readers may allow it to be renamed and deleted.
bool displace(const fs::path& from, const fs::path& to) {
  const fs::path aside = fresh_name(to.parent_path());
  if (!move(to, aside)) return false;
  const bool is_done = move(from, to);
  is_done ? DeleteFileW(aside.c_str()) : move(aside, to);
  return is_done;
}

}  // namespace

// With this flag a folder opens too, so that an error can say what it is.
int open_to_read(const fs::path& path) {
  return open_file(path, GENERIC_READ, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
}

int open_stream(const fs::path& path) { return open_file(path, GENERIC_WRITE, OPEN_EXISTING); }

int duplicate(int descriptor) {
  const int copy = _dup(descriptor);
  if (copy >= 0) SetHandleInformation(handle_of(copy), HANDLE_FLAG_INHERIT, 0);
  return copy;
}

int create_unnamed(const fs::path& /*folder*/) { return -1; }

bool give_name(int /*descriptor*/, const fs::path& /*name*/) {
  errno = ENOTSUP;
  return false;
}

int create_new(const fs::path& path) {
  const int descriptor = open_file(path, GENERIC_WRITE | DELETE, CREATE_NEW);
  if (descriptor >= 0) set_doomed(descriptor, true);
  return descriptor;
}

bool close_and_keep(int descriptor) {
  // A stream refuses this. If a file does, renaming it fails.
  set_doomed(descriptor, false);
  return _close(descriptor) == 0;
}

// A new file takes its folder's.
void copy_permissions(const fs::path& /*model*/, int /*descriptor*/) {}

bool rename_over(const fs::path& from, const fs::path& to) {
  // Virus scanners and thumbnailers hold a file for a moment.
  constexpr int tries = 60, milliseconds = 50;
  for (int i = 0; i < tries; ++i, Sleep(milliseconds)) {
    if (move(from, to, MOVEFILE_REPLACE_EXISTING)) return true;
    failed();
    if (errno != EACCES && errno != EBUSY) return false;
    if (std::error_code ignored; is_regular_file(to, ignored) && displace(from, to)) return true;
  }
  errno = EBUSY;
  return false;
}

std::int64_t read_some(int descriptor, std::uint64_t offset, std::span<char> bytes) {
  OVERLAPPED place = place_at(offset);
  DWORD count = 0;
  if (ReadFile(handle_of(descriptor), bytes.data(), at_once(bytes.size()), &count, &place) != 0) return count;
  return GetLastError() == ERROR_HANDLE_EOF ? 0 : failed();
}

std::int64_t write_some(int descriptor, std::string_view bytes) {
  return _write(descriptor, bytes.data(), at_once(bytes.size()));
}

std::int64_t write_some(int descriptor, std::uint64_t offset, std::string_view bytes) {
  const std::int64_t before = _telli64(descriptor);
  if (before < 0 || _lseeki64(descriptor, static_cast<std::int64_t>(offset), SEEK_SET) < 0) return -1;
  const std::int64_t count = write_some(descriptor, bytes);
  return _lseeki64(descriptor, before, SEEK_SET) < 0 ? -1 : count;
}

bool synchronise(int descriptor) {
  HANDLE file = handle_of(descriptor);
  return GetFileType(file) != FILE_TYPE_DISK || FlushFileBuffers(file) != 0 || failed() == 0;
}

// Renaming has waited for the disk.
bool synchronise_folder(const fs::path& /*folder*/) { return true; }

TemporaryFile temporary_file() {
  const int descriptor = open_file(fresh_name(fs::temp_directory_path()), GENERIC_READ | GENERIC_WRITE, CREATE_NEW,
                                   FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE);
  return {descriptor < 0 ? nullptr : _fdopen(descriptor, "w+b"), &std::fclose};
}

}  // namespace flambeau::os
