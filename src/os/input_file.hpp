#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string_view>

namespace flambeau::os {

/// A plain file that any number of threads read at once. It stays the same file when another takes its name. Every
/// Error names it.
class InputFile {
 public:
  explicit InputFile(const std::filesystem::path& path);
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;
  ~InputFile();

  /// When it was opened.
  std::uint64_t size() const { return size_; }
  /// False if it ends before `bytes` is full.
  bool read_at(std::uint64_t offset, std::span<char> bytes) const;

  [[noreturn]] void refuse(std::string_view cause) const;

 private:
  std::filesystem::path path_;
  int descriptor_;
  std::uint64_t size_ = 0;
};

}  // namespace flambeau::os
