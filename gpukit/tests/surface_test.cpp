#include <array>

#include <gpukit/cuda/surface.hpp>

#include "support/support.hpp"

namespace gpukit::test {
namespace {

template <Size Bytes>
using Cell = std::array<unsigned char, Bytes>;
using Quad = std::array<unsigned, 4>;

template <class T>
concept Storable = requires {
  typename SurfaceView<T>;
};
static_assert(Storable<Cell<1>> && Storable<Cell<16>> && !Storable<Cell<12>> && !Storable<Cell<32>>);
static_assert(detail::SurfaceField<Quad, short, 14> && detail::SurfaceField<Quad, double, 8>);
static_assert(!detail::SurfaceField<Quad, int, 2> && !detail::SurfaceField<Quad, int, 16>);
static_assert(!detail::SurfaceField<Quad, Cell<12>, 0> && !detail::SurfaceField<int, double, 0>);
static_assert(!SurfaceView<int>() && SurfaceView<int>().width() == 0);

const KernelSource surface_kernels(R"(
#include <gpukit/surface.hpp>
using namespace gpukit;
template <int Bytes> struct Cell { unsigned char bytes[Bytes]; };
#define COPY(N) extern "C" __global__ void copy_##N(SurfaceView<Cell<N>> s) { s.write(3, 1, s.read(2u, 2u)); }
COPY(1) COPY(2) COPY(4) COPY(8) COPY(16)
extern "C" __global__ void fields(SurfaceView<uint4> s) {
  s.write_field<5>(1, 0, static_cast<unsigned char>(0xaa));
  s.write_field<14>(2, 0, static_cast<unsigned short>(0xbbbb));
  s.write_field<4>(3, 0, 7u);
  s.write_field<8>(0, 1, make_uint2(8, 9));
  s.write_field<4, Border::clamp>(99, 1, 5u);
  s.write_field<0, Border::clamp>(-3, 99, 6u);
}
extern "C" __global__ void borders(SurfaceView<uint4> s, long x, long y, uint4* out) {
  out[0] = s.read<Border::clamp>(x, y);
  out[1] = s.read<Border::zero>(x, y);
  s.write<Border::zero>(x, y, make_uint4(1, 1, 1, 1));
}
extern "C" __global__ void strict(SurfaceView<uint4> s, long x) { s.write(x, 0, uint4{}); }
)");

class GpuSurface : public WithGpu {
 protected:
  static constexpr Size width = 5;
  static constexpr Size height = 3;

  template <class T>
  static std::vector<T> cells_of(const cuda::Surface<T>& surface) {
    std::vector<T> cells(width * height);
    surface.download(cells);
    return cells;
  }

  template <class T>
  static std::vector<T> scramble(cuda::Surface<T>& surface) {
    std::vector<T> cells(width * height);
    std::memcpy(cells.data(), random_values<char>(cells.size() * sizeof(T)).data(), cells.size() * sizeof(T));
    surface.upload(cells);
    return cells;
  }

  template <Size Bytes>
  void expect_copy(const cuda::Module& module) {
    cuda::Surface<Cell<Bytes>> surface(gpu(), width, height);
    EXPECT_TRUE(same(cells_of(surface), std::vector<Cell<Bytes>>(width * height)));
    std::vector<Cell<Bytes>> expected = scramble(surface);
    expected[width + 3] = expected[2 * width + 2];
    module.kernel("copy_" + std::to_string(Bytes)).launch({}, stream(), surface.view());
    EXPECT_TRUE(same(cells_of(surface), expected)) << Bytes;
  }
};

TEST_F(GpuSurface, EverySizeRoundTripsAndSparesItsNeighbours) {
  const cuda::Module module = surface_kernels.load();
  expect_copy<1>(module);
  expect_copy<2>(module);
  expect_copy<4>(module);
  expect_copy<8>(module);
  expect_copy<16>(module);
}

TEST_F(GpuSurface, AFieldChangesOnlyItsOwnBytes) {
  cuda::Surface<Quad> surface(gpu(), width, height);
  std::vector<Quad> expected = scramble(surface);
  expected[1][1] = (expected[1][1] & 0xffff00ff) | 0xaa00;
  expected[2][3] = (expected[2][3] & 0xffff) | 0xbbbb0000;
  expected[3][1] = 7;
  expected[width][2] = 8;
  expected[width][3] = 9;
  expected[2 * width - 1][1] = 5;
  expected[2 * width][0] = 6;
  surface_kernels.load().kernel("fields").launch({}, stream(), surface.view());
  EXPECT_EQ(cells_of(surface), expected);
}

TEST_F(GpuSurface, NothingOutsideWrapsOntoACell) {
  cuda::Surface<Quad> surface(gpu(), width, height);
  const std::vector<Quad> cells = scramble(surface);
  const cuda::Kernel borders = surface_kernels.load().kernel("borders");
  const cuda::Buffer<Quad> out(gpu(), 2);
  const long places[][3] = {{-1, 1, 5}, {5, 1, 9}, {1 << 28, 1, 9}, {1L << 32, 0, 4}, {2, -1, 2}, {2, 3, 12}};
  for (const auto& [x, y, nearest] : places) {
    borders.launch({}, stream(), surface.view(), x, y, out.data());
    EXPECT_EQ(to_host(out), (std::vector{cells[nearest], Quad{}})) << x << ", " << y;
  }
  EXPECT_EQ(cells_of(surface), cells);
}

TEST_F(GpuSurface, RefusesMisuse) {
  cuda::Surface<float> surface(gpu(), width, height);
  EXPECT_EQ(cuda::surface_view<int>(gpu(), surface.view().native()).width(), width);
  EXPECT_ERROR(cuda::surface_view<double>(gpu(), surface.view().native()), "cells of 4 bytes, and the view of 8");
  EXPECT_ERROR(surface.upload(std::vector<float>(3)), "holds 60 bytes, not 12");
  EXPECT_ERROR(cuda::Surface<float>(gpu(), -1, 1), "out of range");
  EXPECT_FALSE(cuda::Surface<float>(gpu(), 0, 1).view());
}

using GpuSurfaceDeathTest = GpuSurface;

// A stopped kernel ruins its context, so each runs in a process of its own.
TEST_F(GpuSurfaceDeathTest, TheDefaultBorderStopsTheKernel) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto write_at = [this](long x) {
    const cuda::Surface<Quad> surface(gpu(), width, height);
    surface_kernels.load().kernel("strict").launch({}, stream(), surface.view(), x);
    std::_Exit(throws([this] { stream().synchronize(); }, "finish a stream's work") ? 3 : 0);
  };
  for (const long x : {-1, 5, 1 << 28}) EXPECT_EXIT(write_at(x), testing::ExitedWithCode(3), "");
}

}  // namespace
}  // namespace gpukit::test
