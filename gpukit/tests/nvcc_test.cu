// gpukit under nvcc, beside CUB and libcu++.
#include <cub/device/device_scan.cuh>
#include <cuda/std/mdspan>

#include <gpukit/buffer2d.hpp>
#include <gpukit/buffer_view.hpp>
#include <gpukit/cuda/scan.hpp>
#include <gpukit/cuda/surface.hpp>
#include <gpukit/hints.hpp>
#include <gpukit/mdspan.hpp>
#include <gpukit/texture.hpp>

#include "support/scan_reference.hpp"
#include "support/support.hpp"

namespace gpukit::test {
namespace {

using Extents = ::cuda::std::dextents<int, 2>;
using Tiles =
    ::cuda::std::mdspan<float, Extents, TiledLayoutPolicy<1>, HintedAccessor<StorePointer<float, Store::streaming>>>;

__global__ void draw(TextureView<TextureShape::d2> texture, Tiles tiles, SurfaceView<float> surface) {
  const float value = texture.sample({static_cast<float>(threadIdx.x), static_cast<float>(threadIdx.y)}).x;
  tiles(threadIdx.y, threadIdx.x) = value;
  surface.write(threadIdx.x, threadIdx.y, value);
}

TEST(Mdspan, AgreesWithTheTiledView) {
  Buffer2D<float, 1> buffer(5, 3);
  const Tiles tiles(buffer.data(), 3, 5);
  tiles(2, 4) = 7;
  EXPECT_EQ(buffer.view()(4, 2), 7);
  EXPECT_TRUE(tiles.mapping().required_span_size() == 24 && tiles.is_unique() && !tiles.is_exhaustive());
  const ::cuda::std::mdspan<float, Extents, TiledLayoutPolicy<0>> rows(buffer.data(), 3, 5);
  EXPECT_TRUE(rows.is_exhaustive() && rows.stride(0) == 5 && rows.stride(1) == 1);
  EXPECT_ERROR(Tiles(buffer.data(), 65536, 65536), "index type");
}

using GpuNvcc = WithGpu;

TEST_F(GpuNvcc, ViewsWorkInLinkedKernels) {
  const std::vector<float> values{1, 2, 3, 4, 5, 6};
  Texture texture(gpu(), {.channels = 1, .width = 3, .height = 2}, {});
  texture.upload(values);
  Buffer2D<float, 1> buffer(gpu(), MemoryKind::device, 3, 2);
  const cuda::Surface<float> surface(gpu(), 3, 2);
  draw<<<1, dim3(3, 2), 0, stream().native()>>>(texture.view<TextureShape::d2>(), Tiles(buffer.data(), 2, 3),
                                                surface.view());
  EXPECT_EQ(buffer.map_read_only()(2, 1), 6);
  std::vector<float> drawn(6);
  surface.download(drawn);
  EXPECT_EQ(drawn, values);
}

TEST_F(GpuNvcc, CubScansThroughHintedPointers) {
  const std::vector<unsigned> values = random_values<unsigned>(100000);
  const auto in = to_device(values);
  const cuda::Buffer<unsigned> out(gpu(), values.size());
  std::size_t bytes = 1 << 20;
  const cuda::Buffer<char> scratch(gpu(), bytes);
  ASSERT_EQ(cub::DeviceScan::InclusiveSum(scratch.data(), bytes, load_pointer<Load::read_only>(in.data()),
                                          store_pointer<Store::streaming>(out.data()), 100000, stream().native()),
            cudaSuccess);
  EXPECT_TRUE(same(to_host(out), reference_scan(ScanKind::inclusive, values).values));
}

TEST_F(GpuNvcc, ScansWithALinkedOperator) {
  using Map = Affine<unsigned>;
  const std::vector<Map> maps = random_maps<Map>(100000);
  const auto data = to_device(maps);
  const auto scan = cuda::Scan<Map>::linked<Compose>(gpu());
  const cuda::Buffer<std::byte> scratch(gpu(), scan.scratch_bytes(maps.size()));
  scan.inclusive(data.span(), data.span(), scratch.span(), stream());
  EXPECT_TRUE(same(to_host(data), reference_scan(ScanKind::inclusive, maps, {}, Compose{}).values));
}

}  // namespace
}  // namespace gpukit::test
