#pragma once

#include <filesystem>
#include <string_view>

namespace flambeau::os {

/// A temporary file that is in no folder, so that no other user can open it, and it goes however the process ends.
/// On Windows it is in the user's own temporary folder, and outlasts a crash.
class UnnamedFile {
 public:
  /// Throws an Error with the system's reason.
  explicit UnnamedFile(std::string_view content);
  UnnamedFile(const UnnamedFile&) = delete;
  UnnamedFile& operator=(const UnnamedFile&) = delete;
  ~UnnamedFile();

  /// By which this process and the programs that it runs can read it.
  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
  [[maybe_unused]] int descriptor_ = -1;
};

}  // namespace flambeau::os
