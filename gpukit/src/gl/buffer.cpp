#include <gpukit/gl/buffer.hpp>

#include <algorithm>
#include <string>

#include <gpukit/memory.hpp>

#include "api.hpp"

namespace gpukit::gl {
namespace {

constexpr Size word = sizeof(std::uint32_t);
/// NVIDIA's driver loses a single upload of 4 GiB without an error, so data moves in pieces of this many words.
constexpr Size piece = Size{1} << 24;

}  // namespace

Range::Range(unsigned buffer) : buffer_(buffer) {
  const Api& gl = api();
  if (!gl.is_buffer(buffer)) throw Error(std::to_string(buffer) + " is not the name of an OpenGL buffer");
  std::int64_t bytes = 0;
  gl.buffer_parameter(buffer, buffer_size, &bytes);
  size_ = bytes / word;
}

Range Range::sub(Size first, Size count) const {
  gpukit::detail::check_range(first, count, size_);
  Range part = *this;
  part.first_ += first;
  part.size_ = count;
  return part;
}

void Range::bind(unsigned slot) const {
  const Api& gl = api();
  const Size alignment = gl.integer(storage_alignment);
  if (size_ == 0) throw Error("OpenGL cannot bind an empty range");
  if (first_ * word % alignment != 0) {
    throw Error("cannot bind a range at byte " + std::to_string(first_ * word) + ": OpenGL needs a multiple of " +
                std::to_string(alignment));
  }
  gl.bind_range(storage_buffer, slot, buffer_, first_ * word, size_ * word);
}

void Range::read(std::span<std::uint32_t> target) const {
  if (target.size() != size_) {
    throw Error("the range holds " + std::to_string(size_) + " words, not " + std::to_string(target.size()));
  }
  for (Size done = 0; done < size_; done += piece) {
    api().read_buffer(buffer_, (first_ + done) * word, std::min(piece, size_ - done) * word, &target[done]);
  }
}

Buffer::Buffer(std::span<const std::uint32_t> words, unsigned flags)
    : Buffer(words.size() <= piece ? words.data() : nullptr, words.size(), flags) {
  if (words.size() <= piece) return;
  for (Size done = 0; done < words.size(); done += piece) {
    const Buffer part(words.subspan(done, std::min(piece, words.size() - done)));
    api().copy_buffer(part.range_.buffer(), range_.buffer(), 0, done * word, part.range_.size() * word);
  }
}

Buffer::Buffer(const std::uint32_t* words, Size count, unsigned flags) {
  const Size bytes = gpukit::detail::checked_bytes(count, word);
  const Api& gl = api();
  unsigned name = 0;
  gl.create_buffers(1, &name);
  if (bytes > 0) gl.buffer_storage(name, bytes, words, flags);
  range_ = Range(name);
  if (range_.size() != count) {
    gl.delete_buffers(1, &name);
    throw Error("OpenGL cannot make a buffer of " + std::to_string(bytes) + " bytes with flags " +
                std::to_string(flags));
  }
}

Buffer::~Buffer() {
  if (const unsigned name = range_.buffer()) loaded_api().delete_buffers(1, &name);
}

}  // namespace gpukit::gl
