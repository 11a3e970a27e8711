#include <vector>

#include <gpukit/texture.hpp>

int main() {
  using namespace gpukit;
  // With a cuda::Context as the first argument, the same view works in kernels.
  Texture texture({.shape = TextureShape::d2, .channels = 1, .width = 2, .height = 2}, {.filter = Filter::linear});
  texture.upload(std::vector<float>{0, 1, 2, 3});
  const TextureView<TextureShape::d2> view = texture.view<TextureShape::d2>();
  return view.sample({1, 1}).x == 1.5F && view.gather<0>({1, 1}).y == 3 ? 0 : 1;
}
