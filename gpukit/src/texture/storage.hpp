// What the two back ends of a Texture share.
#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <span>

#include <gpukit/texture.hpp>

namespace gpukit::detail {

inline constexpr int cube_faces = 6;

/// The axes of one layer or face.
constexpr int axes_of(TextureShape shape) { return shape == TextureShape::d3 ? 3 : shape >= TextureShape::d2 ? 2 : 1; }

/// Level 0's extents, with 0 for the axes that the shape lacks.
constexpr TexturePoint size_of(const TextureDescription& texture) {
  const auto along = [&](int axis, Size extent) {
    return axis < axes_of(texture.shape) ? static_cast<float>(extent) : 0;
  };
  return {along(0, texture.width), along(1, texture.height), along(2, texture.depth)};
}

constexpr bool is_signed(Channel type) { return type == Channel::s8 || type == Channel::s16 || type == Channel::s32; }

class TextureStorage {
 public:
  /// Throws if the two do not make a valid texture.
  TextureStorage(const TextureDescription& texture, const Sampler& sampling);
  TextureStorage(const TextureStorage&) = delete;
  TextureStorage& operator=(const TextureStorage&) = delete;
  virtual ~TextureStorage() = default;

  /// `texels` holds level_bytes(level).
  virtual void upload(const std::byte* texels, int level) = 0;
  virtual unsigned long long handle() const { return 0; }
  virtual const HostTexture* host() const { return nullptr; }

  std::array<Size, 3> extents(int level) const {
    const auto halve = [level](Size extent) { return std::max<Size>(1, extent >> level); };
    return {halve(description.width), halve(description.height), halve(description.depth)};
  }
  /// Layers and faces.
  Size images() const { return description.layers * (is_cube(description.shape) ? cube_faces : 1); }
  Size texel_bytes() const { return channel_bytes(description.type) * description.channels; }
  Size texel_count(int level) const {
    const auto [width, height, depth] = extents(level);
    return width * height * depth * images();
  }
  Size level_bytes(int level) const { return texel_count(level) * texel_bytes(); }

  ResultType result() const {
    if (description.type == Channel::f32 || sampler.read != ReadMode::element) return ResultType::real;
    return is_signed(description.type) ? ResultType::signed_integer : ResultType::unsigned_integer;
  }

  const TextureDescription description;
  const Sampler sampler;

 private:
  void check_description() const;
  void check_sampler() const;
};

std::unique_ptr<TextureStorage> make_host_texture(const TextureDescription& description, const Sampler& sampler);
std::unique_ptr<TextureStorage> make_cuda_texture(const cuda::Context& context, const TextureDescription& description,
                                                  const Sampler& sampler);

}  // namespace gpukit::detail
