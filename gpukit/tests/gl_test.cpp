#include <memory>

#include <gpukit/cuda/scan.hpp>
#include <gpukit/gl/context.hpp>
#include <gpukit/gl/interop.hpp>
#include <gpukit/gl/scan.hpp>

#include "gl/api.hpp"
#include "support/scan_reference.hpp"
#include "support/support.hpp"

namespace gpukit::test {
namespace {

using Words = std::vector<std::uint32_t>;
constexpr Size gl_batch = 4096;

Words words_of(gl::Range range) {
  Words words(range.size());
  range.read(words);
  return words;
}

std::int64_t indexed(unsigned name, unsigned slot) {
  std::int64_t value = -1;
  gl::api().get_indexed(name, slot, &value);
  return value;
}

class Gl : public testing::Test {
 protected:
  void SetUp() override {
    require([this] { context_ = std::make_unique<gl::HeadlessContext>(); });
  }
  void TearDown() override {
    if (!context_) return;
    unsigned (*const error)() = gl::api().library["glGetError"];
    EXPECT_EQ(error(), 0U);
  }

  enum Form { apart, in_place, deferred };

  /// Scans words that start at an unaligned place in a buffer, whose other words must not change.
  static void expect_scan(const gl::Scan& scan, Size count, ScanKind kind, Form form) {
    SCOPED_TRACE(std::to_string(count) + " words in form " + std::to_string(form));
    constexpr Size skip = 3;
    Words all = random_values<std::uint32_t>(skip + count + 1);
    const gl::Buffer source(all);
    const gl::Buffer target(all);
    const gl::Buffer poisoned(random_values<std::uint32_t>(1 + gl::Scan::scratch_count(count)));
    const gl::Range scratch = poisoned.range().sub(1, gl::Scan::scratch_count(count));
    const gl::Range input = (form == in_place ? target : source).range().sub(skip, count);
    const gl::Range output = target.range().sub(skip, count);
    const std::uint32_t initial = kind == ScanKind::exclusive && form != deferred ? 77 : 0;
    const Scanned<std::uint32_t> expected = reference_scan(kind, {&all[skip], &all[skip + count]}, initial);

    if (form == deferred) {
      auto pending = scan.deferred(kind, input, output, scratch);
      const gl::DeferredRanges ranges = pending.view();
      const Words offsets = words_of(ranges.offsets);
      Words joined = words_of(ranges.local);
      for (Size i = 0; i < count; ++i) joined[i] += offsets[i / ranges.batch];
      EXPECT_TRUE(same(joined, expected.values));
      EXPECT_EQ(offsets.back(), expected.total);
      scan.combine(std::move(pending));
    } else {
      const gl::Range total = kind == ScanKind::inclusive ? scan.inclusive(input, output, scratch)
                                                          : scan.exclusive(input, output, initial, scratch);
      EXPECT_EQ(words_of(total), Words{expected.total});
    }
    std::copy(expected.values.begin(), expected.values.end(), &all[skip]);
    EXPECT_TRUE(same(words_of(target.range()), all));
  }

  std::unique_ptr<gl::HeadlessContext> context_;
};

/// These need OpenGL on the GPU: they take minutes in software, or use CUDA too.
class GpuGl : public Gl {
 protected:
  void SetUp() override {
    require([this] {
      gpu();
      context_ = std::make_unique<gl::HeadlessContext>();
      if (!context_->renderer().starts_with("NVIDIA")) throw Error("OpenGL runs on " + context_->renderer());
    });
  }
};
using GpuGlLarge = GpuGl;
using GlLarge = Gl;

TEST_F(Gl, ScansEveryLength) {
  const gl::Scan scan;
  const Size counts[] = {0, 1, 2, 3, 5, gl_batch - 1, gl_batch, gl_batch + 1, 5 * gl_batch + 17};
  for (const Size count : counts) {
    for (const ScanKind kind : both_kinds) {
      for (const Form form : {apart, in_place, deferred}) expect_scan(scan, count, kind, form);
    }
  }
}

// Mesa binds at most 2^25 words, so this also goes in slices there.
TEST_F(GlLarge, ScansWithThreeLevels) { expect_scan(gl::Scan(), (1 << 25) + 5, ScanKind::exclusive, in_place); }

TEST_F(GpuGlLarge, ScansAroundTheThirdLevelAndPastTheGroupLimit) {
  const gl::Scan scan;
  constexpr Size boundary = (gl_batch - 1) * gl_batch;
  expect_scan(scan, boundary - 1, ScanKind::inclusive, apart);
  expect_scan(scan, boundary, ScanKind::exclusive, deferred);
  expect_scan(scan, boundary + 1, ScanKind::inclusive, deferred);
  expect_scan(scan, 65536 * gl_batch + 1, ScanKind::inclusive, apart);
}

TEST(GlScratch, IsExactPast32Bits) {
  EXPECT_EQ(gl::Scan::scratch_count(0), 1U);
  EXPECT_EQ(gl::Scan::scratch_count((Size{1} << 32) - 1), (1U << 20) + 1 + 258);
  EXPECT_EQ(gl::Scan::scratch_count((Size{1} << 32) + 1), (1U << 20) + 2 + 258);
}

TEST_F(Gl, BindsExactlyTheSubRange) {
  const gl::Buffer buffer(1000);
  buffer.range().sub(64, 500).sub(64, 10).bind(1);
  EXPECT_EQ(indexed(gl::storage_start, 1), 512);
  EXPECT_EQ(indexed(gl::storage_size, 1), 40);
  EXPECT_ERROR(buffer.range().sub(990, 11), "do not fit");
  EXPECT_ERROR(buffer.range().sub(2, -1), "do not fit");
  EXPECT_ERROR(buffer.range().sub(0, 0).bind(0), "empty");
  EXPECT_ERROR(gl::Range(12345), "not the name of an OpenGL buffer");
}

TEST_F(Gl, LeavesTheCallersStateAlone) {
  const gl::Buffer data(Words(10000, 1));
  const gl::Buffer scratch(100);
  const gl::Buffer mine(256);
  const unsigned name = mine.range().buffer();
  mine.range().sub(64, 8).bind(0);
  gl::api().bind_whole(gl::storage_buffer, 2, name);
  gl::api().bind_buffer(gl::storage_buffer, scratch.range().buffer());
  EXPECT_EQ(words_of(gl::Scan().inclusive(data.range(), data.range(), scratch.range())), Words{10000});
  EXPECT_TRUE(indexed(gl::storage_binding, 0) == name && indexed(gl::storage_start, 0) == 256);
  EXPECT_TRUE(indexed(gl::storage_binding, 1) == 0 && indexed(gl::storage_binding, 2) == name);
  EXPECT_EQ(gl::api().integer(gl::storage_binding), scratch.range().buffer());
  EXPECT_EQ(gl::api().integer(gl::current_program), 0);
}

TEST_F(Gl, ReleasesItsBuffers) {
  const unsigned name = gl::Buffer(4).range().buffer();
  EXPECT_FALSE(gl::api().is_buffer(name));
}

TEST_F(Gl, RefusesMisuse) {
  {
    const gl::Scan scan;
    const gl::Buffer buffer(10000);
    const gl::Range all = buffer.range();
    EXPECT_ERROR(scan.inclusive(all.sub(0, 9), all.sub(20, 8), all.sub(50, 9)), "output is too short");
    EXPECT_ERROR(scan.inclusive(all.sub(0, 5000), all, all.sub(9000, 2)), "scratch is too short");
    EXPECT_ERROR(scan.inclusive(all.sub(0, 9), all.sub(4, 9), all.sub(50, 9)), "overlap");
  }
  context_.reset();
  EXPECT_ERROR(gl::Scan(), "no context");
}

TEST_F(GpuGl, CudaWorksOnItsBuffers) {
  const Words values = random_values<std::uint32_t>(1000);
  const gl::Buffer buffer(values);
  gl::CudaAccess access(gpu(), buffer.range().buffer());
  cuda::Stream stream(gpu());
  EXPECT_ERROR(access.with_mapped(stream, [](auto) { throw Error("the caller failed"); }), "the caller failed");
  const cuda::Scan<std::uint32_t> scan(gpu());
  access.with_mapped(stream, [&](std::span<std::byte> bytes) {
    const std::span words(reinterpret_cast<std::uint32_t*>(bytes.data()), bytes.size() / 4);
    scan.inclusive(words, words, {}, stream);
  });
  EXPECT_TRUE(same(words_of(buffer.range()), reference_scan(ScanKind::inclusive, values).values));
}

}  // namespace
}  // namespace gpukit::test
