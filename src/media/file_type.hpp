#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string_view>

#include "media/encoder.hpp"
#include "media/sink.hpp"

namespace flambeau::media {

struct FileType {
  std::string_view name;
  std::span<const std::string_view> extensions;
  std::span<const Depth> depths;
  bool has_alpha;
  bool can_stream;
  int longest_side;
  std::unique_ptr<Encoder> (*start)(Sink&, const Description&);

  /// These throw an Error that names `path` and what such a file cannot hold.
  void check_format(const std::filesystem::path& path, PixelFormat format) const;
  void check_side(const std::filesystem::path& path, int pixels, const char* direction) const;
};

/// The type that `path` and `options` ask for, or an Error.
const FileType& file_type(const std::filesystem::path& path, const SaveOptions& options);

/// The same, but also an Error if an option is out of range or such a file cannot be written there.
const FileType& writable_type(const std::filesystem::path& path, const SaveOptions& options);

/// Throws an Error that names `path` if an option is out of range.
void check_options(const std::filesystem::path& path, const SaveOptions& options);

}  // namespace flambeau::media
