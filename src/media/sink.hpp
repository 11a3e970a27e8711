#pragma once

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "flambeau/output_file.hpp"

namespace flambeau::media {

/// Where an encoder's bytes go: to an `os::OutputFile`, whose contracts hold, or to the end of a string.
class Sink {
 public:
  /// What messages call a picture in memory.
  static constexpr const char* memory_name = "<memory>";

  explicit Sink(const std::filesystem::path& path) : path_(path), file_(std::in_place, path) {}
  explicit Sink(std::string* memory) : path_(memory_name), memory_(memory) {}

  const std::filesystem::path& path() const { return path_; }

  void write(std::string_view bytes) { file_ ? file_->write(bytes) : write_at(memory_->size(), bytes); }
  void write_at(std::uint64_t offset, std::string_view bytes) {
    if (file_) return file_->write_at(offset, bytes);
    memory_->resize(std::max<std::size_t>(memory_->size(), offset));
    memory_->replace(offset, bytes.size(), bytes);
  }
  void commit() {
    if (file_) file_->commit();
  }

 private:
  std::filesystem::path path_;
  std::optional<os::OutputFile> file_;
  std::string* memory_ = nullptr;
};

}  // namespace flambeau::media
