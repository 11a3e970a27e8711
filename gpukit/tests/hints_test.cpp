#include <algorithm>
#include <array>
#include <numeric>

#include <gpukit/hints.hpp>
#include <gpukit/nvrtc.hpp>

#include "support/support.hpp"

namespace gpukit::test {
namespace {

using Reader = LoadPointer<int, Load::read_only>;
using Writer = StorePointer<int, Store::streaming, Load::l2_only>;
static_assert(std::random_access_iterator<Reader> && std::random_access_iterator<Writer>);
static_assert(std::indirectly_writable<Writer, int> && !std::indirectly_writable<Reader, int>);
static_assert(std::is_trivially_copyable_v<Reader> && std::is_trivially_copyable_v<Writer>);
static_assert(sizeof(Reader) == sizeof(int*) && sizeof(Writer) == sizeof(int*) && !Reader() && !Writer());

template <Load Hint>
concept WritableWith = requires {
  typename StorePointer<int, Store::normal, Hint>;
};
static_assert(WritableWith<Load::streaming> && !WritableWith<Load::read_only>);
static_assert(!detail::is_plain<Load::volatile_> && !detail::is_plain<Store::volatile_>);

// Copies one value for each hint and each of nine shapes, placed at the least alignment that the shape allows.
// clang-format off
SHARED_SOURCE(copy_source,
  constexpr int slot_bytes = 128;
  constexpr int slot_count = 7 * 9;

  template <int Bytes, int Alignment>
  struct alignas(Alignment) Blob { unsigned char bytes[Bytes]; };

  template <int Hint, int Bytes, int Alignment>
  GPUKIT_HOST_DEVICE void copy_one(const unsigned char* from, unsigned char* to, int& slot) {
    using T = Blob<Bytes, Alignment>;
    const int at = slot++ * slot_bytes + Alignment;
    store<Store(Hint % 6)>(reinterpret_cast<T*>(to + at), load<Load(Hint)>(reinterpret_cast<const T*>(from + at)));
  }

  template <int Hint = 0>
  GPUKIT_HOST_DEVICE void copy_all(const unsigned char* from, unsigned char* to, int slot = 0) {
    copy_one<Hint, 1, 1>(from, to, slot);
    copy_one<Hint, 2, 2>(from, to, slot);
    copy_one<Hint, 3, 1>(from, to, slot);
    copy_one<Hint, 4, 4>(from, to, slot);
    copy_one<Hint, 8, 8>(from, to, slot);
    copy_one<Hint, 12, 4>(from, to, slot);
    copy_one<Hint, 16, 16>(from, to, slot);
    copy_one<Hint, 32, 16>(from, to, slot);
    copy_one<Hint, 32, 1>(from, to, slot);
    if constexpr (Hint < 6) copy_all<Hint + 1>(from, to, slot);
  }
)
// clang-format on

std::vector<unsigned char> expected_copy(const std::vector<unsigned char>& from) {
  constexpr int shapes[9][2] = {{1, 1}, {2, 2}, {3, 1}, {4, 4}, {8, 8}, {12, 4}, {16, 16}, {32, 16}, {32, 1}};
  std::vector<unsigned char> expected(from.size());
  for (int slot = 0; slot < slot_count; ++slot) {
    const int at = slot * slot_bytes + shapes[slot % 9][1];
    std::copy_n(&from[at], shapes[slot % 9][0], &expected[at]);
  }
  return expected;
}

TEST(Hints, EverySizeRoundTrips) {
  const auto from = random_values<unsigned char>(slot_count * slot_bytes);
  std::vector<unsigned char> to(from.size());
  copy_all(from.data(), to.data());
  EXPECT_TRUE(same(to, expected_copy(from)));
}

TEST(HintedPointers, AssignmentCopiesTheValue) {
  std::array values{1, 2, 3};
  const auto p = store_pointer<Store::write_through>(values.data() + 1);
  p[0] = p[1];
  p[-1] += 10;
  p[1] -= 5;
  EXPECT_EQ(values, (std::array{11, 3, -2}));
}

TEST(HintedPointers, NarrowTypesAddInPlace) {
  unsigned char byte = 250;
  short half = 7;
  *store_pointer<Store::volatile_, Load::volatile_>(&byte) += 10;
  *store_pointer<Store::l2_only>(&half) -= 9;
  EXPECT_TRUE(byte == 4 && half == -2);
}

TEST(HintedPointers, IndexesAre64Bit) {
  char* base = reinterpret_cast<char*>(Size{4096});
  const auto p = load_pointer<Load::streaming>(base);
  constexpr Offset far = Offset{1} << 32;
  EXPECT_EQ(reinterpret_cast<Size>((far + p).get()), Size{4096 + far});
  EXPECT_EQ((p + far) - p, far);
  EXPECT_LT(p - 1, p);
}

TEST(HintedPointers, StandardAlgorithmsAcceptThem) {
  std::vector<int> source = random_values<int>(200);
  std::vector<int> target(source.size());
  const Writer begin(target.data());
  std::copy(Reader(source.data()), Reader(source.data()) + 200, begin);
  std::sort(begin, begin + 200);
  std::sort(source.begin(), source.end());
  EXPECT_EQ(target, source);
}

using HintInstructions = WithNvrtc;

TEST_F(HintInstructions, EachHintShowsItsModifierInThePtx) {
  const std::pair<const char*, const char*> loads[] = {{"normal", "ld.global"},     {"all_levels", "ld.global.ca"},
                                                       {"l2_only", "ld.global.cg"}, {"streaming", "ld.global.cs"},
                                                       {"refetch", "ld.global.cv"}, {"read_only", "ld.global.nc"},
                                                       {"volatile_", "ld.volatile"}};
  const std::pair<const char*, const char*> stores[] = {
      {"normal", "st.global"},       {"write_back", "st.global.wb"},    {"l2_only", "st.global.cg"},
      {"streaming", "st.global.cs"}, {"write_through", "st.global.wt"}, {"volatile_", "st.volatile"}};
  for (int i = 0; i < 7; ++i) {
    const auto [load_hint, load_opcode] = loads[i];
    const auto [store_hint, store_opcode] = stores[i % 6];
    const std::string source = std::string("#include <gpukit/hints.hpp>\nusing namespace gpukit;\n") +
                               "template <class T> __device__ void move(T* p) { *store_pointer<Store::" + store_hint +
                               ">(p) = load_pointer<Load::" + load_hint + ">(p)[9]; }\n" +
                               "__global__ void kernel(short* a, uint4* b) { move(a); move(b); }";
    const std::string ptx = cuda::compile_to_ptx(source, {.architecture = 80});
    for (const std::string opcode : {load_opcode, store_opcode}) {
      const auto has = [&](const char* width) { return ptx.find(opcode + width) != std::string::npos; };
      EXPECT_TRUE((has(".u16") || has(".b16")) && (has(".v2") || has(".v4"))) << opcode << " in\n" << ptx;
    }
  }
}

const KernelSource copy_kernel(std::string("#include <gpukit/hints.hpp>\nusing namespace gpukit;\n") + copy_source +
                               R"(
extern "C" __global__ void copy(const unsigned char* from, unsigned char* to) { copy_all(from, to); })");

using GpuHints = WithGpu;

TEST_F(GpuHints, EverySizeRoundTrips) {
  const auto from = random_values<unsigned char>(slot_count * slot_bytes);
  const auto source = to_device(from);
  const auto target = to_device(std::vector<unsigned char>(from.size()));
  copy_kernel.load().kernel("copy").launch({}, stream(), source.data(), target.data());
  EXPECT_TRUE(same(to_host(target), expected_copy(from)));
}

}  // namespace
}  // namespace gpukit::test
