#include <cmath>
#include <numeric>
#include <random>

#include "render/devices.hpp"
#include "render/fixtures.hpp"
#include "render/steering/course.hpp"
#include "support/messages.hpp"
#include "support/scratch.hpp"

namespace flambeau::testing {
namespace {

/// A corner of a gasket, which one sample in some twenty thousand falls in.
Flame zoomed_gasket(double quality) {
  std::vector<Xform> xforms;
  for (const auto& [x, y] : {std::pair{0.0, 0.0}, {1.0, 0.0}, {0.0, 1.0}})
    xforms.push_back({.affine = {0.5, 0, 0, 0.5, x, y}, .variations = {{}}, .color = (x + 2 * y) / 2});
  Flame flame = flame_of(xforms);
  flame.camera.center_x = 0.75125;
  flame.camera.center_y = 0.00125;
  flame.camera.scale = 16384;
  flame.orbits.length = 500;
  flame.quality = quality;
  return flame;
}

/// The red and the hits that a step brings to each block of 8 x 8 cells.
std::vector<double> blocks_of(backend::Device& device, const render::Job& job) {
  device.prepare(job.passes, develop::Recipe(flame_of({dot_at(0, 0)}), {}), job.layout);
  device.clear(job.layout);
  render::Count count{job.iterations()};
  for (const backend::Pass& pass : job.passes) count.restarts += device.iterate(pass).restarts;
  const develop::Exposure exposure = job.exposure(count);
  const std::vector<backend::Cell> cells = cells_of(device, job.layout);
  const std::size_t across = job.layout.width() / 8 + 1;
  std::vector<double> blocks(2 * across * (job.layout.height() / 8 + 1));
  for (unsigned y = 0; y < job.layout.height(); ++y) {
    for (unsigned x = 0; x < job.layout.width(); ++x) {
      for (const int plane : {0, 1}) {
        blocks[2 * (y / 8 * across + x / 8) + plane] +=
            static_cast<double>(cells[job.layout(x, y)].channels[3 * plane]) / exposure.unit_hit / exposure.iterations;
      }
    }
  }
  return blocks;
}

void expect_alike(const std::vector<double>& plain, const std::vector<double>& steered, double samples) {
  double squares = 0, lit = 0;
  for (std::size_t i = 0; i < plain.size(); ++i) {
    if (plain[i] * samples < 100) continue;
    // In standard deviations of the difference between two plain renders.
    squares += std::pow(steered[i] - plain[i], 2) / (2 * plain[i] / samples);
    ++lit;
  }
  EXPECT_GT(lit, 15);
  EXPECT_LT(squares / lit, 1.5);
}

/// One that knows nothing.
program::Guide wild_guide(Region frame, unsigned seed) {
  std::minstd_rand dice(seed);
  const auto throw_dice = [&] { return static_cast<float>(dice() % 1000) / 1000; };
  program::Guide guide{frame,
                       {},
                       {},
                       {.first_probe = 0,
                        .disclosure = 0.5,
                        .most_probing = 1000,
                        .most_work = 5000,
                        .budget = 2000,
                        .most_hits = 0,
                        .keeps_quadrant = static_cast<int>(seed % 2)},
                       1};
  for (int patch = 0; patch < program::Guide::patches; ++patch) {
    guide.chances.push_back(std::min(2 * throw_dice(), 1.0F));
    guide.appetites.push_back(std::exp(6 * throw_dice() - 3));
  }
  return guide;
}

double error_between(const Image& a, const Image& b) {
  double squares = 0;
  for (std::size_t i = 0; i < a.pixels.size(); ++i) squares += std::pow(a.pixels[i] - b.pixels[i], 2);
  return std::sqrt(squares / static_cast<double>(a.pixels.size()));
}

class Steering : public OnDevice {
 protected:
  test::Scratch folder;
};

// Orbits this short never settle, so each echo must also count for the right step.
TEST_P(Steering, AnyGuideGivesThePlainPicture) {
  Flame flame = busy_flame();
  flame.layers[0].xforms.pop_back();
  flame.layers[0].xforms[1].rgb_share = 0.5;
  flame.layers[0].xforms[2].variations.push_back({"blur", 0.2});
  flame.camera.pitch = 0.4;
  flame.resize(32, 24);
  flame.supersample = 1;
  flame.quality = 300;
  for (const int length : {6, 37}) {
    flame.orbits = {.length = length, .fuse = 1};
    render::Job job(flame, {.precision = Precision::single});
    const std::vector<double> plain = blocks_of(*device, job);
    const program::Guide guide = wild_guide({-14, -10, 20, 15}, length);
    job.steer(flame, {.worth = 1, .extra_bits = 8}, {&guide, 1});
    expect_alike(plain, blocks_of(*device, job), static_cast<double>(job.iterations()));
  }
}

// Each step moves an orbit one column on, so a column shows one step, and an echo could be of any.
TEST_P(Steering, NoStepOfAnOrbitIsFavoured) {
  Flame flame = flame_of({{.affine = {1, 0, 0, 1, 1, 0}, .variations = {{}}}});
  flame.resize(64, 8);
  flame.camera = {.center_x = 31.5, .center_y = 0, .scale = 1};
  flame.orbits = {.length = 50, .fuse = 3, .start_range = 0.01};
  flame.quality = 400;
  render::Job job(flame, {.precision = Precision::single}, Region{0, 0, 64, 8});
  program::Guide guide = wild_guide({-32, -4, 64, 8}, 1);
  std::ranges::fill(guide.chances, 1);
  job.steer(flame, {.worth = 1, .extra_bits = 8}, {&guide, 1});
  const std::vector<double> blocks = blocks_of(*device, job);
  // The orbits go from column 4 to column 53.
  const std::vector<double> steps{4, 8, 8, 8, 8, 8, 6, 0};
  for (std::size_t block = 0; block < steps.size(); ++block) EXPECT_NEAR(50 * blocks[2 * block + 1], steps[block], 0.1);
}

// A point turns by 50 degrees in most steps, so a past from any other quadrant than the hit's would land elsewhere.
TEST_P(Steering, EchoesOfAnyDepthKeepTheRightQuadrant) {
  const Xform turn{.weight = 30, .affine = {0.6428, 0.766, -0.766, 0.6428, 0, 0}, .variations = {{}}};
  const Xform source{.post = {1, 0, 0, 1, 0.5, 0.1}, .variations = {{"square", 0.6}}};
  Flame flame = flame_of({turn, source});
  flame.camera.scale = 24;
  flame.orbits = {.length = 100, .fuse = 1};
  flame.quality = 100;
  for (const float rarity : {0.2F, 0.7F, 1.5F}) {
    render::Job job(flame, {.precision = Precision::single});
    const std::vector<double> plain = blocks_of(*device, job);
    program::Guide guide = wild_guide({0, -24, 32, 40}, 1);
    std::ranges::fill(guide.chances, 1);
    guide.tuning.first_probe = rarity;
    job.steer(flame, {.worth = 1, .extra_bits = 8}, {&guide, 1});
    // An orbit's samples are not independent.
    expect_alike(plain, blocks_of(*device, job), static_cast<double>(job.iterations()) / 8);
  }
}

// Each landing comes to less than the least that a cell can count.
TEST_P(Steering, FaintEchoesKeepTheirLight) {
  Flame flame = flame_of({{.variations = {{"square", 1}}}});
  flame.layers[0].palette.colors = {{0.002, 0, 0}};
  flame.orbits = {.length = 8, .fuse = 1};
  flame.quality = 0.1;
  render::Job job(flame, {.precision = Precision::single});
  const auto red = [&] {
    const std::vector<double> blocks = blocks_of(*device, job);
    double sum = 0;
    for (std::size_t i = 0; i < blocks.size(); i += 2) sum += blocks[i];
    return sum;
  };
  const double plain = red();
  program::Guide guide = wild_guide({-32, -24, 64, 48}, 1);
  std::ranges::fill(guide.chances, 1);
  guide.tuning.most_work = 4000;
  guide.tuning.budget = 1e15;
  job.steer(flame, {.worth = 1}, {&guide, 1});
  EXPECT_GT(plain, 0);
  EXPECT_NEAR(red() / plain, 1, 0.03);
}

TEST_P(Steering, HitsThatThePilotDidNotForeseeAreLeftAsTheyAre) {
  Flame flame = flame_of({{.variations = {{"square", 1}}}});
  flame.quality = 100;
  render::Job job(flame, {.precision = Precision::single});
  program::Guide guide = wild_guide({-32, -24, 64, 48}, 1);
  guide.hit_share = 1e-7;
  job.steer(flame, {.worth = 1, .extra_bits = 16}, {&guide, 1});
  const std::vector<double> blocks = blocks_of(*device, job);
  double hits = 0;
  for (std::size_t i = 1; i < blocks.size(); i += 2) hits += blocks[i];
  EXPECT_NEAR(hits, 1, 1e-9);
  EXPECT_EQ(device->iterate(job.passes[0]).plotted, job.iterations());
}

TEST_P(Steering, AZoomIsSteeredUnaskedAndComesMuchNearer) {
  Renderer renderer(GetParam());
  Flame flame = zoomed_gasket(3000);
  const Rendering steered = renderer.render(flame), plain = renderer.render(flame, {.steer = Steer::off});
  EXPECT_TRUE(steered.stats.steered);
  EXPECT_FALSE(plain.stats.steered);
  EXPECT_GT(steered.stats.samples_plotted, 20 * plain.stats.samples_plotted);
  flame.quality = 12000;
  const Image later = renderer.render(flame, {.seed = 1}).image;
  EXPECT_LT(error_between(steered.image, later), error_between(plain.image, later) / 3);
}

// The weights change enough to divide the shutter, and all its stretches share one guide.
TEST_P(Steering, ABlurredZoomGivesThePlainPicture) {
  const auto motion = [](double time) {
    Flame flame = zoomed_gasket(3000);
    flame.shutter = {.samples = 16, .width = 1};
    flame.camera.scale = 256 * std::exp2(time);
    flame.camera.center_x += time / 20;
    flame.layers[0].xforms[1].weight *= 1 + time / 10;
    return flame;
  };
  const RenderOptions options{.precision = Precision::single, .motion = motion, .steer = Steer::on};
  render::Job job(motion(0), options);
  ASSERT_GT(job.passes.size(), 1U);
  const std::vector<double> plain = blocks_of(*device, job);
  const auto samples = static_cast<double>(job.iterations());
  render::Course course =
      render::course_for(motion(0), options, job, {develop::whole_picture(motion(0))}, device->info());
  course.steering.worth = 4;
  job.steer(motion(0), course.steering, course.guides);
  EXPECT_NEAR(static_cast<double>(job.iterations()) / samples, 0.25, 0.01);
  expect_alike(plain, blocks_of(*device, job), static_cast<double>(job.iterations()));
}

TEST_P(Steering, EveryWayToRenderGivesTheSamePixels) {
  Renderer renderer(GetParam());
  Flame flame = zoomed_gasket(20);
  flame.height = 400;
  flame.camera.scale *= 4;
  flame.camera.center_x = 0.75;
  flame.camera.center_y = 0;
  flame.layers.push_back(flame.layers[0]);
  const Image whole = Renderer(GetParam(), 1).render(flame).image;
  const Rendering banded = renderer.render(flame, {.memory_limit = 1'500'000});
  EXPECT_GT(banded.stats.bands, 1);
  EXPECT_TRUE(banded.stats.steered);
  EXPECT_EQ(banded.image, whole);
  EXPECT_EQ(renderer.render_many({&flame, 1}).front(), whole);

  Flame begun = flame;
  begun.quality = 7;
  renderer.render(begun, {.checkpoint = folder / "a"});
  EXPECT_EQ(renderer.render(flame, {.checkpoint = folder / "a", .steer = Steer::off}).image, whole);
  EXPECT_EQ(renderer.develop(Checkpoint(folder / "a"), flame).image, whole);
}

FLAMBEAU_ON_EVERY_DEVICE(Steering);

// The corner of a gasket at the origin has a third of the samples for each halving.
TEST(Steerage, KeepsTheLightOfAFrameThatOneSampleInAMillionFallsIn) {
  constexpr int halvings = 13;
  Flame flame = zoomed_gasket(2e5);
  flame.height = flame.width;
  flame.camera.center_x = flame.camera.center_y = std::ldexp(1, -halvings);
  flame.camera.scale = std::ldexp(flame.width / 2, halvings);
  const render::Job plain(flame, {});
  const render::Course course =
      render::course_for(flame, {}, plain, {develop::whole_picture(flame)}, {.id = "cpu", .description = {}});
  EXPECT_GT(course.steering.worth, 100);
  // Without the margin, which the next copies lie in.
  render::Job job(flame, {}, develop::whole_picture(flame));
  job.steer(flame, course.steering, course.guides);
  const std::vector<double> blocks = blocks_of(*render::open_device("cpu", 0), job);
  // It has about 125 hits.
  double share = 0;
  for (std::size_t hits = 1; hits < blocks.size(); hits += 2) share += blocks[hits];
  EXPECT_NEAR(share * std::pow(3, halvings), 1, 0.35);
}

TEST(Steerage, IsLeftOffWhereItCannotPayOrWork) {
  Renderer renderer("cpu");
  Flame flame = busy_flame();
  flame.quality = 1;
  flame.orbits.length = 300;
  EXPECT_FALSE(renderer.render(flame).stats.steered);
  flame.layers[0].xforms.resize(2);
  EXPECT_TRUE(renderer.render(flame, {.steer = Steer::on}).stats.steered);
  flame.solid = true;
  EXPECT_FALSE(renderer.render(flame, {.steer = Steer::on}).stats.steered);
  Flame empty = zoomed_gasket(1);
  empty.camera.center_x = 50;
  EXPECT_FALSE(renderer.render(empty).stats.steered);
}

TEST(Steerage, IsLeftOffIfAnyMomentFillsTheFrame) {
  const auto motion = [](double time) {
    Flame flame = zoomed_gasket(200);
    flame.shutter = {.samples = 16, .width = 1};
    flame.camera.scale *= std::exp2(-10 * (time + 0.5));
    return flame;
  };
  EXPECT_FALSE(Renderer("cpu").render(motion(0), {.motion = motion}).stats.steered);
}

TEST(Steerage, DoesNotDependOnHowSamplesArePlotted) {
  Flame flame = busy_flame();
  flame.quality = 5;
  const auto drawn = [&](Plot plot) {
    return Renderer("cpu").render(flame, {.plot = plot, .format = {.depth = Depth::linear}, .steer = Steer::on}).image;
  };
  EXPECT_EQ(drawn(Plot::direct), drawn(Plot::binned));
}

TEST(Steerage, ACropIsSteeredAndKeepsItsBrightness) {
  Flame flame = zoomed_gasket(1);
  flame.resize(2048, 2048);
  flame.camera = {.center_x = 1, .center_y = 1, .scale = 1024};
  const Region crop{512, 0, 32, 32};
  Renderer renderer("cpu");
  const auto light = [&](double quality, Steer steer) {
    flame.quality = quality;
    flame.tone.gamma = 1;
    flame.tone.brightness = 1;
    const Rendering made = renderer.render(flame, {.crop = crop, .steer = steer});
    EXPECT_EQ(made.stats.steered, steer != Steer::off);
    return std::reduce(made.image.pixels.begin(), made.image.pixels.end(), 0.0);
  };
  EXPECT_NEAR(light(0.25, Steer::automatic) / light(4, Steer::off), 1, 0.03);
}

// JWildfire gives any cell that is hit a glow, and echoes hit many more.
TEST(Steerage, ALightSampleGlowsOnlyByItsWeight) {
  Flame flame = flame_of({{.variations = {{"square", 3}}}});
  flame.tone_rule = ToneRule::jwildfire;
  flame.tone.gamma = 1;
  flame.tone.brightness = 1e-6;
  flame.tone.low_density_brightness = 0.02;
  flame.resize(256, 192);
  flame.orbits.length = 500;
  flame.quality = 0.05;
  const auto light = [&](Steer steer) {
    const Image image = Renderer("cpu").render(flame, {.steer = steer}).image;
    return std::reduce(image.pixels.begin(), image.pixels.end(), 0.0);
  };
  EXPECT_NEAR(light(Steer::on) / light(Steer::off), 1, 0.1);
}

TEST(Steerage, CheckpointsMergeOnlyWithTheirKind) {
  const test::Scratch folder;
  Renderer renderer("cpu");
  const Flame flame = zoomed_gasket(30000);
  const Image one = renderer.render(flame, {.seed = 1, .checkpoint = folder / "1", .recolorable = true}).image;
  renderer.render(flame, {.seed = 2, .checkpoint = folder / "2", .recolorable = true});
  renderer.render(flame, {.seed = 3, .checkpoint = folder / "3", .recolorable = true, .steer = Steer::off});
  EXPECT_LT(error_between(one, renderer.render(flame, {.seed = 1}).image), 1);
  merge(std::vector{folder / "1", folder / "2"}, folder / "both");
  const Checkpoint both(folder / "both");
  EXPECT_LT(error_between(renderer.develop(both, both.flame()).image, one), 10);
  EXPECT_TRUE(test::refuses([&] { merge(std::vector{folder / "1", folder / "3"}, folder / "mixed"); }, "not steered"));
  EXPECT_FALSE(renderer.render(zoomed_gasket(31000), {.seed = 3, .checkpoint = folder / "3"}).stats.steered);
}

}  // namespace
}  // namespace flambeau::testing
