#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <future>

#include <gpukit/kernel_cache.hpp>

#include "support/support.hpp"

namespace gpukit::test {
namespace {

namespace fs = std::filesystem;

using Nvrtc = WithNvrtc;

TEST_F(Nvrtc, CompilesEveryKernelOfTheTests) {
  ASSERT_FALSE(KernelSource::all().empty());
  for (const std::string& source : KernelSource::all()) {
    EXPECT_NE(cuda::compile_to_ptx(source, {.architecture = 80}).find(".entry"), std::string::npos);
  }
}

TEST_F(Nvrtc, ReportsTheCompilersLog) {
  EXPECT_ERROR(cuda::compile("__global__ void k() { missing(); }", {.architecture = 80}), "\"missing\" is undefined");
  EXPECT_ERROR(cuda::compile("", {}), "architecture must be set");
}

class Cache : public testing::Test {
 protected:
  void TearDown() override { fs::remove_all(folder); }

  /// The value is the key, repeated to 1000 bytes.
  void get(const KernelCache& cache, char key) {
    const std::vector<char> value(1000, key);
    EXPECT_EQ(cache.get_or_build({&key, 1},
                                 [&] {
                                   ++builds;
                                   return std::vector(value);
                                 }),
              value);
  }

  std::vector<fs::path> files() const { return {fs::directory_iterator(folder), {}}; }

  const fs::path folder = fs::temp_directory_path() / ("gpukit-test-" + std::to_string(getpid()));
  std::atomic<int> builds = 0;
};

TEST_F(Cache, BuildsEachKeyOnce) {
  for (const char key : {'a', 'b', 'a', 'b'}) get(KernelCache(folder), key);
  EXPECT_EQ(builds, 2);
}

TEST_F(Cache, RebuildsADamagedEntry) {
  const KernelCache cache(folder);
  get(cache, 'a');
  std::fstream(files().at(0), std::ios::in | std::ios::out).seekp(500) << 'x';
  get(cache, 'a');
  fs::resize_file(files().at(0), 10);
  get(cache, 'a');
  get(cache, 'a');
  EXPECT_EQ(builds, 3);
}

TEST_F(Cache, WorksWithoutAUsableFolder) {
  std::ofstream(folder) << "a file";
  for (const fs::path& path : {folder / "below", fs::path()}) {
    get(KernelCache(path), 'a');
    get(KernelCache(path), 'a');
  }
  EXPECT_EQ(builds, 4);
}

TEST_F(Cache, EvictsOnlyItsOwnOldestEntries) {
  const KernelCache cache(folder, 2500);
  get(cache, 'a');
  fs::last_write_time(files().at(0), fs::file_time_type::clock::now() - std::chrono::hours(1));
  std::ofstream(folder / "notes.txt") << std::string(5000, 'n');
  for (const char key : {'b', 'c', 'b', 'c'}) get(cache, key);
  EXPECT_EQ(builds, 3);
  EXPECT_EQ(files().size(), 3U);
  EXPECT_TRUE(fs::exists(folder / "notes.txt"));
}

TEST_F(Cache, IsSharedByThreads) {
  const auto use = [this] {
    for (int i = 0; i < 100; ++i) get(KernelCache(folder), static_cast<char>('a' + i % 10));
  };
  std::future<void> other = std::async(std::launch::async, use);
  use();
  other.get();
  EXPECT_EQ(files().size(), 10U);
}

TEST_F(Cache, KeysCubinsBySourceAndOptions) {
  require(cuda::nvrtc_version);
  if (IsSkipped() || HasFailure()) return;
  const KernelCache cache(folder);
  const std::string source = "__global__ void k() {}";
  const std::vector<char> first = cuda::compile_cached(cache, source, {.architecture = 80});
  EXPECT_EQ(cuda::compile_cached(cache, source, {.architecture = 80}), first);
  cuda::compile_cached(cache, source + " ", {.architecture = 80});
  cuda::compile_cached(cache, source, {.architecture = 86});
  cuda::compile_cached(cache, source, {.architecture = 80, .flags = {"-DX"}});
  EXPECT_EQ(files().size(), 4U);
}

}  // namespace
}  // namespace gpukit::test
