// The library in a process whose driver is stubs/cuda.cpp.

#include <gtest/gtest.h>

#include <cstdlib>
#include <optional>

#include "flambeau/progressive.hpp"

extern "C" int cuCtxGetCurrent(void** context);
extern "C" int cuCtxSetCurrent(void* context);

namespace flambeau::test {
namespace {

class OnAStub : public ::testing::Test {
 protected:
  void SetUp() override {
    setenv("GPUKIT_NVRTC", FLAMBEAU_STUBS "/libnvrtc-13000.so", 1);
    setenv("OCL_ICD_VENDORS", FLAMBEAU_STUBS, 1);
    setenv("FLAMBEAU_CACHE", "", 1);
    flame.width = flame.height = 32;
    flame.quality = 5;
    flame.camera.scale = 8;
    flame.layers = {{.xforms = {{.variations = {{"blur"}}}}, .palette = {{{1, 0, 0}, {0, 0, 1}}}}};
  }
  void TearDown() override { unsetenv("STUB_CUDA_FAILS"); }

  static void* current() {
    void* context = nullptr;
    cuCtxGetCurrent(&context);
    return context;
  }

  Flame flame;
};

TEST_F(OnAStub, TheCallersContextStaysCurrent) {
  int other_gpu = 0;
  for (void* const own : {static_cast<void*>(&other_gpu), static_cast<void*>(nullptr)}) {
    cuCtxSetCurrent(own);
    const auto progress = [&](double) { EXPECT_EQ(current(), own) << "in a callback"; };
    std::optional<Renderer> renderer("cuda");
    renderer->render(flame, {.progress = progress});
    EXPECT_EQ(current(), own) << "after render";
    renderer->render_many({&flame, 1}, {.progress = progress});
    EXPECT_EQ(current(), own) << "after render_many";
    setenv("STUB_CUDA_FAILS", "cuLaunchKernel", 1);
    EXPECT_ANY_THROW(renderer->render(flame));
    unsetenv("STUB_CUDA_FAILS");
    EXPECT_EQ(current(), own) << "after a failure";
    renderer.reset();
    EXPECT_EQ(current(), own) << "after closing";

    std::optional<Progressive> progressive("cuda");
    progressive->show(flame);
    progressive->refine(5, progress);
    progressive->histogram();
    CudaImage tensor = progressive->picture_on_cuda({});
    progressive.reset();
    EXPECT_EQ(current(), own) << "after lending a picture";
    tensor = {};
    EXPECT_EQ(current(), own) << "after freeing it";
  }
}

TEST_F(OnAStub, ABatchGoesOnWhenTheGpuFails) {
  const std::vector<Flame> flames(3, flame);
  for (const char* function : {"cuDevicePrimaryCtxRetain", "cuModuleLoadData", "cuLaunchKernel"}) {
    setenv("STUB_CUDA_FAILS", function, 1);
    EXPECT_TRUE(Renderer("auto", 2).render_many(flames) == Renderer("cpu", 2).render_many(flames)) << function;
  }
}

TEST_F(OnAStub, APreviewKeepsItsQualityWhenTheGpuFails) {
  Progressive automatic("auto"), cpu("cpu");
  for (Progressive* const each : {&automatic, &cpu}) {
    each->show(flame);
    each->refine(50);
  }
  EXPECT_EQ(automatic.device().id, "cuda:0");
  setenv("STUB_CUDA_FAILS", "cuLaunchKernel", 1);
  EXPECT_TRUE(automatic.picture({}) == cpu.picture({}));
  EXPECT_EQ(automatic.device().id, "cpu");
  EXPECT_EQ(automatic.quality(), 50);
}

}  // namespace
}  // namespace flambeau::test
