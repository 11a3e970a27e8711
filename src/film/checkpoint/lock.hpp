#pragma once

#include <filesystem>

#include "flambeau/file_lock.hpp"

namespace flambeau::checkpoint {

/// The sole right to replace a checkpoint, by whatever name, among all threads and processes. Take it before reading
/// what the new file is to hold. Readers need none.
///
/// Saving gives the checkpoint a new inode, so the lock is on an empty file beside it.
class Lock {
 public:
  /// Throws an Error if another has it, or if `checkpoint` cannot be written.
  explicit Lock(const std::filesystem::path& checkpoint);

 private:
  os::FileLock file_;
};

}  // namespace flambeau::checkpoint
