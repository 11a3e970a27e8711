// The owner of a texture, on the CPU or on a CUDA device.
#pragma once

#include <cstddef>
#include <memory>
#include <ranges>
#include <span>
#include <type_traits>

#include <gpukit/cuda/context.hpp>
#include <gpukit/texture/description.hpp>

namespace gpukit {

namespace detail {
class TextureStorage;
enum class ResultType { real, signed_integer, unsigned_integer };
}  // namespace detail

/// Texels start as zero. A description or sampler that CUDA would refuse, or quietly change, is an Error on both
/// back ends. Views stay valid when the texture moves.
class Texture {
 public:
  /// Sampled on the host. It never touches CUDA.
  Texture(const TextureDescription& description, const Sampler& sampler);
  /// Sampled in kernels.
  Texture(const cuda::Context& context, const TextureDescription& description, const Sampler& sampler);
  Texture(Texture&&) noexcept;
  Texture& operator=(Texture&&) noexcept;
  ~Texture();

  /// The texels in one level, over all its layers and faces.
  Size texel_count(int level = 0) const;

  /// Replaces a whole level from host memory, ordered by channel, x, y, then z or 6 * layer + face. The faces are
  /// +x, -x, +y, -y, +z, -z. It waits for the device's pending work, and is complete when it returns.
  template <std::ranges::contiguous_range Range>
  requires std::is_trivially_copyable_v<std::ranges::range_value_t<Range>>
  void upload(const Range& texels, int level = 0) { upload_bytes(std::as_bytes(std::span(texels)), level); }

  /// Shape must be the texture's. T is int or unsigned for signed or unsigned elements, and otherwise float.
  template <TextureShape Shape, class T = float>
  TextureView<Shape, T> view() const {
    using enum detail::ResultType;
    TextureView<Shape, T> made;
    made.binding_ = bind(Shape, std::is_same_v<T, float> ? real
                                : std::is_signed_v<T>    ? signed_integer
                                                         : unsigned_integer);
    return made;
  }

 private:
  detail::TextureStorage& storage() const;
  void upload_bytes(std::span<const std::byte> texels, int level);
  detail::TextureBinding bind(TextureShape shape, detail::ResultType result) const;

  std::unique_ptr<detail::TextureStorage> storage_;
};

}  // namespace gpukit
