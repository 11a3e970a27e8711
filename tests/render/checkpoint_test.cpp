// However a render is interrupted, divided or continued, the pixels are those of a plain one.

#include <array>
#include <cmath>
#include <numeric>

#include "film/checkpoint/file.hpp"
#include "render/fixtures.hpp"
#include "support/messages.hpp"
#include "support/scratch.hpp"
#include "support/system.hpp"

namespace flambeau::testing {
namespace {

using test::refuses;

constexpr std::uint64_t little_memory = 3'000'000;

Flame at_quality(double quality) {
  Flame flame = tall_flame();
  flame.quality = quality;
  return flame;
}

/// Renders until the progress passes `share`.
void interrupt(Renderer& renderer, const Flame& flame, RenderOptions options, double share) {
  options.progress = [share](double done) {
    if (done > share) throw std::range_error("stop");
  };
  EXPECT_THROW(renderer.render(flame, options), std::range_error);
}

class Resuming : public OnDevice {
 protected:
  test::Scratch folder;
  const std::filesystem::path path = folder / "a.ckpt";
};

TEST_P(Resuming, AHigherQualityAddsOnlyWhatIsMissing) {
  Renderer renderer(GetParam());
  const Rendering first = renderer.render(at_quality(7), {.checkpoint = path});
  EXPECT_EQ(first.image, draw(at_quality(7)));
  const Rendering second = renderer.render(at_quality(20), {.checkpoint = path});
  EXPECT_EQ(second.image, draw(at_quality(20)));
  EXPECT_EQ(first.stats.iterations + second.stats.iterations, count(at_quality(20)).iterations);

  const Rendering lower = renderer.render(at_quality(3), {.checkpoint = path});
  EXPECT_EQ(lower.stats.iterations, 0U);
  EXPECT_EQ(lower.image, second.image);
}

TEST_P(Resuming, WithAnInnerFlame) {
  const std::string inner = R"(<flame size="8 8" name="/home/me/a.flame"><xform weight="1" blur="1"/></flame>)";
  Flame flame = at_quality(1);
  flame.layers[0].xforms[0].variations = {
      {.name = "subflame_wf", .resources = {{"flame", {inner.begin(), inner.end()}}}}};
  Renderer renderer(GetParam());
  renderer.render(flame, {.checkpoint = path});
  flame.quality = 2;
  EXPECT_EQ(renderer.render(flame, {.checkpoint = path}).image, draw(flame));
}

TEST_P(Resuming, BandsResumeUnderAnotherLimit) {
  Renderer renderer(GetParam());
  interrupt(renderer, tall_flame(), {.memory_limit = little_memory, .checkpoint = path}, 0.3);
  EXPECT_TRUE(refuses([&] { Checkpoint{path}; }, "part-way through its bands"));
  EXPECT_TRUE(refuses([&] { renderer.render(tall_flame(), {.seed = 1, .checkpoint = path}); }, "its own seed"));
  interrupt(renderer, at_quality(30), {.memory_limit = 2 * little_memory, .checkpoint = path}, 0.1);
  EXPECT_EQ(renderer.render(at_quality(30), {.checkpoint = path}).image, draw(at_quality(30)));
}

TEST_P(Resuming, DevelopingGivesWhatARenderWithThoseSettingsWould) {
  Renderer renderer(GetParam());
  renderer.render(tall_flame(), {.checkpoint = path});
  const Checkpoint checkpoint(path);
  Flame flame = checkpoint.flame();
  EXPECT_EQ(flame, tall_flame());
  flame.tone.gamma = 2;
  flame.tone.background = {0.2, 0.1, 0};
  flame.filter = {FilterShape::lanczos3, 1.5};
  flame.estimator.radius = 9;
  const Image expected = draw(flame);
  EXPECT_EQ(renderer.develop(checkpoint, flame).image, expected);
  const Rendering banded = renderer.develop(checkpoint, flame, {.memory_limit = little_memory});
  EXPECT_GT(banded.stats.bands, 1);
  EXPECT_EQ(banded.image, expected);
  EXPECT_EQ(renderer.develop(checkpoint, flame, {.crop = Region{5, 120, 20, 30}}).image,
            cut(expected, {5, 120, 20, 30}));
}

FLAMBEAU_ON_EVERY_DEVICE(Resuming);

class Checkpoints : public ::testing::Test {
 protected:
  std::filesystem::path make(const std::string& name, std::uint64_t seed, const Flame& flame = tall_flame()) {
    renderer.render(flame, {.seed = seed, .checkpoint = folder / name});
    return folder / name;
  }

  test::Scratch folder;
  const std::filesystem::path path = folder / "a.ckpt";
  Renderer renderer{"cpu"};
};

TEST_F(Checkpoints, CancellingSavesWhatWasPlayed) {
  Flame flame = at_quality(400);
  // Bad points change what the picture is normalised by, so their number is saved too.
  flame.layers[0].xforms.push_back({.weight = 0.2, .affine = {1e12, 0, 0, 1e12, 0, 0}, .variations = {{}}});
  interrupt(renderer, flame, {.checkpoint = path}, 0.01);
  EXPECT_GT(Checkpoint(path).flame().quality, 4);
  EXPECT_LT(Checkpoint(path).flame().quality, 400);
  EXPECT_EQ(renderer.render(flame, {.checkpoint = path}).image, renderer.render(flame).image);
}

TEST_F(Checkpoints, EachTimedRenderAddsMore) {
  for (const std::uint64_t limit : {std::uint64_t{0}, little_memory}) {
    const double before = limit == 0 ? 0 : Checkpoint(path).flame().quality;
    const Rendering done =
        renderer.render(at_quality(1e9), {.memory_limit = limit, .seconds = 0.1, .checkpoint = path});
    EXPECT_GT(done.stats.quality, before);
    EXPECT_EQ(done.image, renderer.render(at_quality(done.stats.quality)).image);
  }
}

TEST_F(Checkpoints, AnotherPictureIsRefusedAndKept) {
  make("a.ckpt", 0);
  const std::string bytes = folder.read("a.ckpt");
  const auto refused = [&](auto change, const std::string& cause) {
    Flame flame = tall_flame();
    RenderOptions options{.checkpoint = path};
    change(flame, options);
    return refuses([&] { renderer.render(flame, options); }, cause);
  };
  EXPECT_TRUE(refused([](Flame& f, auto&) { f.layers[0].xforms[1].weight = 2; },
                      "a.ckpt\" is of another flame (xforms.1.weight is 1, not 2)"));
  EXPECT_TRUE(refused([](Flame& f, auto&) { f.orbits.fuse = 3; }, "another flame (fuse is 15, not 3)"));
  EXPECT_TRUE(refused([](Flame& f, auto&) { f.height = 100; }, "(height is 200, not 100)"));
  EXPECT_TRUE(refused([](Flame& f, auto&) { f.supersample = 1; }, "another supersampling (supersample is 2, not 1)"));
  EXPECT_TRUE(refused([](auto&, RenderOptions& o) { o.y_up = true; }, "another camera (y-up is false, not true)"));
  EXPECT_TRUE(refused([](auto&, RenderOptions& o) { o.crop = {0, 0, 5, 5}; }, ", not 0,0,5,5)"));
  EXPECT_TRUE(refused([](Flame& f, auto&) { f.camera = {1, 1, 1, 1, 1, 1, 1}; }, "; and 3 more)"));
  EXPECT_TRUE(refused([](Flame& f, auto&) { f.estimator.radius = 40; }, "estimator_radius 40 reaches"));
  EXPECT_EQ(folder.read("a.ckpt"), bytes);
}

TEST_F(Checkpoints, DevelopingRefusesWhatNeedsNewSamples) {
  const Checkpoint checkpoint(make("a.ckpt", 0));
  const auto refused = [&](auto change, const std::string& cause) {
    Flame flame = checkpoint.flame();
    change(flame);
    return refuses([&] { renderer.develop(checkpoint, flame); }, cause);
  };
  EXPECT_TRUE(refused([](Flame& f) { f.camera.zoom = 1; }, "another camera (zoom is 1, not 0)"));
  EXPECT_TRUE(refused([](Flame& f) { f.quality = 1; }, "another quality"));
  EXPECT_TRUE(refused([](Flame& f) { f.filter.radius = 30; }, "has a margin of 32"));
}

TEST_F(Checkpoints, MergingAddsTheSamplesOfEachSeed) {
  const std::array inputs{make("a.ckpt", 1, at_quality(5)), make("b.ckpt", 2, at_quality(15))};
  merge(inputs, folder / "sum.ckpt");
  const Checkpoint sum(folder / "sum.ckpt");
  EXPECT_EQ(sum.flame().quality, 20);
  // Continuing one with the other's seed plays just the other's orbits.
  const Rendering continued = renderer.render(at_quality(20), {.seed = 2, .checkpoint = inputs[0]});
  EXPECT_EQ(continued.stats.iterations, renderer.render(at_quality(15)).stats.iterations);
  EXPECT_EQ(renderer.develop(sum, sum.flame()).image, continued.image);
  const auto brightness = [](const Image& image) { return std::reduce(image.pixels.begin(), image.pixels.end(), 0.0); };
  EXPECT_NEAR(brightness(continued.image) / brightness(renderer.render(at_quality(20)).image), 1, 0.02);
}

TEST_F(Checkpoints, MergingCountsNothingTwiceAndLosesNothing) {
  const auto a = make("a.ckpt", 1), b = make("b.ckpt", 2), c = make("c.ckpt", 3);
  const auto other = make("other.ckpt", 4, flame_of({dot_at(0, 0)}));
  EXPECT_TRUE(refuses([&] { merge(std::array{a, a}, folder / "x"); }, "samples of seed 1"));
  EXPECT_TRUE(refuses([&] { merge(std::array{a, other}, folder / "x"); }, "other.ckpt\" is of another flame"));
  EXPECT_TRUE(refuses(
      [&] {
        merge(std::array{a, b}, c);
      },
      "c.ckpt\": it holds samples that are in none of the inputs, of seed 3"));
  merge(std::array{a, b}, a);
  EXPECT_TRUE(refuses([&] { merge(std::array{c, a, b}, folder / "x"); }, "b.ckpt\" both hold the samples of seed 2"));
  EXPECT_EQ(Checkpoint(a).flame().quality, 40);
  EXPECT_EQ(folder.listing(), "a.ckpt b.ckpt c.ckpt other.ckpt");
}

TEST_F(Checkpoints, NothingElseWritesOneThatIsInUseByAnyName) {
  if (!test::has_special_files) GTEST_SKIP() << "there are no links here";
  const auto b = make("b.ckpt", 2);
  std::filesystem::create_symlink("a.ckpt", folder / "link");
  std::filesystem::create_directory_symlink(".", folder / "here");
  Renderer second("cpu");
  int rounds = 0;
  const auto intrude = [&](double) {
    ++rounds;
    for (const auto& name : {path, folder / "link", folder / "here/a.ckpt"}) {
      EXPECT_TRUE(refuses([&] { second.render(tall_flame(), {.seed = 3, .checkpoint = name}); }, "is in use"));
      EXPECT_TRUE(refuses([&] { merge(std::array{name, b}, name); }, "is in use"));
    }
  };
  // It is called both before there is a file and after that has been replaced.
  RenderOptions options{.seed = 1, .memory_limit = little_memory, .checkpoint = path};
  options.progress = intrude;
  renderer.render(tall_flame(), options);
  EXPECT_GT(rounds, 2);
  merge(std::array{path, b}, folder / "link");
  EXPECT_EQ(Checkpoint(path).flame().quality, 40);
  EXPECT_EQ(folder.listing(), "a.ckpt b.ckpt here link");
}

TEST_F(Checkpoints, OneThatIsPutInItsPlaceMeanwhileIsKept) {
  const auto b = make("b.ckpt", 2);
  RenderOptions options{.checkpoint = path};
  options.progress = [&](double) { std::filesystem::copy(b, path, std::filesystem::copy_options::overwrite_existing); };
  EXPECT_TRUE(refuses([&] { renderer.render(at_quality(400), options); }, "another program has replaced"));
  EXPECT_EQ(folder.read("a.ckpt"), folder.read("b.ckpt"));
}

TEST_F(Checkpoints, TheLongestNameCanBeLocked) {
  EXPECT_EQ(Checkpoint(make(std::string(255, 'a'), 0)).flame().quality, 20);
}

// The sample is never replaced: every later release must open it.
TEST_F(Checkpoints, Version1OpensAndResumes) {
  std::filesystem::copy(FLAMBEAU_TEST_DATA "/version1.ckpt", path);
  const checkpoint::Reader reader(path);
  std::vector<backend::Cell> cells(reader.header().strip_cells());
  std::uint64_t hits = 0;
  for (int strip = 0; strip < reader.header().strips(); ++strip) {
    reader.read(strip, cells);
    for (const backend::Cell& cell : cells) hits += cell.channels[3];
  }
  // Two seeds at quality 20 on 32 x 24 pixels: two orbits of 10,000 steps each, all within the margin.
  EXPECT_EQ(hits, std::uint64_t{4} * 10000 * 65025);

  const Checkpoint checkpoint(path);
  Flame flame = checkpoint.flame();
  EXPECT_EQ(flame.name, "gasket");
  EXPECT_EQ(flame.quality, 40);
  const Image stored = renderer.develop(checkpoint, flame).image;
  flame.quality = 400;
  const Image resumed = renderer.render(flame, {.seed = 2, .checkpoint = path}).image;
  double difference = 0, total = 0;
  for (std::size_t i = 0; i < stored.pixels.size(); ++i) {
    difference += std::abs(stored.pixels[i] - resumed.pixels[i]);
    total += resumed.pixels[i];
  }
  EXPECT_LT(difference, 0.05 * total);
}

}  // namespace
}  // namespace flambeau::testing
