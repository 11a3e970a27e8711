#include <gpukit/cuda/scan.hpp>

#include "support/scan_reference.hpp"
#include "support/support.hpp"

namespace gpukit::test {
namespace {

using WordScan = cuda::Scan<unsigned>;
static_assert(WordScan::scratch_bytes(0) == 0 && WordScan::offset_count(0) == 1);
static_assert(WordScan::scratch_bytes((Size{1} << 32) + 1) == 128 * ((1 << 19) + 2));
static_assert(WordScan::offset_count((Size{1} << 32) + 1) == WordScan::offset_count(Size{1} << 32) + 1);

std::string compose_source(const std::string& type) {
  return affine_source + ("using Value = " + type + "; using Operator = Compose;");
}

const KernelSource scan_kernels(std::string("#include <gpukit/scan/kernels.hpp>\n") +
                                compose_source("Affine<unsigned>") +
                                R"(
using namespace gpukit;
extern "C" __global__ void single_pass(detail::ScanArguments<Value> job) {
  detail::scan_single_pass<Value, Compose>(job);
}
extern "C" __global__ void read_deferred(DeferredView<unsigned> view, unsigned* out) {
  for (Size i = threadIdx.x; i < view.count; i += blockDim.x) out[i] = view(i);
}
template <int Threads>
__device__ void scan_block(const Value* in, Value* out) {
  __shared__ BlockScanStorage<Threads, Value> shared;
  const Value own = in[threadIdx.x];
  Value total;
  out[threadIdx.x] = block_inclusive_scan<Threads>(own, Compose{}, shared, total);
  out[Threads + threadIdx.x] = block_exclusive_scan<Threads>(own, Value{3, 4}, Compose{}, shared, total);
  out[2 * Threads + threadIdx.x] = total;
}
extern "C" __global__ void block_32(const Value* in, Value* out) { scan_block<32>(in, out); }
extern "C" __global__ void block_96(const Value* in, Value* out) { scan_block<96>(in, out); }
extern "C" __global__ void block_1024(const Value* in, Value* out) { scan_block<1024>(in, out); }
extern "C" __global__ void sums(int* out) {
  __shared__ BlockScanStorage<64, int> shared;
  int total;
  out[threadIdx.x] = block_inclusive_sum<64>(1, shared, total) + 100 * block_exclusive_sum<64>(1, shared, total) +
                     10000 * warp_inclusive_sum(1);
}
)");

class GpuScan : public WithGpu {
 protected:
  /// Scans `count` elements that start `skip` into a buffer, whose other elements must not change.
  template <class T, class Op>
  void expect_scans(const cuda::Scan<T>& scan, const std::vector<T>& all, Size skip, Size count, T initial, Op op) {
    SCOPED_TRACE(std::to_string(count) + " elements of " + std::to_string(sizeof(T)) + " from " + std::to_string(skip));
    const cuda::Buffer<T> source = to_device(all);
    cuda::Buffer<std::byte> scratch(gpu(), scan.scratch_bytes(count));
    cuda::Buffer<T> offsets(gpu(), scan.offset_count(count));
    cuda::Buffer<T> total(gpu(), 1);
    enum Form { apart, in_place, deferred };
    for (const ScanKind kind : both_kinds) {
      for (const Form form : {apart, in_place, deferred}) {
        const T start = kind == ScanKind::exclusive && form != deferred ? initial : T{};
        const Scanned<T> part = reference_scan(kind, {&all[skip], &all[skip + count]}, start, op);
        std::vector<T> expected = all;
        std::copy(part.values.begin(), part.values.end(), &expected[skip]);

        scratch.fill(std::byte{0xff});
        offsets.fill(all.back());
        total.fill(all.back());
        const cuda::Buffer<T> target = source.clone(stream());
        const std::span<T> input = (form == in_place ? target : source).span(skip, count);
        const std::span<T> output = target.span(skip, count);
        if (form == deferred) {
          scan.combine(scan.deferred(kind, input, output, offsets.span(), stream()), stream());
        } else if (kind == ScanKind::inclusive) {
          scan.inclusive(input, output, scratch.span(), stream(), total.data());
        } else {
          scan.exclusive(input, output, initial, scratch.span(), stream(), total.data());
        }
        EXPECT_TRUE(same(to_host(target), expected)) << "form " << form;
        EXPECT_TRUE(to_host(form == deferred ? offsets : total).back() == part.total) << "form " << form;
      }
    }
  }

  template <class T, class Op, class Make>
  void expect_every_length(const cuda::Scan<T>& scan, T initial, Op op, Make make) {
    constexpr Size tile = detail::ScanShape<T>::tile;
    const Size counts[] = {0, 1, 2, 3, 5, tile - 1, tile, tile + 1, 2 * tile, 33 * tile + 1};
    for (const Size count : counts) {
      for (const Size skip : {0, 1}) expect_scans(scan, make(count + 2), skip, count, initial, op);
    }
  }

  template <class T>
  void expect_sums() {
    expect_every_length(cuda::Scan<T>(gpu()), T{77}, Sum{}, random_values<T>);
  }

  template <class Map>
  void expect_compositions(const char* name) {
    expect_every_length(cuda::Scan<Map>(gpu(), compose_source(name)), Map{3, 4}, Compose{}, random_maps<Map>);
  }
};

using GpuScanLarge = GpuScan;

TEST_F(GpuScan, SumsOfEveryLength) {
  expect_sums<std::uint32_t>();
  expect_sums<std::uint64_t>();
  expect_sums<std::uint8_t>();
}

TEST_F(GpuScan, KeepsTheOrderOfOperands) {
  expect_compositions<Affine<unsigned>>("Affine<unsigned>");
  expect_compositions<Affine<unsigned char>>("Affine<unsigned char>");
  expect_compositions<Affine<unsigned long, 13>>("Affine<unsigned long, 13>");
}

TEST_F(GpuScan, KernelsReadTheDeferredForm) {
  const std::vector<unsigned> values = random_values<unsigned>(50001);
  const auto data = to_device(values);
  const cuda::Buffer<unsigned> offsets(gpu(), WordScan::offset_count(values.size()));
  const cuda::Buffer<unsigned> out(gpu(), values.size());
  const WordScan scan(gpu());
  const auto deferred = scan.deferred(ScanKind::exclusive, data.span(), data.span(), offsets.span(), stream());
  scan_kernels.load().kernel("read_deferred").launch({.block = 256}, stream(), deferred.view(), out.data());
  EXPECT_TRUE(same(to_host(out), reference_scan(ScanKind::exclusive, values).values));
}

TEST_F(GpuScan, DeferredFloatsRepeatExactly) {
  const std::vector<float> values = random_values<float>(300000);
  const cuda::Scan<float> scan(gpu());
  const auto run = [&] {
    const auto data = to_device(values);
    const cuda::Buffer<float> offsets(gpu(), scan.offset_count(values.size()));
    scan.combine(scan.deferred(ScanKind::inclusive, data.span(), data.span(), offsets.span(), stream()), stream());
    return to_host(data);
  };
  const std::vector<float> first = run();
  EXPECT_TRUE(same(run(), first));
  const double total = reference_scan<double>(ScanKind::inclusive, {values.begin(), values.end()}).total;
  EXPECT_NEAR(first.back() / total, 1, 1e-5);
}

TEST_F(GpuScan, RefusesMisuse) {
  const WordScan scan(gpu());
  const cuda::Buffer<unsigned> data(gpu(), 100000);
  const cuda::Buffer<std::byte> scratch(gpu(), 9999);
  EXPECT_ERROR(scan.inclusive(data.span(), data.span(0, 99999), scratch.span(), stream()), "output is too short");
  EXPECT_ERROR(scan.inclusive(data.span(), data.span(), scratch.span(0, 8), stream()), "scratch is too short");
  EXPECT_ERROR(scan.inclusive(data.span(), data.span(), scratch.span(1, 9000), stream()), "aligned");
  EXPECT_ERROR(scan.inclusive(data.span(0, 9), data.span(1, 9), scratch.span(), stream()), "overlap");
  EXPECT_ERROR(WordScan(gpu(), "using Value = short; using Operator = gpukit::Sum;"), "size and alignment");
}

TEST_F(GpuScan, BlocksScanWithinKernels) {
  using Map = Affine<unsigned>;
  const cuda::Module module = scan_kernels.load();
  for (const Size threads : {32, 96, 1024}) {
    const std::vector<Map> maps = random_maps<Map>(threads);
    const auto in = to_device(maps);
    const cuda::Buffer<Map> out(gpu(), 3 * threads);
    module.kernel("block_" + std::to_string(threads)).launch({.block = threads}, stream(), in.data(), out.data());
    auto [expected, total] = reference_scan(ScanKind::inclusive, maps, {}, Compose{});
    for (const Map& map : reference_scan(ScanKind::exclusive, maps, {3, 4}, Compose{}).values) expected.push_back(map);
    expected.resize(3 * threads, total);
    EXPECT_TRUE(same(to_host(out), expected));
  }
  const cuda::Buffer<int> out(gpu(), 64);
  module.kernel("sums").launch({.block = 64}, stream(), out.data());
  const std::vector<int> sums = to_host(out);
  for (int i = 0; i < 64; ++i) EXPECT_EQ(sums[i], i + 1 + 100 * i + 10000 * (i % 32 + 1));
}

// With the widest elements, the table of offsets needs several tiles of its own early.
TEST_F(GpuScanLarge, TheTableOfOffsetsSpansTiles) {
  using Map = Affine<unsigned long, 13>;
  const cuda::Scan<Map> scan(gpu(), compose_source("Affine<unsigned long, 13>"));
  constexpr Size boundary = Size{detail::ScanShape<Map>::tile} * detail::ScanShape<Map>::tile;
  for (const Size count : {boundary - 1, boundary, boundary + 1, 2 * boundary + 1}) {
    expect_scans(scan, random_maps<Map>(count + 1), 0, count, Map{3, 4}, Compose{});
  }
}

TEST_F(GpuScanLarge, MoreTilesThanRunAtOnce) {
  constexpr Size count = (Size{1} << 24) + 3;
  expect_scans(WordScan(gpu()), random_values<unsigned>(count + 1), 0, count, 77U, Sum{});
}

TEST_F(GpuScanLarge, CountsPast32Bits) {
  constexpr Size count = (Size{1} << 32) + 1001;
  cuda::Buffer<std::uint8_t> data(gpu(), count);
  data.fill(3);
  const cuda::Scan<std::uint8_t> scan(gpu());
  const cuda::Buffer<std::byte> scratch(gpu(), scan.scratch_bytes(count));
  scan.inclusive(data.span(), data.span(), scratch.span(), stream());
  std::vector<std::uint8_t> tail(100000);
  data.download(tail, stream(), count - tail.size());
  stream().synchronize();
  for (Size i = 0; i < tail.size(); ++i) ASSERT_EQ(tail[i], 3 * (count - tail.size() + i + 1) % 256) << i;
}

}  // namespace
}  // namespace gpukit::test
