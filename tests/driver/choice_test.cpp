// Which device and which NVRTC the command takes, among those that stubs/ stands in for.

#include <gtest/gtest.h>

#include <map>
#include <set>

#include "support/messages.hpp"
#include "support/scratch.hpp"
#include "support/shell.hpp"

namespace flambeau::test {
namespace {

namespace fs = std::filesystem;
using Lines = std::set<std::string>;

class Choice : public ::testing::Test {
 protected:
  void SetUp() override {
    folder.write("a.flame", R"(<flame size="32 24" scale="8" quality="5"><color index="0" rgb="255 0 0"/>
                               <xform weight="1" blur="1" coefs="1 0 0 1 0 0"/></flame>)");
    fs::create_directory(folder / "no-opencl");
    fs::create_symlink(FLAMBEAU_STUBS "/libcuda.so.1", folder / "libcuda.so.1");
  }

  void install(const std::string& version, const std::string& name) const {
    fs::remove(folder / name);
    fs::create_symlink(FLAMBEAU_STUBS "/libnvrtc-" + version + ".so", folder / name);
  }

  /// No other is found, whatever the machine has.
  void install_only(const std::string& version) {
    install(version, "only.so");
    variables["GPUKIT_NVRTC"] = folder / "only.so";
  }

  /// What it printed, with "exit 0" after it if it succeeded.
  std::string run(const std::string& arguments) const {
    fs::remove(folder / "loaded");
    fs::remove(folder / "a.png");
    std::string line = "cd '" + folder.path().string() +
                       "' && unset OCL_ICD_VENDORS && LD_LIBRARY_PATH=\"$PWD:$LD_LIBRARY_PATH\" FLAMBEAU_CACHE=cache "
                       "STUB_CUDA_LOG=loaded GPUKIT_NVRTC= ";
    for (const auto& [name, value] : variables) line.append(name).append("='").append(value).append("' ");
    const int status = shell(line + "'" FLAMBEAU_PROGRAM "' " + arguments + " >printed 2>&1");
    return folder.read("printed") + (status == 0 ? "exit 0" : "");
  }

  std::string render(const std::string& device = "auto") const {
    return run("render a.flame -o a.png --device " + device);
  }

  /// The code that the last run gave the driver.
  Lines loaded() const {
    Lines lines;
    std::istringstream log(folder.read("loaded"));
    for (std::string line; std::getline(log, line);) lines.insert(line);
    return lines;
  }

  void expect_renders_on(const std::string& id) const {
    const std::string printed = render();
    EXPECT_TRUE(contains(printed, "rendered on " + id));
    EXPECT_TRUE(contains(printed, "exit 0"));
  }

  void expect_unavailable(const std::string& why) const {
    const std::string listed = run("devices"), first_line = listed.substr(0, listed.find('\n'));
    EXPECT_TRUE(contains(first_line, "unavailable"));
    EXPECT_TRUE(contains(first_line, why));
    expect_renders_on("cpu");
    const std::string refusal = render("cuda");
    EXPECT_TRUE(contains(refusal, why));
    EXPECT_FALSE(contains(refusal, "exit 0"));
  }

  Scratch folder;
  std::map<std::string, std::string> variables{{"OCL_ICD_VENDORS", "no-opencl"}};
};

TEST_F(Choice, TakesTheFirstNvrtcThatFitsTheDriver) {
  install("13000", "libnvrtc.so.13");
  install("12000", "libnvrtc.so.12");
  variables["STUB_CUDA"] = "12040 86";
  expect_renders_on("cuda:0");
  EXPECT_EQ(loaded(), Lines{"cubin 12000 86"});
  variables["STUB_CUDA"] = "13000 86";
  expect_renders_on("cuda:0");
  EXPECT_EQ(loaded(), Lines{"cubin 13000 86"});
}

TEST_F(Choice, GivesPtxToACardThatIsNewerThanNvrtc) {
  install_only("12000");
  variables["STUB_CUDA"] = "12080 120";
  expect_renders_on("cuda:0");
  EXPECT_EQ(loaded(), Lines{"ptx 12000 90"});
}

TEST_F(Choice, PrefersALaterNvrtcThatKnowsTheCard) {
  install("13000", "libnvrtc.so.13");
  install("12000", "libnvrtc.so.12");
  install("12080", "libnvrtc.so");
  variables["STUB_CUDA"] = "12080 120";
  expect_renders_on("cuda:0");
  EXPECT_EQ(loaded(), Lines{"cubin 12080 120"});
}

TEST_F(Choice, PassesOverAnNvrtcWithoutCpp20) {
  install_only("11080");
  expect_unavailable("NVRTC 11.8 is too old");
}

TEST_F(Choice, PassesOverAnNvrtcThatIsNewerThanTheDriver) {
  install_only("13000");
  variables["STUB_CUDA"] = "12040 86";
  expect_unavailable("NVRTC 13.0 is too new for the driver, which is for CUDA 12.4");
}

TEST_F(Choice, SaysHowToGetCudaOnlyWhereItCanBeHad) {
  variables["GPUKIT_NVRTC"] = folder / "absent.so";
  EXPECT_TRUE(contains(render(), "CUDA would be faster, but cannot load the NVRTC"));
  EXPECT_FALSE(contains(render("cpu"), "CUDA"));
  variables["STUB_CUDA"] = "12040 61";
  EXPECT_FALSE(contains(render(), "CUDA"));
}

TEST_F(Choice, FindsNvidiasOpenClThatNoLoaderLists) {
  if (!fs::exists(FLAMBEAU_POCL)) GTEST_SKIP() << "PoCL, which stands in for that driver, is not installed";
  fs::create_symlink(FLAMBEAU_POCL, folder / "libnvidia-opencl.so.1");
  fs::remove(folder / "libcuda.so.1");
  // It finds its files by the path that it was first loaded from.
  variables["LD_PRELOAD"] = FLAMBEAU_POCL;
  variables["ASAN_OPTIONS"] = "detect_leaks=0:verify_asan_link_order=0";
  EXPECT_TRUE(contains(run("devices"), "the OpenCL loader finds no driver"));
  variables.erase("OCL_ICD_VENDORS");
  variables["OPENCL_VENDOR_PATH"] = "no-opencl";
  EXPECT_TRUE(contains(run("devices"), "opencl:0"));
  folder.write("libOpenCL.so.1", "");
  EXPECT_TRUE(contains(render("opencl"), "exit 0"));
  fs::remove(folder / "libnvidia-opencl.so.1");
  folder.write("libnvidia-opencl.so.1", "");
  EXPECT_TRUE(contains(run("devices"), "there is no OpenCL loader"));
}

TEST_F(Choice, PassesOverAnNvrtcThatCannotCompile) {
  install_only("13000");
  variables["STUB_NVRTC_FAILS"] = "1";
  expect_unavailable("libnvrtc-builtins");
}

TEST_F(Choice, DrawsOnTheCpuWhatTheGpuFailsAt) {
  install_only("13000");
  render("cpu");
  const std::string wanted = folder.read("a.png");
  const auto pixels = [](const std::string& png) { return png.substr(png.find("IDAT")); };
  for (const char* function : {"cuDevicePrimaryCtxRetain", "cuModuleLoadData", "cuMemsetD8Async", "cuLaunchKernel"}) {
    SCOPED_TRACE(function);
    variables["STUB_CUDA_FAILS"] = function;
    expect_renders_on("cpu");
    EXPECT_TRUE(pixels(folder.read("a.png")) == pixels(wanted));
    EXPECT_TRUE(contains(render("cuda"), "the stub refuses"));
  }
}

TEST_F(Choice, KeepsEachNvrtcsCodeApartInTheCache) {
  variables["STUB_CUDA"] = "13000 86";
  install_only("13000");
  render("cuda");
  install_only("12000");
  render("cuda");
  EXPECT_EQ(loaded(), Lines{"cubin 12000 86"});
  variables["STUB_NVRTC_FAILS"] = "1";
  EXPECT_TRUE(contains(render("cuda"), "exit 0"));
}

}  // namespace
}  // namespace flambeau::test
