// OpenGL buffers of 32-bit words. Apart from Range::bind(), nothing here changes a binding.
#pragma once

#include <cstdint>
#include <span>
#include <utility>

#include <gpukit/config.hpp>

namespace gpukit::gl {

/// Words within a buffer that someone else owns.
class Range {
 public:
  Range() = default;
  /// All the whole words of an existing buffer.
  explicit Range(unsigned buffer);

  unsigned buffer() const { return buffer_; }
  Size first() const { return first_; }
  Size size() const { return size_; }

  /// Refuses words outside this range.
  Range sub(Size first, Size count) const;

  /// Binds exactly these words as a shader storage block. Refuses a start that OpenGL cannot bind.
  void bind(unsigned slot) const;

  /// Waits for the words. `target` has this range's size.
  void read(std::span<std::uint32_t> target) const;

 private:
  unsigned buffer_ = 0;
  Size first_ = 0;
  Size size_ = 0;
};

class Buffer {
 public:
  /// Uninitialised words. `flags` are those of glBufferStorage.
  explicit Buffer(Size count, unsigned flags = 0) : Buffer(nullptr, count, flags) {}
  explicit Buffer(std::span<const std::uint32_t> words, unsigned flags = 0);
  Buffer(Buffer&& other) noexcept : range_(std::exchange(other.range_, {})) {}
  Buffer& operator=(Buffer&& other) noexcept {
    std::swap(range_, other.range_);
    return *this;
  }
  ~Buffer();

  Range range() const { return range_; }

 private:
  Buffer(const std::uint32_t* words, Size count, unsigned flags);

  Range range_;
};

}  // namespace gpukit::gl
