#include <gpukit/scan.hpp>

#include "support/scan_reference.hpp"
#include "support/support.hpp"

namespace gpukit::test {
namespace {

constexpr Size batch = 16384;
constexpr Size scan_lengths[] = {0, 1, 2, 3, 5, 8, 9, 63, 64, 65, 66, 100, batch - 1, batch, batch + 1, 3 * batch + 7};

template <class T, class Op = Sum>
void expect_scans(const std::vector<T>& input, T initial, Op op = {}, unsigned threads = 0) {
  SCOPED_TRACE(input.size());
  for (const ScanKind kind : both_kinds) {
    const bool inclusive = kind == ScanKind::inclusive;
    const auto scan = [&](std::span<const T> from, std::vector<T>& to) {
      return inclusive ? gpukit::inclusive_scan(from, to, op, threads)
                       : gpukit::exclusive_scan(from, to, initial, op, threads);
    };
    Scanned<T> expected = reference_scan(kind, input, inclusive ? T{} : initial, op);
    std::vector<T> output = input;
    EXPECT_TRUE(scan(output, output) == expected.total);
    EXPECT_TRUE(same(output, expected.values));

    output.assign(input.size() + 1, initial);
    expected.values.push_back(initial);
    EXPECT_TRUE(scan(input, output) == expected.total);
    EXPECT_TRUE(same(output, expected.values));
  }
}

/// Whole numbers whose sums are exact in any order and any type.
template <class T>
std::vector<T> small_values(Size count) {
  const auto bytes = random_values<signed char>(count);
  return {bytes.begin(), bytes.end()};
}

TEST(CpuScan, SumsOfEveryLength) {
  for (const Size count : scan_lengths) {
    expect_scans(random_values<std::uint32_t>(count), 77U);
    expect_scans(random_values<std::uint64_t>(count), std::uint64_t{77});
    expect_scans(random_values<std::uint8_t>(count), std::uint8_t{77});
    expect_scans(small_values<int>(count), -77);
    expect_scans(small_values<float>(count), 77.0F);
    expect_scans(small_values<double>(count), 77.0);
  }
}

TEST(CpuScan, KeepsTheOrderOfOperands) {
  for (const Size count : scan_lengths) expect_scans(random_maps<Affine<unsigned>>(count), {3, 4}, Compose{});
}

TEST(CpuScan, SharesLongInputsAmongThreads) {
  expect_scans(random_values<std::uint64_t>(100 * batch + 5), std::uint64_t{77}, Sum{}, 3);
  expect_scans(random_maps<Affine<std::uint64_t>>(33 * batch + 5), {3, 4}, Compose{}, 3);
}

TEST(CpuScan, AnInclusiveScanNeedsNoIdentity) {
  std::vector values{-7, -9, -3, -4};
  EXPECT_EQ(gpukit::inclusive_scan(values, values, [](int a, int b) { return std::max(a, b); }), -3);
  EXPECT_EQ(values, (std::vector{-7, -7, -3, -3}));
}

TEST(CpuScan, AnOperatorsExceptionReachesTheCaller) {
  std::vector<std::uint64_t> values(100 * batch);
  values[90 * batch + 1] = 1;
  const auto op = [](std::uint64_t a, std::uint64_t b) { return b ? throw Error("refused") : a; };
  EXPECT_ERROR(gpukit::inclusive_scan(values, values, op, 2), "refused");
}

TEST(CpuScan, RefusesBadRanges) {
  std::vector<int> values(10);
  const std::span<int> all = values;
  EXPECT_ERROR(gpukit::inclusive_scan(all, all.first(9)), "output is too short");
  EXPECT_ERROR(gpukit::exclusive_scan(all.first(5), all.subspan(1)), "overlap");
  EXPECT_ERROR((void)deferred_scan(ScanKind::inclusive, all.first(5), all, all.last(1)), "scratch is too short");
  EXPECT_ERROR((void)deferred_scan(ScanKind::inclusive, all, all, all.last(2)), "scratch overlaps");
  static_assert(deferred_offset_count((Size{1} << 32) + 1) == (1 << 18) + 2);
  static_assert(deferred_offset_count(~Size{0}) == (Size{1} << 50) + 1);
}

TEST(CpuScan, DeferredEqualsCombined) {
  using Map = Affine<unsigned>;
  for (const Size count : scan_lengths) {
    for (const ScanKind kind : both_kinds) {
      std::vector<Map> values = random_maps<Map>(count);
      const Scanned<Map> expected = reference_scan(kind, values, {}, Compose{});
      std::vector<Map> offsets = random_maps<Map>(deferred_offset_count(count));
      auto deferred = deferred_scan(kind, values, values, offsets, {}, Compose{});
      const DeferredView<Map> view = deferred.view();
      EXPECT_TRUE(view.batch() == batch && view.total() == expected.total);
      for (Size i = 0; i < count; ++i) ASSERT_TRUE(view(i, Compose{}) == expected.values[i]) << i;
      combine(std::move(deferred), Compose{});
      EXPECT_TRUE(same(values, expected.values));
      EXPECT_ERROR(combine(std::move(deferred), Compose{}), "already been combined");  // NOLINT(*-use-after-move)
    }
  }
}

TEST(CpuScan, DeferredRoundingIgnoresTheThreadCount) {
  const auto run = [](unsigned threads) {
    std::vector<double> values = random_values<double>(100 * batch);
    std::vector<double> offsets(deferred_offset_count(values.size()));
    combine(deferred_scan(ScanKind::inclusive, values, values, offsets, 0, Sum{}, threads), Sum{}, threads);
    return values;
  };
  EXPECT_TRUE(same(run(1), run(3)));
}

}  // namespace
}  // namespace gpukit::test
