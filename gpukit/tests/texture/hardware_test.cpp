// The CPU sampler against NVIDIA's hardware: live where there is a GPU, and everywhere from a recording.
#include <atomic>
#include <bit>
#include <fstream>
#include <future>
#include <set>
#include <thread>

#include "support/support.hpp"
#include "texture/agreement.hpp"

namespace gpukit::test {
namespace {

TEST(RecordedTextures, TheCpuAgreesWithAnH100InAll23Forms) {
  std::ifstream file(GPUKIT_TEST_DATA "/h100_textures.bin", std::ios::binary);
  std::set<std::pair<TextureShape, Form>> forms;
  for (int number = 0; number < recorded_cases; ++number) {
    std::array<Result, recorded_queries> recorded{};
    ASSERT_TRUE(file.read(reinterpret_cast<char*>(recorded.data()), sizeof recorded));
    const Case c = random_case(number);
    const std::vector<Query> queries = random_queries(c, recorded_queries);
    EXPECT_EQ(disagreement(c, queries, recorded), "");
    for (const Query& query : queries) forms.emplace(c.description.shape, query.form);
  }
  EXPECT_EQ(forms.size(), 23U);
}

class GpuTextures : public WithGpu {
 protected:
  /// Shares the cases among threads, and stops after a few failures.
  static void expect_agreement(const std::vector<Case>& cases,
                               const std::function<std::vector<Query>(const Case&)>& queries_of, unsigned threads) {
    std::atomic<Size> next = 0;
    std::atomic<Size> fetches = 0;
    std::atomic<int> failures = 0;
    const auto work = [&] {
      GpuSampler sampler;
      for (Size i = next++; i < cases.size() && failures < 8; i = next++) {
        Texture texture(gpu(), cases[i].description, cases[i].sampler);
        fill(texture, cases[i]);
        const std::vector<Query> queries = queries_of(cases[i]);
        const std::string problem = disagreement(cases[i], queries, sampler.sample(texture, cases[i], queries));
        fetches += queries.size();
        if (problem.empty()) continue;
        ++failures;
        ADD_FAILURE() << problem;
      }
    };
    std::vector<std::future<void>> workers(threads);
    for (std::future<void>& worker : workers) worker = std::async(std::launch::async, work);
    for (std::future<void>& worker : workers) worker.get();
    std::cout << "compared " << fetches << " fetches from " << cases.size() << " textures\n";
  }

  static void expect_random_agreement(int count, int queries, unsigned threads) {
    std::vector<Case> cases(count);
    for (int number = 0; number < count; ++number) cases[number] = random_case(number);
    expect_agreement(
        cases, [queries](const Case& c) { return random_queries(c, queries); }, threads);
  }
};
using GpuTexturesLarge = GpuTextures;

unsigned all_cores() { return std::max(1U, std::thread::hardware_concurrency()); }

// On one thread, because racecheck loses track of launches from many.
TEST_F(GpuTextures, TheCpuAgreesOnRandomTextures) { expect_random_agreement(100, 256, 1); }

TEST_F(GpuTexturesLarge, TheCpuAgreesOnRandomTextures) { expect_random_agreement(3000, 4000, all_cores()); }

TEST_F(GpuTexturesLarge, TheCpuAgreesOverTheSweep) { expect_agreement(sweep_cases(), sweep_queries, all_cores()); }

// Every lane takes the same path, which is where CUDA's own functions for these shapes are sound.
const KernelSource native_gradients(R"(
#include <gpukit/texture/view.hpp>
extern "C" __global__ void native(cudaTextureObject_t texture, bool cube, const gpukit::detail::Fetch* all, float* out) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  const gpukit::detail::Fetch q = all[i];
  const float4 dx{q.dx.x, q.dx.y, q.dx.z, 0};
  const float4 dy{q.dy.x, q.dy.y, q.dy.z, 0};
  out[i] = cube ? texCubemapGrad<float>(texture, q.at.x, q.at.y, q.at.z, dx, dy)
                : tex3DGrad<float>(texture, q.at.x, q.at.y, q.at.z, dx, dy);
}
)");

TEST_F(GpuTextures, GradientsChooseTheLevelThatCudasOwnFunctionsChoose) {
  constexpr Size count = 16384;
  Random random(1);
  const auto point = [&](double limit) {
    return TexturePoint{random.between(-limit, limit), random.between(-limit, limit), random.between(-limit, limit)};
  };
  std::vector<Query> queries(count);
  for (Query& query : queries)
    query = {.form = Form::gradients, .at = point(1), .dx = point(0.125), .dy = point(0.125)};
  const auto on_device = to_device(queries);
  const cuda::Buffer<float> out(gpu(), count);
  for (const bool cube : {false, true}) {
    const Case c{{cube ? TextureShape::cube : TextureShape::d3, Channel::f32, 1, 64, 64, cube ? 1U : 64U, 1, 7},
                 {.mip_filter = Filter::linear, .normalized_coordinates = true}};
    Texture texture(gpu(), c.description, c.sampler);
    for (int level = 0; level < 7; ++level)
      texture.upload(std::vector<float>(texture.texel_count(level), 256 * level), level);
    const auto handle = cube ? texture.view<TextureShape::cube>().native() : texture.view<TextureShape::d3>().native();
    native_gradients.load().kernel("native").launch({count / 256, 256}, stream(), handle, cube, on_device.data(),
                                                    out.data());
    const std::vector<float> native = to_host(out);
    const std::vector<Result> ours = GpuSampler().sample(texture, c, queries);
    for (Size i = 0; i < count; ++i) {
      ASSERT_NEAR(std::bit_cast<float>(ours[i][0]), native[i], lod_tolerance) << describe(queries[i]);
    }
  }
}

}  // namespace
}  // namespace gpukit::test
