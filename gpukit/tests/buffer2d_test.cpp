#include <gpukit/buffer2d.hpp>

#include "support/support.hpp"

namespace gpukit::test {
namespace {

static_assert(std::is_nothrow_move_constructible_v<Buffer2D<int, 1>> &&
              std::is_nothrow_move_assignable_v<Buffer2D<int, 1>>);
static_assert(!std::is_copy_constructible_v<Buffer2D<int, 1>>);

int label(unsigned x, unsigned y) { return static_cast<int>(1 + x + 100 * y); }

class Buffers : public testing::TestWithParam<MemoryKind> {
 protected:
  void SetUp() override {
    if (GetParam() != MemoryKind::host) require(gpu);
  }

  template <int Log2Tile = 1>
  static Buffer2D<int, Log2Tile> blank(Size width, Size height) {
    if (GetParam() == MemoryKind::host) return {width, height};
    return {gpu(), GetParam(), width, height};
  }

  template <int Log2Tile = 1>
  static Buffer2D<int, Log2Tile> labelled(unsigned width, unsigned height) {
    Buffer2D<int, Log2Tile> buffer = blank<Log2Tile>(width, height);
    const auto cells = buffer.map(Access::write_discard);
    for (unsigned i = 0; i < width * height; ++i) cells(i % width, i / width) = label(i % width, i / width);
    return buffer;
  }

  /// Labels within width x height, and `rest` elsewhere.
  template <int Log2Tile>
  static bool holds(const Buffer2D<int, Log2Tile>& buffer, unsigned width, unsigned height, int rest = 0) {
    const auto cells = buffer.map_read_only();
    for (unsigned y = 0; y < buffer.height(); ++y) {
      for (unsigned x = 0; x < buffer.width(); ++x) {
        if (cells(x, y) != (x < width && y < height ? label(x, y) : rest)) return false;
      }
    }
    return true;
  }

  template <int Log2Tile>
  static void expect_resizes_keep_the_overlap() {
    const unsigned sizes[][2] = {{0, 3}, {1, 1}, {4, 4}, {8, 4}, {3, 9}, {17, 5}, {16, 32}, {35, 19}};
    for (const auto& from : sizes) {
      for (const auto& to : sizes) {
        auto buffer = labelled<Log2Tile>(from[0], from[1]);
        buffer.resize(to[0], to[1], -5);
        ASSERT_TRUE(buffer.layout() == TiledLayout<Log2Tile>(to[0], to[1]) && holds(buffer, from[0], from[1], -5))
            << from[0] << "x" << from[1] << " to " << to[0] << "x" << to[1] << " with tiles of 2^" << Log2Tile;
      }
    }
  }
};

// NOLINTBEGIN(bugprone-use-after-move): the moved-from state is under test.
TEST_P(Buffers, MovesKeepTheDataAndEmptyTheSource) {
  auto source = labelled(5, 3);
  auto target = std::move(source);
  EXPECT_TRUE(!source.created() && !source.mapped() && source.width() == 0 && source.height() == 0 && !source.data());
  auto& alias = target;
  target = std::move(alias);
  EXPECT_TRUE(target.width() == 5 && target.kind() == GetParam() && holds(target, 5, 3));
  EXPECT_EQ(target.context().has_value(), GetParam() != MemoryKind::host);
  target.release();
  EXPECT_TRUE(!target.created() && target.width() == 0);
  EXPECT_ERROR(target.resize(1, 1), "not been created");
}
// NOLINTEND(bugprone-use-after-move)

TEST_P(Buffers, ResizeKeepsTheOverlap) {
  expect_resizes_keep_the_overlap<0>();
  expect_resizes_keep_the_overlap<1>();
  expect_resizes_keep_the_overlap<2>();
  expect_resizes_keep_the_overlap<4>();
}

TEST_P(Buffers, NewCellsAreZero) {
  EXPECT_TRUE(holds(blank(1000, 600), 0, 0));
  auto buffer = labelled<4>(9, 9);
  buffer.resize(2, 3);
  buffer.resize(9, 9);
  EXPECT_TRUE(holds(buffer, 2, 3));
}

TEST_P(Buffers, AFailedResizeChangesNothing) {
  auto buffer = labelled(5, 3);
  EXPECT_ERROR(buffer.resize(0xfffffff0, 0xfffffff0), "overflows");
  EXPECT_ERROR(buffer.resize(-1, 2), "negative");
  // Asking for too much pinned or managed memory can stall a machine.
  if (GetParam() == MemoryKind::host || GetParam() == MemoryKind::device) {
    EXPECT_THROW(buffer.resize(1 << 29, 1 << 29), OutOfMemory);
  }
  EXPECT_TRUE(buffer.width() == 5 && holds(buffer, 5, 3));
}

TEST_P(Buffers, MisuseOfAMappingIsCaught) {
  auto buffer = labelled(5, 3);
  auto cells = buffer.map();
  cells(4, 2) = -1;
  EXPECT_ERROR(buffer.resize(9, 9), "while it is mapped");
  EXPECT_ERROR((void)buffer.map(), "while it is mapped");
  EXPECT_ERROR(cells(5, 0), "(5, 0) is outside 5 x 3");
  EXPECT_ERROR(cells(0, -1), "(0, -1) is outside");
  cells.unmap();
  EXPECT_ERROR(cells(0, 0), "no longer mapped");
  EXPECT_ERROR(cells.unmap(), "not mapped");
  EXPECT_EQ(buffer.map_read_only()(4, 2), -1);
}

TEST_P(Buffers, AMappingOutlivesItsBuffer) {
  auto buffer = labelled(5, 3);
  const auto cells = buffer.map();
  buffer.release();
  EXPECT_EQ(cells(4, 2), label(4, 2));
}

TEST_P(Buffers, ClonesAreIndependent) {
  auto buffer = labelled(7, 5);
  const auto copy = buffer.clone();
  buffer.fill(3);
  EXPECT_TRUE(holds(copy, 7, 5) && holds(buffer, 0, 0, 3));
}

INSTANTIATE_TEST_SUITE_P(Host, Buffers, testing::Values(MemoryKind::host));
INSTANTIATE_TEST_SUITE_P(Gpu, Buffers, testing::Values(MemoryKind::device, MemoryKind::pinned, MemoryKind::managed));

const KernelSource slow_writer(R"(
#include <gpukit/tiled.hpp>
extern "C" __global__ void write_late(gpukit::TiledView<int, 1> view, int value) {
  for (const long long start = clock64(); clock64() - start < 20000000;) {}
  view(2, 1) = value;
}
)");

using GpuBuffers = WithGpu;

TEST_F(GpuBuffers, MappingWaitsForQueuedKernels) {
  const cuda::Kernel write_late = slow_writer.load().kernel("write_late");
  for (const MemoryKind kind : {MemoryKind::device, MemoryKind::pinned, MemoryKind::managed}) {
    Buffer2D<int, 1> buffer(gpu(), kind, 4, 4);
    write_late.launch({}, stream(), buffer.view(), 42);
    EXPECT_EQ(buffer.map_read_only()(2, 1), 42);
    buffer.zero(stream());
    EXPECT_EQ(buffer.map_read_only()(2, 1), 0);
  }
}

TEST_F(GpuBuffers, AReadOnlyMappingUploadsNothing) {
  Buffer2D<int, 1> buffer(gpu(), MemoryKind::device, 4, 4);
  auto stale = buffer.map_read_only();
  slow_writer.load().kernel("write_late").launch({}, stream(), buffer.view(), 42);
  stale.unmap();
  EXPECT_EQ(buffer.map_read_only()(2, 1), 42);
}

}  // namespace
}  // namespace gpukit::test
