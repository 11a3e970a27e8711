// Every sample is counted, and one seed gives one histogram however the work is divided.

#include <algorithm>

#include "render/devices.hpp"
#include "render/fixtures.hpp"
#include "render/job.hpp"

namespace flambeau::testing {
namespace {

class Counting : public OnDevice {
 protected:
  void expect_all_in_one_cell(double samples, Plot plot) {
    Flame flame = flame_of({dot_at(0.3, 0.3)});
    flame.orbits.length = 10240;
    flame.quality = samples / (flame.width * flame.height);
    const Counted counted = count(flame, {.plot = plot});
    const backend::Cell fullest = *std::max_element(counted.cells.begin(), counted.cells.end(),
                                                    [](auto& a, auto& b) { return a.channels[3] < b.channels[3]; });
    EXPECT_GE(counted.iterations, samples);
    EXPECT_EQ(counted.tally.plotted, counted.iterations);
    EXPECT_EQ(fullest.channels[3], counted.iterations * one_hit);
    EXPECT_EQ(fullest.channels[0], counted.iterations * one_hit);
    EXPECT_EQ(fullest.channels[2], 0U);
  }
};

TEST_P(Counting, PastTwoToThe24HitsInOneCell) {
  expect_all_in_one_cell(0x1.1p24, Plot::binned);
  expect_all_in_one_cell(0x1.1p24, Plot::direct);
}

TEST_P(Counting, PastTwoToThe32HitsInOneCell) {
  if (emulates_a_gpu()) GTEST_SKIP() << "takes minutes; sums pass 32 bits at 2^24 hits already";
  expect_all_in_one_cell(0x1.01p32, Plot::automatic);
}

TEST_P(Counting, EverySampleInFrameOverManyBins) {
  Flame flame = flame_of({{.variations = {{"square", 2.9}}}});
  flame.resize(1000, 750);
  flame.quality = 3;
  const Counted counted = count(flame);
  EXPECT_EQ(counted.tally.plotted, counted.iterations);
  EXPECT_EQ(counted.total(), static_cast<double>(counted.iterations * one_hit));
}

TEST_P(Counting, HotSpotsAmongOtherSamples) {
  Flame flame = flame_of(
      {dot_at(0.3, 0.3), dot_at(0.3, 0.3, 1), dot_at(0.31, 0.3), dot_at(9, 0), {.variations = {{"square", 2.9}}}});
  flame.resize(700, 500);
  flame.orbits.length = 40;
  flame.quality = 20;
  EXPECT_TRUE(count(flame, {.plot = Plot::binned}).same_cells(count(flame, {.plot = Plot::direct})));
  flame.layers[0].xforms[1].rgb = {0.1, 0.9, 0.3};
  flame.layers[0].xforms[1].rgb_share = 1;
  EXPECT_TRUE(count(flame, {.plot = Plot::binned}).same_cells(count(flame, {.plot = Plot::direct})));
}

TEST_P(Counting, PostersWithALargeOrASmallLog) {
  if (GetParam() == "cpu" || emulates_a_gpu()) GTEST_SKIP() << "it needs a GPU's speed";
  const Xform everywhere{.variations = {{"square", 2.9}}}, outside = dot_at(9, 0);
  Xform painted = everywhere;
  painted.rgb = {0.1, 0.9, 0.3};
  painted.rgb_share = 0.5;
  for (const std::vector<Xform>& xforms :
       {std::vector{everywhere}, {everywhere, dot_at(0.3, 0.3), outside}, {outside}, {painted, dot_at(0.3, 0.3)}}) {
    Flame flame = flame_of(xforms);
    flame.resize(12000, 9000);
    flame.orbits.length = 300;
    flame.quality = 3;
    const render::Job job(flame, {});
    const std::size_t bytes = job.layout.size() * sizeof(backend::Cell);
    if (device->room(2 * bytes) < 2 * bytes) GTEST_SKIP() << "the device has too little memory";
    const auto digest = [&](Plot plot, std::size_t spare_bytes) {
      backend::Pass pass = job.passes[0];
      pass.run.plot = plot;
      pass.run.spare_bytes = spare_bytes;
      device->clear(job.layout);
      device->iterate(pass);
      std::vector<backend::Cell> strip(backend::Layout(job.layout.width(), 1).size());
      std::vector<std::size_t> hashes;
      for (std::size_t first = 0; first < job.layout.size(); first += strip.size()) {
        device->read(first, strip);
        hashes.push_back(std::hash<std::string_view>{}(
            {reinterpret_cast<const char*>(strip.data()), strip.size() * sizeof(backend::Cell)}));
      }
      return hashes;
    };
    const std::vector<std::size_t> expected = digest(Plot::direct, 0);
    EXPECT_EQ(digest(Plot::binned, bytes), expected) << xforms.size();
    EXPECT_EQ(digest(Plot::binned, 100'000'000), expected) << xforms.size();
  }
}

TEST_P(Counting, NothingOutsideTheFrame) {
  for (const double x : {-2.1, 2.1, 1e9}) {
    Flame flame = flame_of({dot_at(x, 0), dot_at(0, x)});
    flame.filter.radius = 0;
    flame.quality = 1;
    EXPECT_EQ(count(flame).total(), 0) << x;
  }
  // Within a cell of the left edge, where rounding towards zero would let it in.
  Flame flame = flame_of({dot_at(-2.03, 0)});
  flame.filter.radius = 0;
  EXPECT_EQ(count(flame).tally.plotted, 0U);
}

TEST_P(Counting, OneSeedOneHistogram) {
  const Flame flame = busy_flame();
  for (const Precision precision : {Precision::single, Precision::double_}) {
    const Counted first = count(flame, {.seed = 5, .precision = precision});
    EXPECT_GT(first.tally.plotted, first.iterations / 2);
    EXPECT_TRUE(first.same_cells(count(flame, {.seed = 5, .precision = precision})));
    EXPECT_TRUE(first.same_cells(count(flame, {.seed = 5, .precision = precision, .plot = Plot::direct})));
    EXPECT_FALSE(first.same_cells(count(flame, {.seed = 6, .precision = precision})));
  }
}

TEST_P(Counting, OrbitsMayBeSplitAmongRuns) {
  const Counted whole = count(busy_flame());
  const render::Job job(busy_flame(), {});
  backend::Pass pass = job.passes[0];
  device->clear(job.layout);
  pass.run.orbits = 37;
  device->iterate(pass);
  pass.run.first_orbit = 37;
  pass.run.orbits = job.passes[0].run.orbits - 37;
  device->iterate(pass);
  EXPECT_TRUE(whole.same_cells({job.layout, cells_of(*device, job.layout), {}, 0}));
}

TEST_P(Counting, AProgressCallbackCanCancel) {
  Flame flame = busy_flame();
  flame.quality = 1e7;
  Renderer renderer(GetParam());
  EXPECT_THROW(renderer.render(flame, {.progress = [](double) { throw std::range_error("stop"); }}), std::range_error);
  EXPECT_EQ(renderer.render(busy_flame()).image, draw(busy_flame()));
}

FLAMBEAU_ON_EVERY_DEVICE(Counting);

TEST(Threads, DoNotChangeThePixels) {
  const Image one = Renderer("cpu", 1).render(busy_flame(), {.seed = 9}).image;
  EXPECT_GT(std::count_if(one.pixels.begin(), one.pixels.end(), [](int level) { return level > 0; }), 10000);
  for (const int threads : {2, 3, 7, 32}) {
    EXPECT_EQ(Renderer("cpu", threads).render(busy_flame(), {.seed = 9}).image, one) << threads;
  }
}

}  // namespace
}  // namespace flambeau::testing
