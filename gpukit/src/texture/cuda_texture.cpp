#include "array.hpp"
#include "storage.hpp"

namespace gpukit::detail {
namespace {

using cuda::ArrayDescriptor;
using cuda::ResourceDescriptor;
using cuda::TextureDescriptor;

class CudaTexture final : public TextureStorage {
 public:
  CudaTexture(const cuda::Context& context, const TextureDescription& texture, const Sampler& sampling)
      : TextureStorage(texture, sampling), context_(context) {}

  ~CudaTexture() override {
    const cuda::Driver& api = cuda::ContextAccess::quietly(context_);
    api.context_synchronize();  // kernels that use it may still be queued
    if (handle_) api.texture_destroy(handle_);
    if (array_) (description.levels > 1 ? api.mipmap_destroy : api.array_destroy)(array_);
  }

  /// Apart from the constructor, so that the destructor releases whatever a failure leaves.
  void create() {
    const ResourceDescriptor resource = allocate();
    const TextureDescriptor descriptor = describe_sampler();
    cuda::check(cuda::driver(context_).texture_create(&handle_, &resource, &descriptor, nullptr), "create a texture");
    const Memory zeros(std::nullopt, MemoryKind::host, level_bytes(0));
    for (int level = 0; level < description.levels; ++level) upload(zeros.data(), level);
  }

  void upload(const std::byte* texels, int level) override {
    if (description.shape == TextureShape::linear) {
      context_.synchronize();
      cuda::check(cuda::driver().copy(linear_.data(), texels, linear_.size(), nullptr), "upload a texture");
      context_.synchronize();
      return;
    }
    void* array = array_;
    if (description.levels > 1) {
      cuda::check(cuda::driver(context_).mipmap_level(&array, array_, level), "find a texture's level");
    }
    const auto [width, height, depth] = extents(level);
    cuda::copy_array(context_, cuda::Toward::array, array, texels, width * texel_bytes(), height, depth * images());
  }

  unsigned long long handle() const override { return handle_; }

 private:
  ResourceDescriptor allocate() {
    const TextureShape shape = description.shape;
    const unsigned format = cuda::array_format(description.type);
    const auto channels = static_cast<unsigned>(description.channels);
    if (shape == TextureShape::linear) {
      linear_ = Memory(context_, MemoryKind::device, level_bytes(0));
      return {ResourceDescriptor::linear, linear_.data(), format, channels, linear_.size()};
    }
    ArrayDescriptor array{.width = description.width, .format = format, .channels = channels};
    if (axes_of(shape) >= 2) array.height = description.height;
    if (shape == TextureShape::d3 || is_layered(shape) || is_cube(shape)) array.depth = description.depth * images();
    if (is_layered(shape)) array.flags |= ArrayDescriptor::layered;
    if (is_cube(shape)) array.flags |= ArrayDescriptor::cubemap;
    constexpr Size gather_limit = 32768;
    if (shape == TextureShape::d2 && description.levels == 1 && std::max(array.width, array.height) <= gather_limit) {
      array.flags |= ArrayDescriptor::gather;
    }
    const cuda::Driver& api = cuda::driver(context_);
    const bool chain = description.levels > 1;
    cuda::check(chain ? api.mipmap_create(&array_, &array, description.levels) : api.array_create(&array_, &array),
                "allocate a texture");
    return {chain ? ResourceDescriptor::mipmapped_array : ResourceDescriptor::array, array_};
  }

  TextureDescriptor describe_sampler() const {
    TextureDescriptor descriptor{.filter = static_cast<unsigned>(sampler.filter),
                                 .flags = TextureDescriptor::exact_trilinear,
                                 .mip_filter = static_cast<unsigned>(sampler.mip_filter),
                                 .lod_bias = sampler.lod_bias,
                                 .min_lod = sampler.min_lod,
                                 .max_lod = sampler.max_lod};
    // The hardware samples a 1D texture as one row of a 2D texture, and would blend in the border above it.
    for (int axis = 0; axis < 3; ++axis) {
      const bool used = axis < axes_of(description.shape);
      descriptor.address[axis] = static_cast<unsigned>(used ? sampler.address[axis] : Address::clamp);
    }
    std::copy(sampler.border.begin(), sampler.border.end(), descriptor.border);
    if (sampler.read == ReadMode::element) descriptor.flags |= TextureDescriptor::as_integer;
    if (sampler.read == ReadMode::srgb) descriptor.flags |= TextureDescriptor::srgb;
    if (sampler.normalized_coordinates || is_cube(description.shape)) descriptor.flags |= TextureDescriptor::normalized;
    if (sampler.seamless) descriptor.flags |= TextureDescriptor::seamless;
    return descriptor;
  }

  cuda::Context context_;
  Memory linear_;
  void* array_ = nullptr;
  unsigned long long handle_ = 0;
};

}  // namespace

std::unique_ptr<TextureStorage> make_cuda_texture(const cuda::Context& context, const TextureDescription& description,
                                                  const Sampler& sampler) {
  auto texture = std::make_unique<CudaTexture>(context, description, sampler);
  texture->create();
  return texture;
}

}  // namespace gpukit::detail
