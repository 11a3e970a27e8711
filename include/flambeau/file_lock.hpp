#pragma once

#include <filesystem>

namespace flambeau::os {

/// A right that one holder has among all threads and processes, through an empty file that lasts as long.
///
/// The system releases it when the process dies, and the next holder removes the file. Where the file system has no
/// locks, it excludes nobody.
class FileLock {
 public:
  FileLock() = default;
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  ~FileLock();

  /// False if another has it. Throws an Error if the file cannot be made. Call it once.
  bool take(const std::filesystem::path& path);

 private:
  std::filesystem::path path_;
  int descriptor_ = -1;
};

}  // namespace flambeau::os
