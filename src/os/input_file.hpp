#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <span>
#include <string_view>

namespace flambeau::os {

/// A plain file that any number of threads read at once. It stays the same file when another takes its name. Every
/// Error names it.
class InputFile {
 public:
  explicit InputFile(const std::filesystem::path& path);
  /// One that is open already, and may then be closed. Errors call it `name`.
  InputFile(std::FILE* file, const std::filesystem::path& name);
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;
  ~InputFile();

  /// When it was opened.
  std::uint64_t size() const { return size_; }
  /// False if it ends before `bytes` is full.
  bool read_at(std::uint64_t offset, std::span<char> bytes) const;

  [[noreturn]] void refuse(std::string_view cause) const;

 private:
  InputFile(int descriptor, const std::filesystem::path& path);

  std::filesystem::path path_;
  int descriptor_;
  std::uint64_t size_ = 0;
};

}  // namespace flambeau::os
