// What is OpenCL's own: shared structures, the limits of devices, and building programs.

#include <array>
#include <cstddef>
#include <thread>

#include "backend/cpu/device.hpp"
#include "backend/gpu/arguments.hpp"
#include "backend/gpu/modules.hpp"
#include "backend/gpu/opencl/device.hpp"
#include "backend/gpu/opencl/queue.hpp"
#include "render/batch.hpp"
#include "render/budget.hpp"
#include "render/fallback.hpp"
#include "render/fixtures.hpp"
#include "render/job.hpp"
#include "render/opencl_spy.hpp"
#include "render/print.hpp"
#include "support/messages.hpp"
#include "support/scratch.hpp"

namespace flambeau::testing {
namespace {

using backend::Cell;
using backend::Tally;
using namespace opencl;
using gpu::Uint64;
using test::contains;
using test::refuses;

class OpenCl : public OnDevice {
 protected:
  static Hardware hardware() { return find_hardware().front(); }

  /// The least that the standard allows, and few threads.
  static Hardware small_gpu() {
    Hardware small = hardware();
    small.is_gpu = true;
    small.compute_units = 1;
    small.most_threads = 16;
    small.local_bytes = 32 << 10;
    small.unstated_local_bytes = 0;
    return small;
  }

  static gpu::WalkPlan plan_on(const Hardware& hardware, const render::Job& job, std::size_t pass = 0) {
    return {job.passes[pass], job.layout, limits_of(hardware, hardware.local_bytes)};
  }

  /// What the kernel `answer` of a text writes to its first parameter.
  template <class... Values>
  static std::vector<Uint64> answers(const std::string& text, std::size_t count, const std::filesystem::path& cache,
                                     const Values&... values) {
    Queue queue(hardware(), gpukit::KernelCache(cache));
    const gpu::Buffer buffer = queue.allocate(count * sizeof(Uint64));
    queue.launch(queue.kernel(text, "answer", {}), 1, 1, {buffer, values...});
    return queue.download<Uint64>(buffer, count);
  }

  template <class Real>
  static void expect_structures_alike(Precision precision);
};

template <class Real>
void OpenCl::expect_structures_alike(Precision precision) {
  using namespace gpu;
  std::vector<std::pair<std::string, Uint64>> facts{
      {"sizeof(Word)", sizeof(Real)}, {"OFFSET(Word, real)", 0}, {"OFFSET(Word, integer)", 0}};
#define SIZE(Type) \
  facts.insert(facts.end(), {{"sizeof(" #Type ")", sizeof(Type)}, {"__alignof__(" #Type ")", alignof(Type)}})
#define AT(Type, member) facts.emplace_back("OFFSET(" #Type ", " #member ")", offsetof(Type, member))
  SIZE(Cell), AT(Cell, channels[3]);
  SIZE(Tally), AT(Tally, plotted), AT(Tally, restarts);
  SIZE(PackedLight), AT(PackedLight, red_green), AT(PackedLight, blue_hits);
  SIZE(Task), AT(Task, pocket), AT(Task, team), AT(Task, room);
  SIZE(Light), AT(Light, red), AT(Light, green), AT(Light, blue), AT(Light, hits);
  SIZE(Grid), AT(Grid, columns), AT(Grid, rows), AT(Grid, tile_columns), AT(Grid, slab_cells);
  SIZE(Stretch), AT(Stretch, seed), AT(Stretch, first_orbit), AT(Stretch, steps);
  AT(Stretch, orbits), AT(Stretch, starts), AT(Stretch, resumes), AT(Stretch, is_fuse);
  AT(Stretch, first_block), AT(Stretch, blocks), AT(Stretch, wave_blocks);
  SIZE(Batches), AT(Batches, first_orbit), AT(Batches, room), AT(Batches, tuning), AT(Batches, tuning.budget);
  using backend::Hit;
  SIZE(Hit), AT(Hit, detail);
  SIZE(March), AT(March, first_troop), AT(March, troops), AT(March, first_step), AT(March, end_step);
  SIZE(Piece), AT(Piece, bottom);
  SIZE(Troop), AT(Troop, paints), AT(Troop, slots), AT(Troop, top);
  SIZE(Band), AT(Band, first_source), AT(Band, source_rows), AT(Band, first_row), AT(Band, rows), AT(Band, pixel_rows);
  AT(Band, map_margin), AT(Band, width), AT(Band, supersample), AT(Band, reach), AT(Band, tap_count),
      AT(Band, first_tap), AT(Band, falloff);
  const backend::Layout layout(1000, 700);
  facts.insert(facts.end(),
               {{"cell_index(grid, 777, 555)", layout(777, 555)},
                {"stream_start(stretch.seed, stretch.first_orbit)", backend::stream_start(~5ULL, 1ULL << 40)}});

  std::string text =
      prelude(dialect(hardware()), precision) +
      "#define OFFSET(Type, member) ((__global char*)&((__global Type*)out)->member - (__global char*)out)\n"
      "__kernel void answer(__global Uint64* out, const Grid grid, const Stretch stretch) {\n";
  for (std::size_t i = 0; i < facts.size(); ++i) text += "out[" + std::to_string(i) + "] = " + facts[i].first + ";\n";
  const std::vector<Uint64> found = answers(text + "}", facts.size(), {}, Grid{1000, 700, layout.tile_columns(), 0},
                                            Stretch{~5ULL, 1ULL << 40, 0, 0, 0, 0, 0, 0, 0, 0, 0});
  for (std::size_t i = 0; i < facts.size(); ++i) EXPECT_EQ(found[i], facts[i].second) << facts[i].first;
}

TEST_P(OpenCl, LaysOutStructuresAsTheHostDoes) {
  expect_structures_alike<float>(Precision::single);
  if (hardware().has_double) expect_structures_alike<double>(Precision::double_);
}

TEST_P(OpenCl, ASmallGpuCountsTheSame) {
  Flame flame = flames_of_all_variations()[1];
  flame.resize(300, 200);
  flame.quality = 10;
  const render::Job job(flame, {});
  Hardware small = small_gpu();
  // Less than the histogram, and so little that the log is drained many times.
  small.largest_buffer_bytes = job.layout.size() * sizeof(Cell) / 3;
  const gpu::WalkPlan plan = plan_on(small, job);
  ASSERT_TRUE(plan.binned && plan.districts == 1);
  EXPECT_TRUE(count(flame, {.plot = Plot::direct}).same_cells(testing::count(*open_device(small), flame)));
}

TEST_P(OpenCl, SortsTwiceWhereBinsAreManyForLocalMemory) {
  Hardware small = small_gpu();
  small.local_bytes = 16 << 10;
  Flame flame = busy_flame();
  flame.resize(640, 400);
  flame.supersample = 1;
  flame.quality = 2;
  flame.layers.push_back(flame.layers[0]);
  flame.layers[1].xforms[0].rgb = {0.1, 0.9, 0.3};
  flame.layers[1].xforms[0].rgb_share = 0.5;
  const render::Job job(flame, {});
  for (const std::size_t pass : {0, 1}) ASSERT_GT(plan_on(small, job, pass).districts, 1U);
  EXPECT_TRUE(count(flame).same_cells(testing::count(*open_device(small), flame)));
}

TEST_P(OpenCl, RegroupingAndWaitingCountTheSame) {
  Flame flame = flames_of_all_variations()[1];
  flame.resize(100, 60);
  flame.quality = 50;
  flame.orbits.length = 500;
  Hardware wide = small_gpu();
  wide.most_threads = 256;
  wide.local_bytes = 48 << 10;
  const render::Job job(flame, {});
  ASSERT_TRUE(plan_on(wide, job).turns.regroups);
  const gpu::Turns narrow = plan_on(small_gpu(), job).turns;
  ASSERT_TRUE(!narrow.regroups && std::ranges::any_of(narrow.cues, gpu::mask_of));
  EXPECT_TRUE(testing::count(*open_device(wide), flame).same_cells(testing::count(*open_device(small_gpu()), flame)));
}

TEST_P(OpenCl, KeepsToTheStatedLocalMemoryIfMoreIsRefused) {
  if (!hardware().is_gpu) GTEST_SKIP() << "a CPU takes any amount";
  Hardware hopeful = hardware();
  hopeful.unstated_local_bytes = 4 << 20;
  EXPECT_EQ(Queue(hopeful, gpukit::KernelCache({})).local_bytes(), hopeful.local_bytes);
}

TEST_P(OpenCl, DevelopsTheSameInSmallBuffers) {
  Hardware small = hardware();
  small.largest_buffer_bytes = render::Job(busy_flame(), {}).layout.size() * sizeof(Cell) / 3;
  EXPECT_EQ(testing::draw(*open_device(small), busy_flame()), draw(busy_flame()));
}

TEST_P(OpenCl, SaysWhenItLacksDoublePrecision) {
  Hardware single = hardware();
  single.has_double = false;
  const auto limited = open_device(single);
  EXPECT_TRUE(contains(limited->info().description, "single precision only"));
  EXPECT_TRUE(refuses([&] { testing::count(*limited, busy_flame(), {.precision = Precision::double_}); },
                      "has no double precision"));
  EXPECT_GT(testing::count(*limited, busy_flame()).tally.plotted, 0U);
}

TEST_P(OpenCl, SaysWhenItCannotKeepAMaximum) {
  Hardware plain = hardware();
  plain.has_long_atomics = false;
  render::Job job(busy_flame(), {});
  job.passes[0].program.record = film::Record::nearest;
  const auto limited = open_device(plain);
  limited->clear(job.layout);
  EXPECT_TRUE(refuses([&] { limited->iterate(job.passes[0]); }, "lacks 64-bit atomics"));
}

TEST_P(OpenCl, IsSentATextureOnceForAsLongAsItIsUsed) {
  constexpr std::size_t texels = 1 << 20;
  const Flame flame = flame_of({dot_at(0, 0)});
  render::Job job(flame, {});
  const auto uploads = [&](std::uint32_t texel) {
    job.passes[0].program.textures = {expr::Texture(std::vector(texels, texel))};
    const OpenClSpy spy;
    device->prepare(job.passes, develop::Recipe(flame, {}), job.layout);
    device->clear(job.layout);
    for (int band = 0; band < 2; ++band) device->iterate(job.passes[0]);
    return spy.written_bytes / (texels * sizeof texel);
  };
  EXPECT_EQ((std::array{uploads(1), uploads(1), uploads(2), uploads(1)}), (std::array<std::size_t, 4>{1, 0, 1, 1}));
}

TEST_P(OpenCl, RendersInBandsWhatItsMemoryCannotHold) {
  Hardware small = hardware();
  small.memory_bytes = 2 << 20;
  const Rendering banded = render::print(*open_device(small), tall_flame(), {}, 0);
  EXPECT_GT(banded.stats.bands, 1);
  EXPECT_EQ(banded.image, draw(tall_flame()));
}

TEST_P(OpenCl, AutoGivesTheCpuJustTheJobsThatNeedDoublePrecision) {
  Hardware single = hardware();
  single.has_double = false;
  const auto automatic = render::first_able([&, opened = 0]() mutable {
    return ++opened == 1 ? open_device(single) : opened == 2 ? cpu::open_device(0) : nullptr;
  });
  Flame deep = busy_flame();
  deep.camera.center_x = 1e6;
  const RenderOptions in_double{.precision = Precision::double_};
  const Image wanted = Renderer("cpu").render(busy_flame(), in_double).image;
  EXPECT_EQ(render::print(*automatic, busy_flame(), in_double, 0).image, wanted);
  EXPECT_EQ(render::print(*automatic, busy_flame(), {}, 0).stats.device, "opencl");
  EXPECT_EQ(render::print(*automatic, deep, {}, 0).stats.device, "cpu");
  EXPECT_EQ(render::batch(*automatic, std::vector{busy_flame()}, in_double, 0), std::vector{wanted});
}

TEST_P(OpenCl, PlansForNoMoreThanItsBuffersHold) {
  Hardware small = hardware();
  small.largest_buffer_bytes = 512 << 10;
  const auto limited = open_device(small);
  render::Canvas canvas(*limited, {});
  const Region window = develop::window_of(tall_flame());
  ASSERT_THROW(limited->clear(render::layout_of(window)), gpukit::OutOfMemory);
  // A team has only one attempt, so the first plan must fit.
  const render::Budget budget(canvas, window, 0);
  ASSERT_FALSE(budget.holds(window));
  EXPECT_NO_THROW(limited->clear(render::layout_of({0, 0, window.width, budget.most_rows()})));
}

TEST_P(OpenCl, DevelopsTheSameInPieces) {
  Flame flame = flame_of({dot_at(1, 1), dot_at(-1, 0), dot_at(0, -1)});
  flame.resize(1000, 8);
  flame.layers[0].xforms[1].variations.push_back({"blur"});
  flame.quality = 0.1;
  flame.estimator.radius = 100;
  const render::Job job(flame, {});
  const develop::Recipe recipe(flame, job.exposure({job.iterations()}), {});
  const Counted counted = count(flame);
  const auto developed = [&](unsigned compute_units) {
    Hardware altered = hardware();
    altered.compute_units = compute_units;
    const auto own = open_device(altered);
    own->clear(counted.layout);
    own->write(0, counted.cells);
    const OpenClSpy spy;
    Image image = own->develop(recipe);
    return std::pair(std::move(image), spy.launches);
  };
  const auto [whole, few] = developed(1000);
  const auto [in_pieces, many] = developed(1);
  EXPECT_GT(many, few + 4);
  EXPECT_EQ(in_pieces, whole);
  EXPECT_GT(*std::ranges::max_element(whole.pixels), 0);
}

TEST_P(OpenCl, AFailedBuildShowsTheDriversLog) {
  try {
    answers("__kernel void answer(__global ulong* out) { *out = no_such_name; }", 1, {});
    ADD_FAILURE() << "it built";
  } catch (const gpukit::Error& error) {
    EXPECT_TRUE(contains(error.what(), "no_such_name"));
  }
}

TEST_P(OpenCl, TheCacheSurvivesRacesAndDamage) {
  const test::Scratch cache;
  const auto expect_answer = [&] {
    EXPECT_EQ(answers("__kernel void answer(__global ulong* out) { *out = 42; }", 1, cache.path())[0], 42U);
  };
  std::thread rival(expect_answer);
  expect_answer();
  rival.join();
  const std::string name = cache.listing(), whole = cache.read(name);
  ASSERT_FALSE(whole.empty()) << name;
  expect_answer();
  for (const std::string& damaged : {whole.substr(0, whole.size() / 2), whole.substr(0, whole.size() - 4) + "????"}) {
    cache.write(name, damaged);
    expect_answer();
    EXPECT_NE(cache.read(name), damaged);
  }
}

TEST_P(OpenCl, AnotherDriverHasItsOwnCacheEntry) {
  const test::Scratch cache;
  for (const char* version : {"1", "2", "1"}) {
    Hardware updated = hardware();
    updated.identity += version;
    Queue(updated, gpukit::KernelCache(cache.path())).kernel("__kernel void nothing() {}", "nothing", {});
  }
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(cache.path()), {}), 2);
}

TEST_P(OpenCl, AutoTakesItOnlyOnAGpuWithoutCuda) {
  const DeviceInfo cuda = flambeau::devices().front();
  EXPECT_EQ(Renderer("auto").device().id, cuda.available ? cuda.id : hardware().is_gpu ? "opencl:0" : "cpu");
  EXPECT_TRUE(refuses([] { Renderer("opencl:99"); }, "opencl:99 is not available"));
}

INSTANTIATE_TEST_SUITE_P(On, OpenCl, ::testing::Values("opencl"), [](const auto& test) { return test.param; });

TEST(OpenClPlan, KeepsWithinADevicesLimitsAtAnySize) {
  const render::Job job(busy_flame(), {.precision = Precision::double_});
  for (const int threads : {1, 256, 1024}) {
    for (const unsigned side : {1, 1000, 4000, 7000}) {
      const Hardware gpu{.is_gpu = true,
                         .compute_units = 64,
                         .most_threads = threads,
                         .local_bytes = 32 << 10,
                         .memory_bytes = 2ULL << 30,
                         .largest_buffer_bytes = 512 << 20};
      const gpu::WalkPlan plan(job.passes[0], backend::Layout(side, side), limits_of(gpu, gpu.local_bytes));
      EXPECT_LE(std::max({plan.threads, plan.sort_tray.threads, plan.add_threads}), threads);
      EXPECT_LT(std::max({plan.walk_shared_bytes, plan.sort_tray.shared_bytes, plan.add_shared_bytes}),
                gpu.local_bytes);
      EXPECT_TRUE(plan.binned) << side;
    }
  }
}

}  // namespace
}  // namespace flambeau::testing
