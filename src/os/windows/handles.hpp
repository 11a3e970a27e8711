#pragma once

#include <uv.h>

#include <filesystem>

namespace flambeau::os {

HANDLE handle_of(int descriptor);
/// Sets `errno` by the system's last error, and gives -1.
int failed();
/// As CreateFile, but with a descriptor.
int open_file(const std::filesystem::path& path, DWORD access, DWORD disposition, DWORD flags = 0,
              DWORD sharing = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE);
/// One that nothing else has, in that folder.
std::filesystem::path fresh_name(const std::filesystem::path& folder);

}  // namespace flambeau::os
