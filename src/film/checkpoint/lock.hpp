#pragma once

#include <filesystem>

namespace flambeau::checkpoint {

/// The sole right to replace a checkpoint, by whatever name, among all threads and processes. Take it before reading
/// what the new file is to hold. Readers need none.
///
/// Saving gives the checkpoint a new inode, so the lock is on an empty file beside it. The system releases that when
/// the process dies, and the next holder removes the file. Where the file system has no locks, it excludes nobody.
class Lock {
 public:
  /// Throws an Error if another has it, or if `checkpoint` cannot be written.
  explicit Lock(const std::filesystem::path& checkpoint);
  Lock(const Lock&) = delete;
  Lock& operator=(const Lock&) = delete;
  ~Lock();

 private:
  std::filesystem::path path_;
  int descriptor_ = -1;
};

}  // namespace flambeau::checkpoint
