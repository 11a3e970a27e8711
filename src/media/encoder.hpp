#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>

#include "flambeau/image.hpp"

namespace flambeau::media {

/// All of a picture but its pixels, already checked against the type of file.
struct Description {
  int width, height;
  PixelFormat format;
  const std::map<std::string, std::string>& text;
  const SaveOptions& options;
  int threads;  ///< At least 1.

  std::size_t row_bytes() const { return width * format.bytes(); }
};

/// Turns rows into one type of file. The bytes depend neither on the threads nor on how the rows are grouped.
class Encoder {
 public:
  Encoder() = default;
  Encoder(const Encoder&) = delete;
  Encoder& operator=(const Encoder&) = delete;
  virtual ~Encoder() = default;

  /// The rows that a thread compresses at a time.
  virtual std::size_t band_rows() const = 0;
  /// Whole bands, but for the picture's last.
  virtual void add(const std::uint8_t* pixels, std::size_t rows) = 0;
  virtual void finish() = 0;
};

}  // namespace flambeau::media
