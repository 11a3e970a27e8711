#include <bit>
#include <cmath>
#include <string>

#include "storage.hpp"

namespace gpukit {
namespace detail {
namespace {

void require(bool condition, const char* rule) {
  if (!condition) throw Error(std::string("invalid texture: ") + rule);
}

void check_extent(const char* name, Size extent, Size limit) {
  if (extent < 1 || extent > limit) {
    throw Error(std::string("invalid texture: this shape's ") + name + " must be " + (limit > 1 ? "from 1 to " : "") +
                std::to_string(limit) + ", not " + std::to_string(static_cast<Offset>(extent)));
  }
}

template <class Enum>
bool is_at_most(Enum value, Enum last) {
  return static_cast<unsigned>(value) <= static_cast<unsigned>(last);
}

}  // namespace

TextureStorage::TextureStorage(const TextureDescription& texture, const Sampler& sampling)
    : description(texture), sampler(sampling) {
  check_description();
  check_sampler();
}

void TextureStorage::check_description() const {
  const TextureDescription& d = description;
  require(is_at_most(d.shape, TextureShape::cube_layered) && is_at_most(d.type, Channel::f32),
          "the shape or the channel type is unknown");
  require(d.channels == 1 || d.channels == 2 || d.channels == 4, "a texel has 1, 2 or 4 channels");

  // CUDA's limits since compute capability 6.0, by shape.
  constexpr Size widths[] = {1 << 28, 131072, 32768, 131072, 32768, 16384, 32768, 32768};
  const Size widest = widths[static_cast<int>(d.shape)];
  const Size limit = d.levels > 1 ? std::min<Size>(widest, 32768) : widest;
  check_extent("width", d.width, limit);
  check_extent("height", d.height, axes_of(d.shape) >= 2 ? std::min<Size>(limit, 65536) : 1);
  check_extent("depth", d.depth, axes_of(d.shape) == 3 ? limit : 1);
  check_extent("layers", d.layers, !is_layered(d.shape) ? 1 : is_cube(d.shape) ? 2046 / cube_faces : 2048);
  require(!is_cube(d.shape) || d.width == d.height, "a cube's faces must be square");
  const Size chain = std::bit_width(std::max({d.width, d.height, d.depth}));
  check_extent("levels", d.levels, d.shape == TextureShape::linear ? 1 : chain);
}

void TextureStorage::check_sampler() const {
  const Sampler& s = sampler;
  const TextureShape shape = description.shape;
  require(is_at_most(s.filter, Filter::linear) && is_at_most(s.mip_filter, Filter::linear) &&
              is_at_most(s.read, ReadMode::srgb),
          "a filter or the read mode is unknown");
  const bool normalized = s.normalized_coordinates || is_cube(shape);
  for (int axis = 0; axis < axes_of(shape); ++axis) {
    require(is_at_most(s.address[axis], Address::border), "an address mode is unknown");
    require(normalized || s.address[axis] == Address::clamp || s.address[axis] == Address::border,
            "wrap and mirror need normalized coordinates");
  }
  require(normalized || description.levels == 1, "a mip chain needs normalized coordinates");
  require(s.read == ReadMode::element || channel_bytes(description.type) < 4,
          "only 8 and 16 bit integers can be read as normalized");
  require(s.read != ReadMode::srgb || description.type == Channel::u8, "sRGB needs u8 channels");
  if (result() != ResultType::real) {
    require(s.filter == Filter::point && s.mip_filter == Filter::point, "a linear filter needs a float result");
    require(s.border == std::array<float, 4>{}, "a border colour needs a float result");
  }
  require(!s.seamless || is_cube(shape), "only a cube can be seamless");
  require(shape != TextureShape::linear || (s.filter == Filter::point && !s.normalized_coordinates),
          "linear memory is read by index, with no filter and no normalized coordinates");
  require(std::abs(s.lod_bias) <= 15, "the lod bias must lie in [-15, 15]");
  require(s.min_lod >= 0 && s.min_lod <= s.max_lod && s.max_lod <= 15, "the lod clamps need 0 <= min <= max <= 15");
}

}  // namespace detail

Texture::Texture(const TextureDescription& description, const Sampler& sampler)
    : storage_(detail::make_host_texture(description, sampler)) {}

Texture::Texture(const cuda::Context& context, const TextureDescription& description, const Sampler& sampler)
    : storage_(detail::make_cuda_texture(context, description, sampler)) {}

Texture::Texture(Texture&&) noexcept = default;
Texture& Texture::operator=(Texture&&) noexcept = default;
Texture::~Texture() = default;

detail::TextureStorage& Texture::storage() const {
  if (!storage_) throw Error("the texture has been moved from");
  return *storage_;
}

Size Texture::texel_count(int level) const {
  const int levels = storage().description.levels;
  if (level < 0 || level >= levels) {
    throw Error("there is no level " + std::to_string(level) + ": the texture has " + std::to_string(levels));
  }
  return storage().texel_count(level);
}

void Texture::upload_bytes(std::span<const std::byte> texels, int level) {
  const Size bytes = texel_count(level) * storage().texel_bytes();
  if (texels.size() != bytes) {
    throw Error("level " + std::to_string(level) + " of the texture holds " + std::to_string(bytes) + " bytes, not " +
                std::to_string(texels.size()));
  }
  storage().upload(texels.data(), level);
}

detail::TextureBinding Texture::bind(TextureShape shape, detail::ResultType result) const {
  if (shape != storage().description.shape) throw Error("the view's shape differs from the texture's");
  if (result != storage().result()) {
    constexpr const char* names[] = {"float", "int", "unsigned"};
    throw Error(std::string("this texture's fetches return ") + names[static_cast<int>(storage().result())] + ", not " +
                names[static_cast<int>(result)]);
  }
  return {storage().handle(), storage().host(), detail::size_of(storage().description)};
}

}  // namespace gpukit
