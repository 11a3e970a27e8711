#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

namespace flambeau::os {

/// A file that takes the place of `path` when it is committed. Until then, and if it never is, an existing file is
/// whole and nothing is left behind: where the file system allows, not even by SIGKILL. Symbolic links are followed. A
/// pipe, a device or /dev/stdout is written to directly.
///
/// Nothing is buffered. A failure is an Error that names `path`, and every later call fails too.
class OutputFile {
 public:
  explicit OutputFile(const std::filesystem::path& path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  const std::filesystem::path& path() const { return path_; }

  void write(std::string_view bytes);
  /// Does not move the place where `write` goes on. Not for a stream.
  void write_at(std::uint64_t offset, std::string_view bytes);

  void commit();
  /// Also waits until the file and its name are on the disk, so that they outlast a power cut.
  void commit_durably();

 private:
  void check_open() const;
  void discard();
  /// With `errno` as the cause.
  [[noreturn]] void fail();

  std::filesystem::path path_;
  std::filesystem::path target_;     ///< What is replaced; empty for a stream.
  std::filesystem::path temporary_;  ///< Empty while the file has no name.
  int descriptor_ = -1;
};

}  // namespace flambeau::os
