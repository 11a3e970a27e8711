// The generated CUDA compiles wherever NVRTC is installed, and on a GPU it agrees with the CPU.

#include <cmath>

#include "backend/cuda/modules.hpp"
#include "base/parallel.hpp"
#include "render/devices.hpp"
#include "render/fixtures.hpp"
#include "render/job.hpp"

namespace flambeau::testing {
namespace {

const gpukit::cuda::DeviceInfo turing{0, "Turing", 75, 40, 4ULL << 30, 64 << 10, 64 << 10};
const gpukit::cuda::DeviceInfo hopper{0, "Hopper", 90, 132, 80ULL << 30, 227 << 10, 228 << 10};

cuda::Source walk_source(const Flame& flame, const gpukit::cuda::DeviceInfo& hardware,
                         const RenderOptions& options = {}) {
  const render::Job job(flame, options);
  return cuda::walk_source(job.passes[0].program, cuda::WalkPlan(job.passes[0], job.layout, hardware));
}

class Nvrtc : public ::testing::Test {
 protected:
  void SetUp() override {
#ifdef __SANITIZE_ADDRESS__
    GTEST_SKIP() << "the plain build compiles the same text";
#endif
    try {
      gpukit::cuda::nvrtc_version();
    } catch (const gpukit::Error& error) {
      GTEST_SKIP() << error.what();
    }
  }

  static void expect_compiles(const cuda::Source& source, const gpukit::cuda::DeviceInfo& hardware,
                              const std::string& what) {
    try {
      EXPECT_FALSE(gpukit::cuda::compile(source.text, cuda::compile_options(hardware.compute_capability)).empty());
    } catch (const gpukit::Error& error) {
      ADD_FAILURE() << what << ": " << error.what();
    }
  }
};

TEST_F(Nvrtc, CompilesEveryVariation) {
  const std::vector<Flame> flames = flames_of_all_variations();
  parallel_for(thread_count(0), flames.size(), [&](std::size_t i, int) {
    expect_compiles(walk_source(flames[i], turing, {.precision = Precision::single}), turing, flames[i].name);
    expect_compiles(walk_source(flames[i], hopper, {.precision = Precision::double_}), hopper, flames[i].name);
  });
}

TEST_F(Nvrtc, CompilesEveryKernelForTheOldestAndNewestDevices) {
  Flame flame = busy_flame();
  flame.tone.early_clip = true;
  flame.tone.curves[0].points = {{0, 0}, {0.5, 0.7}, {1, 1}};
  const render::Job job(flame, {});
  for (const gpukit::cuda::DeviceInfo& hardware : {turing, hopper}) {
    expect_compiles(walk_source(flame, hardware), hardware, "binned");
    expect_compiles(walk_source(flame, hardware, {.plot = Plot::direct}), hardware, "direct");
    expect_compiles(cuda::add_source(cuda::WalkPlan(job.passes[0], job.layout, hardware)), hardware, "add");
    expect_compiles(cuda::develop_source(develop::Recipe(flame, {})), hardware, "develop");
  }
}

TEST(CudaSource, DoesNotDependOnAFlamesNumbers) {
  Flame flame = busy_flame();
  const std::string before = walk_source(flame, hopper).text;
  flame.camera.rotate = 31;
  flame.layers[0].xforms[0].affine.a = 1;
  flame.layers[0].xforms[2].variations[0].parameters["power"] = 5;
  flame.layers[0].xforms[3].variations[0].weight = 0.3;
  EXPECT_EQ(walk_source(flame, hopper).text, before);
}

TEST(CudaPlan, FitsInSharedMemoryAtAnySize) {
  const render::Job job(busy_flame(), {.precision = Precision::double_});
  for (const gpukit::cuda::DeviceInfo& hardware : {turing, hopper}) {
    for (const unsigned side : {1, 1000, 4000, 16000, 60000}) {
      const cuda::WalkPlan plan(job.passes[0], backend::Layout(side, side), hardware);
      EXPECT_LE(plan.walk_shared_bytes(), hardware.shared_memory_per_block) << side;
      EXPECT_LE(plan.add_shared_bytes(), hardware.shared_memory_per_block) << side;
      EXPECT_TRUE(plan.binned || side > 4000) << side;
    }
  }
}

class AgainstTheCpu : public OnDevice {};

// Streams are the same on every device, so after one step nearly every sample lands in the same cell.
TEST_P(AgainstTheCpu, EveryVariationMovesPointsAlike) {
  const auto cpu = render::open_device("cpu", 0);
  std::vector<std::pair<Flame, RenderOptions>> cases;
  std::vector<backend::Pass> passes;
  for (Flame flame : flames_of_all_variations()) {
    flame.orbits = {.length = 1, .fuse = 0};
    flame.quality = 10;
    for (const Precision precision : {Precision::automatic, Precision::double_}) {
      cases.emplace_back(flame, RenderOptions{.precision = precision});
      passes.push_back(render::Job(flame, cases.back().second).passes[0]);
    }
  }
  device->prepare(passes, develop::Recipe(cases[0].first, {}), render::Job(cases[0].first, {}).layout);
  for (const auto& [flame, options] : cases) {
    const Counted ours = count(flame, options), theirs = testing::count(*cpu, flame, options);
    double difference = 0;
    for (std::size_t i = 0; i < ours.cells.size(); ++i) {
      difference +=
          std::abs(static_cast<double>(ours.cells[i].channels[0]) - static_cast<double>(theirs.cells[i].channels[0]));
    }
    EXPECT_LT(difference / theirs.total(0), 0.003) << flame.name << static_cast<int>(options.precision);
  }
}

TEST_P(AgainstTheCpu, DevelopsAlikeAcrossBands) {
  Flame flame = flame_of({{.variations = {{"gaussian_blur"}}}, {.variations = {{"square"}}, .color = 1}});
  flame.resize(1500, 1100);
  flame.orbits = {.length = 1, .fuse = 0};
  flame.quality = 0.5;
  flame.supersample = 3;
  flame.estimator.radius = 4;
  const RenderOptions options{.precision = Precision::double_};
  const Image ours = draw(flame, options), theirs = Renderer("cpu").render(flame, options).image;
  std::size_t different = 0;
  for (std::size_t i = 0; i < ours.pixels.size(); ++i) different += std::abs(ours.pixels[i] - theirs.pixels[i]) > 1;
  EXPECT_LT(different, 100U);
}

INSTANTIATE_TEST_SUITE_P(On, AgainstTheCpu, ::testing::Values("cuda"), [](const auto& test) { return test.param; });

}  // namespace
}  // namespace flambeau::testing
