// Bands, crops and streams give the pixels of a plain render; deep and transparent pixels agree with plain ones.

#include <cmath>
#include <cstring>

#include <gpukit/error.hpp>

#include "render/fixtures.hpp"
#include "render/noise.hpp"
#include "render/print.hpp"
#include "support/messages.hpp"

namespace flambeau::testing {
namespace {

using test::refuses;

class Poster : public OnDevice {
 protected:
  Rendering render(const Flame& flame, const RenderOptions& options = {}) {
    return render::print(*device, flame, options, 0);
  }
};

/// A channel, with 1 as full brightness.
double level(const Image& image, std::size_t pixel, std::size_t channel) {
  const std::size_t at = pixel * image.format.channels() + channel;
  if (image.format.depth == Depth::eight) return image.pixels[at] / 255.0;
  std::uint16_t word = 0;
  float real = 0;
  if (image.format.depth == Depth::sixteen) std::memcpy(&word, &image.pixels[2 * at], 2);
  if (image.format.depth == Depth::linear) std::memcpy(&real, &image.pixels[4 * at], 4);
  return word / 65535.0 + real;
}

/// The most that `error(pixel, channel)` reaches.
template <class Difference>
double worst(const Image& image, Difference error) {
  double most = 0;
  for (std::size_t pixel = 0; pixel < image.pixels.size() / image.format.bytes(); ++pixel) {
    for (std::size_t c = 0; c < 3; ++c) most = std::max(most, std::abs(error(pixel, c)));
  }
  return most;
}

TEST_P(Poster, BandsLeaveNoSeam) {
  Flame flame = tall_flame();
  for (const int supersample : {2, 3}) {
    flame.supersample = supersample;
    const RenderOptions whole{.y_up = supersample == 3, .format = {Depth::linear, true}};
    RenderOptions limited = whole;
    limited.memory_limit = 800'000 * supersample;
    const Rendering banded = render(flame, limited);
    EXPECT_GE(banded.stats.bands, 3);
    EXPECT_EQ(banded.image, render(flame, whole).image);
  }
}

/// Says that it has room, as a GPU does whose memory another program holds.
class Crowded : public backend::Device {
 public:
  Crowded(backend::Device& real, std::size_t bytes, int strips = 1000) : real_(real), bytes_(bytes), strips_(strips) {}

  DeviceInfo info() const override { return real_.info(); }
  std::size_t room(std::size_t bytes) override { return bytes; }
  void prepare(std::span<const backend::Pass> passes, const develop::Recipe& recipe, backend::Layout layout) override {
    real_.prepare(passes, recipe, layout);
  }
  void clear(backend::Layout layout) override {
    if (layout.size() * sizeof(backend::Cell) > bytes_) throw gpukit::OutOfMemory("no histogram");
    real_.clear(layout);
  }
  void set_aside() override { real_.set_aside(); }
  void take_back() noexcept override { real_.take_back(); }
  backend::Tally iterate(const backend::Pass& pass) override { return real_.iterate(pass); }
  void mix(const film::Mixture& mixture, backend::Layout layout) override { real_.mix(mixture, layout); }
  Image develop(const develop::Recipe& recipe) override {
    if (strips_-- == 0) throw gpukit::OutOfMemory("no strip");
    return real_.develop(recipe);
  }
  void read(std::size_t first, std::span<backend::Cell> cells) override { real_.read(first, cells); }
  void write(std::size_t first, std::span<const backend::Cell> cells) override { real_.write(first, cells); }

 private:
  backend::Device& real_;
  std::size_t bytes_;
  int strips_;
};

TEST_P(Poster, MemoryThatProvesTakenLeadsToBands) {
  Flame flame = tall_flame();
  flame.resize(400, 1000);
  flame.supersample = 2;
  flame.quality = 0.2;
  Crowded crowded(*device, 40'000'000);
  const Rendering banded = render::print(crowded, flame, {}, 0);
  EXPECT_EQ(banded.stats.bands, 2);
  EXPECT_EQ(banded.image, render(flame).image);

  Crowded full(*device, 1'000'000);
  EXPECT_THROW(render::print(full, flame, {}, 0), gpukit::OutOfMemory);

  // Rows that have been handed over cannot be taken back.
  int strips = 0;
  Crowded later(*device, 1'000'000'000, 1);
  EXPECT_THROW(render::print(later, flame, {.stream = [&](const Strip&) { ++strips; }, .memory_limit = 80'000'000}, 0),
               gpukit::OutOfMemory);
  EXPECT_EQ(strips, 1);
}

TEST_P(Poster, ACropIsThatPartOfThePicture) {
  const Image whole = render(tall_flame()).image;
  for (const Region crop : {Region{0, 0, 1, 1}, Region{21, 97, 30, 41}, Region{50, 190, 10, 10}}) {
    EXPECT_EQ(render(tall_flame(), {.crop = crop, .steer = Steer::off}).image, cut(whole, crop));
  }
  EXPECT_TRUE(refuses([&] { render(tall_flame(), {.crop = Region{50, 0, 11, 5}}); }, "50,0,11,5 is not within"));
}

TEST_P(Poster, AStreamGetsEveryRowInOrder) {
  Image joined{tall_flame().width};
  const auto take = [&](const Strip& strip) {
    EXPECT_EQ(strip.top, joined.height);
    EXPECT_EQ(strip.picture_height, tall_flame().height);
    joined.height += strip.rows.height;
    joined.pixels.insert(joined.pixels.end(), strip.rows.pixels.begin(), strip.rows.pixels.end());
  };
  EXPECT_TRUE(render(tall_flame(), {.stream = take, .memory_limit = 1'600'000}).image.pixels.empty());
  EXPECT_EQ(joined, render(tall_flame()).image);
}

TEST_P(Poster, ALimitTooSmallForOneRowSaysWhatIsNeeded) {
  EXPECT_TRUE(refuses([&] { render(tall_flame(), {.memory_limit = 1000}); }, "needs 1 MB"));
  EXPECT_GT(render(tall_flame(), {.memory_limit = 1'000'000}).stats.bands, 1);
}

TEST_P(Poster, DeeperPixelsShowTheSamePicture) {
  Flame flame = tall_flame();
  flame.tone.brightness = 200;
  flame.tone.background = {0.1, 0.2, 0.3};
  const Image bytes = render(flame).image, words = render(flame, {.format = {Depth::sixteen}}).image;
  const Image light = render(flame, {.format = {Depth::linear}}).image;
  const auto encoded = [](double x) { return x < 0.0031308 ? 12.92 * x : 1.055 * std::pow(x, 1 / 2.4) - 0.055; };
  EXPECT_NEAR(worst(bytes, [&](auto p, auto c) { return level(words, p, c) - level(bytes, p, c); }), 1 / 255.0, 1e-4);
  EXPECT_LT(
      worst(bytes, [&](auto p, auto c) { return std::min(encoded(level(light, p, c)), 1.0) - level(words, p, c); }),
      1e-4);
  EXPECT_GT(worst(light, [&](auto p, auto c) { return level(light, p, c); }), 1.5);
}

TEST_P(Poster, ATransparentPictureOverBlackIsTheOpaqueOne) {
  Flame flame = tall_flame();
  flame.tone.vibrancy = 0.5;
  flame.tone.curves[0].points = {{0, 0}, {0.4, 0.6}, {1, 1}};
  for (const bool early_clip : {false, true}) {
    if (early_clip && emulates_a_gpu()) continue;
    flame.tone.early_clip = early_clip;
    flame.tone.background = {};
    const Image opaque = render(flame, {.format = {Depth::sixteen}}).image;
    flame.tone.background = {1, 0, 1};
    const Image clear = render(flame, {.format = {Depth::sixteen, true}}).image;
    EXPECT_LT(
        worst(clear, [&](auto p, auto c) { return level(clear, p, c) * level(clear, p, 3) - level(opaque, p, c); }),
        1e-4);
  }
}

TEST_P(Poster, WhiteLightNeverDarkensAWhiteGround) {
  Flame flame = tall_flame();
  flame.layers[0].palette.colors = {{1, 1, 1}, {1, 1, 1}};
  const Image bytes = render(flame, {.format = {Depth::eight, true}}).image;
  const Image light = render(flame, {.format = {Depth::linear, true}}).image;
  EXPECT_EQ(worst(bytes, [&](auto p, auto c) { return (1 - level(bytes, p, c)) * level(bytes, p, 3); }), 0);
  EXPECT_LT(worst(light, [&](auto p, auto c) { return std::min(level(light, p, c) - level(light, p, 3), 0.0); }), 1e-4);
  // Some of it is faint, and some is empty.
  EXPECT_GT(worst(bytes, [&](auto p, auto) { return level(bytes, p, 3) * (1 - level(bytes, p, 3)); }), 0.2);
  EXPECT_EQ(worst(bytes, [&](auto p, auto) { return 1 - level(bytes, p, 3); }), 1);
}

FLAMBEAU_ON_EVERY_DEVICE(Poster);

/// The root-mean-square difference of two pictures over the pixels that differ, in 8-bit levels.
double distance(const Image& a, const Image& b) {
  double squares = 0, count = 0;
  for (std::size_t pixel = 0; pixel < a.pixels.size() / a.format.bytes(); ++pixel) {
    double sum = 0;
    for (std::size_t c = 0; c < 3; ++c) sum += std::pow(level(a, pixel, c) - level(b, pixel, c), 2);
    squares += sum;
    count += sum > 0 ? 3 : 0;
  }
  return 255 * std::sqrt(squares / count);
}

Flame endless_flame() {
  Flame flame = tall_flame();
  flame.estimator.radius = 0;
  flame.quality = 1e9;
  return flame;
}

TEST(Stopping, NoiseIsWhatTwoSeedsDifferBy) {
  Renderer renderer("cpu");
  Flame flame = endless_flame();
  const Rendering done = renderer.render(flame, {.format = {Depth::sixteen}, .noise = 3});
  EXPECT_LE(done.stats.noise, 3);
  EXPECT_GT(done.stats.noise, 2.5);
  flame.quality = done.stats.quality;
  EXPECT_EQ(renderer.render(flame, {.format = {Depth::sixteen}}).image, done.image);
  const Image other = renderer.render(flame, {.seed = 1, .format = {Depth::sixteen}}).image;
  EXPECT_NEAR(distance(done.image, other) / std::sqrt(2), done.stats.noise, 0.25 * done.stats.noise);
}

TEST(Stopping, ASlowStartDoesNotInflateTheTimeLeft) {
  // A sheep had noise 3.93 at quality 16, 3.01 at 64, and 0.41 at 16384.
  EXPECT_NEAR(render::quality_for(0.41, {.quality = 16, .noise = 3.93}, 64, 3.01), 16384, 5000);
  EXPECT_NEAR(render::quality_for(1, {.quality = 16, .noise = 8}, 64, 4), 1024, 60);
}

TEST(Stopping, BandsAllGetOneQuality) {
  Renderer renderer("cpu");
  for (const RenderOptions& options : {RenderOptions{.memory_limit = 1'600'000, .noise = 4},
                                       RenderOptions{.memory_limit = 1'600'000, .seconds = 0.2}}) {
    Flame flame = endless_flame();
    const Rendering done = renderer.render(flame, options);
    EXPECT_GT(done.stats.bands, 1);
    flame.quality = done.stats.quality;
    EXPECT_EQ(renderer.render(flame).image, done.image);
  }
}

TEST(Stopping, TheQualityIsAnUpperLimit) {
  Renderer renderer("cpu");
  const Image plain = renderer.render(tall_flame()).image;
  EXPECT_EQ(renderer.render(tall_flame(), {.noise = 0.01}).image, plain);
  EXPECT_EQ(renderer.render(tall_flame(), {.seconds = 1000}).image, plain);
}

TEST(Stopping, TimeEndsARenderThatNoiseWouldNot) {
  for (const double noise : {0.0, 1e-3}) {
    const RenderStats stats = Renderer("cpu").render(endless_flame(), {.seconds = 0.3, .noise = noise}).stats;
    EXPECT_GT(stats.quality, 0);
    EXPECT_LT(stats.iterate_seconds, 5);
  }
}

TEST(Stopping, AnEmptyPictureHasNoNoise) {
  Flame flame = flame_of({dot_at(100, 0)});
  flame.quality = 1e9;
  EXPECT_LT(Renderer("cpu").render(flame, {.noise = 1}).stats.quality, 100);
}

}  // namespace
}  // namespace flambeau::testing
