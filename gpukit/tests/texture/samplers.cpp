#include "texture/samplers.hpp"

#include <bit>

#include "texture/storage.hpp"

namespace gpukit::test {
namespace {

// clang-format off
SHARED_SOURCE(run_source,
  template <TextureShape Shape, class T>
  GPUKIT_HOST_DEVICE Texel<T> run(const TextureView<Shape, T>& view, const detail::Fetch& q) {
    using F = detail::FetchForm;
    if constexpr (Shape == TextureShape::linear) {
      return view.fetch(q.index);
    } else if constexpr (detail::is_layered(Shape)) {
      if (q.form == F::lod) return view.sample_lod(q.at, q.index, q.lod);
      return q.form == F::plain ? view.sample(q.at, q.index) : view.sample_grad(q.at, q.index, q.dx, q.dy);
    } else {
      if constexpr (Shape == TextureShape::d2) {
        if (q.form == F::gather && q.index == 0) return view.template gather<0>(q.at);
        if (q.form == F::gather && q.index == 1) return view.template gather<1>(q.at);
        if (q.form == F::gather && q.index == 2) return view.template gather<2>(q.at);
        if (q.form == F::gather) return view.template gather<3>(q.at);
      }
      if (q.form == F::lod) return view.sample_lod(q.at, q.lod);
      return q.form == F::plain ? view.sample(q.at) : view.sample_grad(q.at, q.dx, q.dy);
    }
  }
)
// clang-format on

const KernelSource kernels(std::string("#include <gpukit/texture/view.hpp>\nusing namespace gpukit;\n") + run_source +
                           R"(
#define KERNEL(SHAPE, T)                                                                                         \
  extern "C" __global__ void sample_##SHAPE##_##T(TextureView<TextureShape(SHAPE), T> view,                      \
                                                  const detail::Fetch* queries, Texel<T>* results, Size count) { \
    const Size i = Size{blockIdx.x} * blockDim.x + threadIdx.x;                                                  \
    if (i < count) results[i] = run(view, queries[i]);                                                           \
  }
#define KERNELS(SHAPE) KERNEL(SHAPE, float) KERNEL(SHAPE, int) KERNEL(SHAPE, unsigned)
KERNELS(0) KERNELS(1) KERNELS(2) KERNELS(3) KERNELS(4) KERNELS(5) KERNELS(6) KERNELS(7)
)");

/// Calls use(view, name of its result type).
template <int Number = 0, class Use>
void with_view(const Texture& texture, const Case& c, const Use& use) {
  constexpr auto shape = static_cast<TextureShape>(Number);
  if (shape != c.description.shape) {
    if constexpr (shape != TextureShape::cube_layered) with_view<Number + 1>(texture, c, use);
  } else if (c.description.type == Channel::f32 || c.sampler.read != ReadMode::element) {
    use(texture.view<shape, float>(), "float");
  } else if (detail::is_signed(c.description.type)) {
    use(texture.view<shape, int>(), "int");
  } else {
    use(texture.view<shape, unsigned>(), "unsigned");
  }
}

}  // namespace

std::vector<Result> sample_on_cpu(const Texture& texture, const Case& c, std::span<const Query> queries) {
  std::vector<Result> results(queries.size());
  with_view(texture, c, [&](const auto& view, const char*) {
    for (Size i = 0; i < queries.size(); ++i) results[i] = std::bit_cast<Result>(run(view, queries[i]));
  });
  return results;
}

std::vector<Result> GpuSampler::sample(const Texture& texture, const Case& c, std::span<const Query> queries) {
  static const cuda::Module module = kernels.load();
  if (queries_.size() < queries.size()) {
    queries_ = {gpu(), queries.size()};
    results_ = {gpu(), queries.size()};
  }
  queries_.upload(queries, stream_);
  with_view(texture, c, [&](const auto& view, const char* type) {
    module.kernel("sample_" + std::to_string(static_cast<int>(c.description.shape)) + "_" + type)
        .launch({.grid = (queries.size() + 255) / 256, .block = 256}, stream_, view, queries_.data(), results_.data(),
                queries.size());
  });
  std::vector<Result> results(queries.size());
  results_.download(results, stream_);
  stream_.synchronize();
  return results;
}

}  // namespace gpukit::test
