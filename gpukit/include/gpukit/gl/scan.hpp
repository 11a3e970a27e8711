// Prefix sums of 32-bit words in OpenGL compute shaders.
#pragma once

#include <cstdint>
#include <memory>

#include <gpukit/gl/buffer.hpp>
#include <gpukit/scan/deferred.hpp>

namespace gpukit::gl {

/// Output i of the whole scan is local[i] + offsets[i / batch]. The last offset is the grand total.
struct DeferredRanges {
  Range local;
  Range offsets;
  Size batch = 0;
};

/// Sums wrap. Ranges may have any start and length; the output is either the input itself or apart from it, and may be
/// longer. No group waits for another, since OpenGL does not promise that the other runs. A call leaves the current
/// program and every binding as it found them, and its results are visible to any later command.
class Scan {
 public:
  /// Compiles the shaders in the current context.
  Scan();
  Scan(Scan&&) noexcept;
  Scan& operator=(Scan&&) noexcept;
  ~Scan();

  /// The words of scratch that any of the scans needs. They may hold anything.
  static Size scratch_count(Size count);

  /// Both return the word of `scratch` that receives the grand total, which includes `initial`.
  Range inclusive(Range input, Range output, Range scratch) const;
  Range exclusive(Range input, Range output, std::uint32_t initial, Range scratch) const;

  /// Scans each batch alone, and reads the input once where the others read it twice. The offsets lie in `scratch`.
  Deferred<DeferredRanges> deferred(ScanKind kind, Range input, Range output, Range scratch) const;
  /// Adds the offsets, so that the output holds the whole scan.
  void combine(Deferred<DeferredRanges> deferred) const;

 private:
  class Programs;
  const Programs& programs() const;

  std::unique_ptr<const Programs> programs_;
};

}  // namespace gpukit::gl
