// The 23 texture fetches. In a kernel they use the hardware; on the host they use a sampler that agrees with it.
// Compiles for the host, nvcc and NVRTC.
#pragma once

#include <gpukit/texture/gradients.hpp>

namespace gpukit {

enum class TextureShape {
  linear,  ///< plain memory, read by index
  d1,
  d1_layered,
  d2,
  d2_layered,
  d3,
  cube,
  cube_layered,
};

/// The result of a fetch.
template <class T>
struct alignas(16) Texel {
  T x, y, z, w;
};

class Texture;

namespace detail {

GPUKIT_HOST_DEVICE constexpr bool is_layered(TextureShape shape) {
  return shape == TextureShape::d1_layered || shape == TextureShape::d2_layered || shape == TextureShape::cube_layered;
}

GPUKIT_HOST_DEVICE constexpr bool is_cube(TextureShape shape) { return shape >= TextureShape::cube; }

template <class T>
concept TexelChannel = same_type<T, float> || same_type<T, int> || same_type<T, unsigned>;

enum class FetchForm { plain, lod, gradients, gather, index };

struct Fetch {
  FetchForm form = FetchForm::plain;
  TexturePoint at{};
  int index = 0;  ///< the layer, the gathered channel or the element
  float lod = 0;
  TexturePoint dx{};
  TexturePoint dy{};
};

class HostTexture;

struct TextureBinding {
  unsigned long long handle = 0;
  const HostTexture* host = nullptr;
  TexturePoint size;  ///< of level 0
};

#ifndef __CUDACC_RTC__
/// The bits of the four results.
Texel<unsigned> sample_on_host(const HostTexture* texture, const Fetch& fetch);
#endif

#ifdef __CUDA_ARCH__

template <class T>
struct Vector4 : Identity<float4> {};
template <>
struct Vector4<int> : Identity<int4> {};
template <>
struct Vector4<unsigned> : Identity<uint4> {};

template <TextureShape Shape, FetchForm Form, class V>
GPUKIT_DEVICE V sample_on_device(unsigned long long t, const Fetch& f, TexturePoint size) {
  using S = TextureShape;
  const auto [x, y, z] = is_cube(Shape) ? onto_cube(f.at) : f.at;
  if constexpr (Form == FetchForm::index) {
    return tex1Dfetch<V>(t, f.index);
  } else if constexpr (Form == FetchForm::gather) {
    return tex2Dgather<V>(t, x, y, f.index);
  } else if constexpr (Form == FetchForm::plain) {
    if constexpr (Shape == S::d1) return tex1D<V>(t, x);
    if constexpr (Shape == S::d1_layered) return tex1DLayered<V>(t, x, f.index);
    if constexpr (Shape == S::d2) return tex2D<V>(t, x, y);
    if constexpr (Shape == S::d2_layered) return tex2DLayered<V>(t, x, y, f.index);
    if constexpr (Shape == S::d3) return tex3D<V>(t, x, y, z);
    if constexpr (Shape == S::cube) return texCubemap<V>(t, x, y, z);
    if constexpr (Shape == S::cube_layered) return texCubemapLayered<V>(t, x, y, z, f.index);
  } else if constexpr (Form == FetchForm::lod) {
    if constexpr (Shape == S::d1) return tex1DLod<V>(t, x, f.lod);
    if constexpr (Shape == S::d1_layered) return tex1DLayeredLod<V>(t, x, f.index, f.lod);
    if constexpr (Shape == S::d2) return tex2DLod<V>(t, x, y, f.lod);
    if constexpr (Shape == S::d2_layered) return tex2DLayeredLod<V>(t, x, y, f.index, f.lod);
    if constexpr (Shape == S::d3) return tex3DLod<V>(t, x, y, z, f.lod);
    if constexpr (Shape == S::cube) return texCubemapLod<V>(t, x, y, z, f.lod);
    if constexpr (Shape == S::cube_layered) return texCubemapLayeredLod<V>(t, x, y, z, f.index, f.lod);
  } else if constexpr (Shape == S::d3 || is_cube(Shape)) {
    // CUDA emulates these gradients with neighbouring lanes, and in divergent code that corrupts those lanes' own
    // fetches (CUDA 13.0, H100). Its rule for the level is applied here instead.
    const float lod = is_cube(Shape) ? cube_gradient_lod(f.at, f.dx, f.dy, size.x) : gradient_lod(f.dx, f.dy, size);
    return sample_on_device<Shape, FetchForm::lod, V>(t, {.at = f.at, .index = f.index, .lod = lod}, size);
  } else {
    const float2 dx2{f.dx.x, f.dx.y};
    const float2 dy2{f.dy.x, f.dy.y};
    if constexpr (Shape == S::d1) return tex1DGrad<V>(t, x, f.dx.x, f.dy.x);
    if constexpr (Shape == S::d1_layered) return tex1DLayeredGrad<V>(t, x, f.index, f.dx.x, f.dy.x);
    if constexpr (Shape == S::d2) return tex2DGrad<V>(t, x, y, dx2, dy2);
    if constexpr (Shape == S::d2_layered) return tex2DLayeredGrad<V>(t, x, y, f.index, dx2, dy2);
  }
}

#endif

}  // namespace detail

/// Non-owning, and passed to kernels by value. A CUDA texture's view works in kernels, and a CPU texture's on the host;
/// the wrong side, or the default view, is an error. T is float, int or unsigned.
template <TextureShape Shape, detail::TexelChannel T = float>
class TextureView {
  using Form = detail::FetchForm;
  using Point = TexturePoint;
  static constexpr bool layered = detail::is_layered(Shape);
  static constexpr bool single = !layered && Shape != TextureShape::linear;

 public:
  constexpr TextureView() = default;

  /// The cudaTextureObject_t, or 0 for a CPU texture.
  GPUKIT_HOST_DEVICE constexpr unsigned long long native() const { return binding_.handle; }

  /// Level 0.
  GPUKIT_HOST_DEVICE Texel<T> sample(Point at) const requires single { return run<Form::plain>({.at = at}); }
  GPUKIT_HOST_DEVICE Texel<T> sample_lod(Point at, float lod) const requires single {
    return run<Form::lod>({.at = at, .lod = lod});
  }
  /// The level follows from how far the position moves to the next pixel along x and along y.
  GPUKIT_HOST_DEVICE Texel<T> sample_grad(Point at, Point dx, Point dy) const requires single {
    return run<Form::gradients>({.at = at, .dx = dx, .dy = dy});
  }

  // A layer that does not exist reads the last one.
  GPUKIT_HOST_DEVICE Texel<T> sample(Point at, int layer) const requires layered {
    return run<Form::plain>({.at = at, .index = layer});
  }
  GPUKIT_HOST_DEVICE Texel<T> sample_lod(Point at, int layer, float lod) const requires layered {
    return run<Form::lod>({.at = at, .index = layer, .lod = lod});
  }
  GPUKIT_HOST_DEVICE Texel<T> sample_grad(Point at, int layer, Point dx, Point dy) const requires layered {
    return run<Form::gradients>({.at = at, .index = layer, .dx = dx, .dy = dy});
  }

  /// One channel of the four texels that a linear filter would blend: (i, j+1), (i+1, j+1), (i+1, j), (i, j).
  template <int Component>
  requires(Shape == TextureShape::d2 && Component >= 0 && Component < 4) GPUKIT_HOST_DEVICE Texel<T> gather(Point at)
  const { return run<Form::gather>({.at = at, .index = Component}); }

  /// Zero outside the texture.
  GPUKIT_HOST_DEVICE Texel<T> fetch(Offset i) const requires(Shape == TextureShape::linear) {
    return run<Form::index>({.index = i == static_cast<int>(i) ? static_cast<int>(i) : -1});
  }

 private:
  friend class Texture;

  template <Form Chosen>
  GPUKIT_HOST_DEVICE Texel<T> run(detail::Fetch request) const {
    request.form = Chosen;
#ifdef __CUDA_ARCH__
    if (binding_.handle == 0) detail::fail("a kernel can sample only a texture that was made with a CUDA context");
    const auto result = detail::sample_on_device<Shape, Chosen, typename detail::Vector4<T>::Type>(
        binding_.handle, request, binding_.size);
    return {result.x, result.y, result.z, result.w};
#else
    return __builtin_bit_cast(Texel<T>, detail::sample_on_host(binding_.host, request));
#endif
  }

  detail::TextureBinding binding_;
};

}  // namespace gpukit
