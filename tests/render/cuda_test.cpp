// The generated CUDA compiles wherever NVRTC is installed, and its plans fit the hardware.

#include "backend/gpu/cuda/queue.hpp"
#include "backend/gpu/denoise.hpp"
#include "backend/gpu/modules.hpp"
#include "backend/gpu/walk.hpp"
#include "expr/graph.hpp"
#include "os/parallel.hpp"
#include "render/fixtures.hpp"
#include "render/job.hpp"

namespace flambeau::testing {
namespace {

const gpukit::cuda::DeviceInfo turing{0, "Turing", 75, 40, 4ULL << 30, 64 << 10, 64 << 10};

std::vector<std::string> texts(const backend::Pass& pass, backend::Layout layout,
                               const gpukit::cuda::DeviceInfo& hardware) {
  return gpu::Walk::texts(pass, layout, cuda::limits_of(hardware), cuda::dialect());
}

std::string walk_source(const Flame& flame, const gpukit::cuda::DeviceInfo& hardware,
                        const RenderOptions& options = {}) {
  const render::Job job(flame, options);
  return texts(job.passes[0], job.layout, hardware).front();
}

class Nvrtc : public ::testing::Test {
 protected:
  void SetUp() override {
    try {
      gpukit::cuda::nvrtc_version();
    } catch (const gpukit::Error& error) {
      GTEST_SKIP() << error.what();
    }
  }

  static void expect_compiles(const std::string& text, const gpukit::cuda::DeviceInfo& hardware,
                              const std::string& what, bool assembles = true) {
    try {
      const gpukit::cuda::CompileOptions options = cuda::compile_options(hardware.compute_capability);
      EXPECT_FALSE(assembles ? gpukit::cuda::compile(text, options).empty()
                             : gpukit::cuda::compile_to_ptx(text, options).empty());
    } catch (const gpukit::Error& error) {
      ADD_FAILURE() << what << ": " << error.what();
    }
  }
};

TEST_F(Nvrtc, CompilesEveryVariation) {
  const std::vector<Flame> flames = flames_of_all_variations();
  parallel_for(thread_count(0), flames.size(), [&](std::size_t i, int) {
    expect_compiles(walk_source(flames[i], turing, {.precision = Precision::single}), turing, flames[i].name);
    expect_compiles(walk_source(flames[i], hopper, {.precision = Precision::double_}), hopper, flames[i].name,
                    /*assembles=*/false);
  });
}

TEST_F(Nvrtc, CompilesEveryKernelForTheOldestAndNewestDevices) {
  Flame flame = busy_flame();
  flame.tone.early_clip = true;
  flame.tone.curves[0].points = {{0, 0}, {0.5, 0.7}, {1, 1}};
  const render::Job job(flame, {});
  const auto drifting = [&](double time) {
    Flame later = flame;
    later.layers[0].xforms[0].affine.e += time;
    return later;
  };
  for (const gpukit::cuda::DeviceInfo& hardware : {turing, hopper}) {
    for (const std::string& text : texts(job.passes[0], job.layout, hardware))
      expect_compiles(text, hardware, "binned");
    expect_compiles(walk_source(flame, hardware, {.plot = Plot::direct}), hardware, "direct");
    const std::vector<std::string> poster = texts(job.passes[0], backend::Layout(11000, 11000), hardware);
    EXPECT_EQ(poster.size(), 3U);
    for (const std::string& text : poster) expect_compiles(text, hardware, "sorted twice");
    expect_compiles(walk_source(flame, hardware, {.motion = drifting}), hardware, "blurred");
    const render::Job plates(flame, {}, std::nullopt, film::usual_stretches);
    expect_compiles(texts(plates.passes[0], plates.layout, hardware).front(), hardware, "plates");
    expect_compiles(gpu::denoise_module(cuda::dialect()), hardware, "denoise");
    expect_compiles(gpu::mix_module(cuda::dialect()), hardware, "mix");
    for (const Precision precision : {Precision::single, Precision::double_}) {
      expect_compiles(gpu::crowd_module(cuda::dialect(), precision), hardware, "crowd");
    }
    for (const PixelFormat format : {PixelFormat{}, {Depth::sixteen, true}, {Depth::linear}}) {
      expect_compiles(gpu::develop_module(cuda::dialect(), develop::Recipe(flame, {}, format)).text, hardware,
                      "develop");
    }
  }
}

TEST_F(Nvrtc, CompilesWideRecordsAndSolids) {
  Flame flame = flame_of({dot_at(0, 0)});
  flame.layers[0].xforms[0].rgb_share = 1;
  const backend::Pass painting = render::Job(flame, {}).passes[0];
  const std::vector<std::string> poster = texts(painting, backend::Layout(11000, 11000), hopper);
  EXPECT_EQ(poster.size(), 3U);
  for (const std::string& text : poster) expect_compiles(text, hopper, "wide");

  flame.solid = true;
  flame.shadows.kind = Shadows::Kind::fast;
  expect_compiles(walk_source(flame, turing), turing, "walk");
  expect_compiles(gpu::develop_module(cuda::dialect(), develop::Recipe(flame, {})).text, turing, "develop");
}

TEST_F(Nvrtc, CompilesEchoes) {
  const Flame flame = busy_flame();
  for (const auto& [precision, bits] : {std::pair{Precision::single, 0}, {Precision::double_, 8}}) {
    render::Job job(flame, {.precision = precision});
    const std::vector<float> ones(program::Guide::patches, 1);
    const program::Guide guide{{0, 0, 1, 1}, ones, ones};
    job.steer(flame, {.worth = 1, .extra_bits = bits}, {&guide, 1});
    for (const std::string& text : texts(job.passes[0], job.layout, turing)) expect_compiles(text, turing, "steered");
  }
}

TEST_F(Nvrtc, CompilesPanoramas) {
  Flame flame = flame_of({dot_at(0, 0)});
  flame.camera.projection = Camera::Projection::equirectangular;
  expect_compiles(walk_source(flame, turing), turing, "walk");
  expect_compiles(gpu::develop_module(cuda::dialect(), develop::Recipe(flame, {})).text, turing, "develop");
}

TEST(CudaSource, DoesNotDependOnAFlamesNumbers) {
  Flame flame = busy_flame();
  const std::string before = walk_source(flame, hopper);
  flame.camera.rotate = 31;
  flame.layers[0].xforms[0].affine.a = 1;
  flame.layers[0].xforms[2].weight /= 50;
  flame.layers[0].xforms[2].variations[0].parameters["power"] = 5;
  flame.layers[0].xforms[3].variations[0].weight = 0.3;
  EXPECT_EQ(walk_source(flame, hopper), before);
}

TEST(CudaPlan, FitsInSharedMemoryAtAnySize) {
  const render::Job job(busy_flame(), {.precision = Precision::double_});
  for (const gpukit::cuda::DeviceInfo& hardware : {turing, hopper}) {
    for (const unsigned side : {1, 1000, 4000, 11000, 16000, 60000}) {
      const gpu::WalkPlan plan(job.passes[0], backend::Layout(side, side), cuda::limits_of(hardware));
      EXPECT_LE(plan.walk_shared_bytes, hardware.shared_memory_per_block) << side;
      EXPECT_LE(std::max(plan.add_shared_bytes, plan.sort_tray.shared_bytes), hardware.shared_memory_per_block) << side;
      EXPECT_TRUE(plan.binned || side > 11000) << side;
    }
  }
}

}  // namespace
}  // namespace flambeau::testing
