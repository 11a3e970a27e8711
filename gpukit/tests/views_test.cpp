#include <array>
#include <cstdint>
#include <set>

#include <gpukit/buffer_view.hpp>
#include <gpukit/tiled.hpp>

#include "support/support.hpp"

namespace gpukit::test {
namespace {

static_assert(std::is_assignable_v<decltype(std::declval<const TiledView<int, 1>&>()(0, 0)), int>);
static_assert(!std::is_assignable_v<decltype(TiledView<const int, 1>()(0, 0)), int>);
static_assert(std::is_convertible_v<TiledView<int, 1>, TiledView<const int, 1>>);
static_assert(!std::is_convertible_v<TiledView<const int, 1>, TiledView<int, 1>>);
static_assert(!std::is_convertible_v<const std::vector<int>&, BufferView>);
static_assert(TiledView<int, 2>().data() == nullptr && TiledView<int, 2>().width() == 0 && !BufferView());

template <int Log2Tile>
void expect_one_to_one(unsigned width, unsigned height) {
  const TiledLayout<Log2Tile> layout(width, height);
  std::set<Size> seen;
  for (unsigned y = 0; y < height; ++y) {
    for (unsigned x = 0; x < width; ++x) {
      ASSERT_LT(layout(x, y), layout.size());
      ASSERT_EQ(layout(x, y), layout.index32(x, y));
      seen.insert(layout(x, y));
    }
  }
  EXPECT_EQ(seen.size(), width * height);
}

TEST(TiledLayout, IsOneToOne) {
  expect_one_to_one<0>(19, 7);
  expect_one_to_one<1>(19, 7);
  expect_one_to_one<4>(33, 18);
}

TEST(TiledLayout, OrdersTilesAndCellsByRows) {
  const TiledLayout<1> layout(3, 3);
  const Size expected[3][3] = {{0, 1, 4}, {2, 3, 6}, {8, 9, 12}};
  for (int i = 0; i < 9; ++i) EXPECT_EQ(layout(i % 3, i / 3), expected[i / 3][i % 3]);
  EXPECT_EQ(layout.size(), 16U);
  EXPECT_FALSE(layout.contains(-1, 0));
}

TEST(TiledLayout, IsExactOrRefusedAtHugeSizes) {
  constexpr Size widest = 0xffffffff;
  EXPECT_EQ(TiledLayout<4>(65536, 65536).size(), Size{1} << 32);
  EXPECT_EQ(TiledLayout<4>(65536, 65537)(0, 65536), Size{1} << 32);
  EXPECT_EQ(TiledLayout<4>(widest, 1).size(), Size{1} << 36);
  EXPECT_EQ(TiledLayout<0>(widest, widest)(widest - 1, widest - 1), widest * widest - 1);
  EXPECT_EQ(TiledLayout<4>(0, 9).size(), 0U);
  EXPECT_ERROR(TiledLayout<1>(widest, widest), "overflows");
  EXPECT_ERROR(TiledLayout<0>(widest + 1, 1), "exceeds");
  EXPECT_ERROR(TiledLayout<0>(-1, 1), "negative");
}

TEST(TiledViewDeathTest, PrintsCoordinatesThatAreOutside) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  std::array<int, 16> cells{};
  EXPECT_DEATH((TiledView<int, 1>(cells.data(), 3, 4)(-1, 2)), "\\(-1, 2\\) is outside 3 x 4");
}

TEST(BufferView, DescribesLinearStorage) {
  std::vector<double> values{1, 2, 3};
  const BufferView view = values;
  EXPECT_EQ(view, BufferView(values.data(), 3, 8, 8));
  EXPECT_NE(view, BufferView(values.data(), 3, 4, 8));
  EXPECT_EQ(view.size_bytes(), 24U);
  EXPECT_EQ(view.at<double>(2), 3);
  EXPECT_ERROR(view.at<float>(0), "size differs");
  EXPECT_ERROR(BufferView(values.data(), 2, 8, 9).at<double>(1), "misaligned");
}

TEST(BufferView, IsExactOrRefusedAtHugeSizes) {
  void* base = reinterpret_cast<void*>(std::uintptr_t{4096});
  constexpr Size count = Size{1} << 33;
  const BufferView view(base, count, 4, 24);
  EXPECT_EQ(reinterpret_cast<Size>(view.address(count - 1)), 4096 + (count - 1) * 24);
  EXPECT_EQ(view.size_bytes(), count * 24 - 20);
  EXPECT_EQ(BufferView(nullptr, 0, 4, 4).size_bytes(), 0U);
  EXPECT_ERROR(BufferView(base, count, 4, count), "overflows");
  EXPECT_ERROR(BufferView(base, 1, 8, 4), "stride");
  EXPECT_ERROR(BufferView(nullptr, 1, 4, 4), "address");
}

TEST(BufferView, WideningTheStrideKeepsEveryElement) {
  std::vector<int> dense{1, 2, 3};
  std::vector<int> wide(6, 9);
  copy(dense, {wide.data(), 3, 4, 8});
  EXPECT_EQ(wide, (std::vector{1, 9, 2, 9, 3, 9}));
  EXPECT_ERROR(copy(dense, wide), "cannot copy 3 elements of 4 bytes to 6");
}

const KernelSource view_kernels(R"(
#include <gpukit/buffer_view.hpp>
#include <gpukit/mdspan.hpp>
extern "C" __global__ void label(int* cells, int width, int height) {
  const gpukit::TiledView<int, 2> view(cells, width, height);
  view(threadIdx.x, threadIdx.y) = 100 * threadIdx.y + threadIdx.x;
}
extern "C" __global__ void negate(gpukit::BufferView view) { view.at<int>(threadIdx.x) *= -1; }
)");

using GpuViews = WithGpu;

TEST_F(GpuViews, LayoutIsTheSameOnTheDevice) {
  const TiledLayout<2> layout(13, 6);
  const cuda::Buffer<int> cells = to_device(std::vector<int>(layout.size()));
  view_kernels.load().kernel("label").launch({.block = {13, 6}}, stream(), cells.data(), 13, 6);
  const std::vector<int> labels = to_host(cells);
  for (int i = 0; i < 13 * 6; ++i) ASSERT_EQ(labels[layout(i % 13, i / 13)], i / 13 * 100 + i % 13);
}

TEST_F(GpuViews, StridedElementsReachKernels) {
  constexpr Size count = 70000;
  std::vector<int> dense = random_values<int>(count);
  cuda::Buffer<int> wide(gpu(), 2 * count);
  wide.fill(7);
  EXPECT_EQ(BufferView(wide).count(), 2 * count);
  const BufferView even(wide.data(), count, 4, 8);
  cuda::copy(gpu(), dense, even);
  view_kernels.load().kernel("negate").launch({.block = 32}, stream(), even);
  std::vector<int> expected(2 * count, 7);
  for (Size i = 0; i < count; ++i) expected[2 * i] = i < 32 ? -dense[i] : dense[i];
  EXPECT_TRUE(same(to_host(wide), expected));
}

}  // namespace
}  // namespace gpukit::test
