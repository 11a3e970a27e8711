// The library beside the real flam3-genome.

#include "animate/flames.hpp"

namespace flambeau::test {
namespace {

constexpr unsigned seeds = 20;

class BesideFlam3 : public ::testing::Test {
 protected:
  void SetUp() override {
    if (!has_flam3_genome()) GTEST_SKIP() << "flam3-genome is not installed";
  }

  /// Keeps `xml` as `flames`, and gives what flam3-genome prints for it in `mode`.
  std::vector<PrintedFlame> real(const std::string& mode, const std::string& xml, const std::string& variables) {
    flames = flames_in(xml);
    return printed_flames(run_genome(mode + "=in noedits=1 " + variables, {{"in", xml}}));
  }

  static ::testing::AssertionResult agrees(const PrintedFlame& theirs, Flame ours) {
    // Printing a palette is most of the work, and flam3-genome sets its own names, times and ways of interpolating.
    std::vector<double> palette;
    for (const Color& color : std::exchange(ours.layers[0].palette.colors, std::vector<Color>(256))) {
      palette.insert(palette.end(), {255 * color.r, 255 * color.g, 255 * color.b});
    }
    PrintedFlame printed = printed_flames(to_xml({&ours, 1}, "flam3").xml).at(0);
    printed.palette = palette;
    return same_flame(
        theirs, printed,
        {"name", "time", "interpolation", "interpolation_type", "palette_interpolation", "hsv_rgb_palette_blend"});
  }

  std::vector<Flame> flames;
};

TEST_F(BesideFlam3, Rotate) {
  for (unsigned seed = 0; seed < seeds; ++seed) {
    const int frame = static_cast<int>(seed % 7);
    const auto theirs = real("rotate", genomes(seed, {.count = 1}), "nframes=7 frame=" + std::to_string(frame));
    ASSERT_EQ(theirs.size(), 3);
    const Animation loop = Animation::loop(flames[0]);
    for (int i = 0; i < 3; ++i) EXPECT_TRUE(agrees(theirs[i], loop.at((frame + i - 1) / 7.0))) << "seed " << seed;
  }
}

TEST_F(BesideFlam3, Inter) {
  for (unsigned seed = 100; seed < 100 + seeds; ++seed) {
    const int frame = static_cast<int>(seed % 8);
    const SequenceOptions options{
        .loops = 0, .stagger = seed % 3 == 0 ? 0.6 : 0, .eased = seed % 5 != 0 || frame % 7 == 0};
    const auto theirs =
        real("inter", genomes(seed),
             "nframes=7 frame=" + std::to_string(frame) + " stagger=" + std::to_string(options.stagger) +
                 (options.eased ? "" : " unsmoother=1"));
    ASSERT_EQ(theirs.size(), 3);
    const Animation change = Animation::sequence(flames, options);
    for (int i = 0; i < 3; ++i) {
      EXPECT_TRUE(agrees(theirs[i], change.at((frame + i - 1) / 7.0))) << "seed " << seed << ", flame " << i;
    }
  }
}

TEST_F(BesideFlam3, Sequence) {
  constexpr int frames = 3;
  for (unsigned seed = 200; seed < 200 + seeds; ++seed) {
    const auto theirs = real("sequence", genomes(seed, {.count = seed % 6 == 0 ? 3 : 2}), "nframes=3");
    const Animation sequence = Animation::sequence(flames);
    ASSERT_EQ(theirs.size(), sequence.end() * frames + 1);
    for (int i = 0; i < std::ssize(theirs); ++i) {
      // flam3 prints the start of a transition unpadded, which is the start of the loop before it.
      const int frame = i % (2 * frames) == frames && i + 1 < std::ssize(theirs) ? i - frames : i;
      EXPECT_TRUE(agrees(theirs[i], sequence.at(1.0 * frame / frames))) << "seed " << seed << ", frame " << i;
    }
  }
}

TEST_F(BesideFlam3, Animate) {
  for (unsigned seed = 300; seed < 300 + seeds; ++seed) {
    const bool smooth = seed % 2 == 0;
    const double stagger = seed % 3 == 0 ? 0.8 : 0;
    const auto theirs = real("animate", genomes(seed, {.count = smooth ? 4 : 2, .time_step = 3, .smooth = smooth}),
                             "stagger=" + std::to_string(stagger));
    const Animation keys = Animation::keyframes(flames, stagger);
    ASSERT_EQ(theirs.size(), keys.end() + 1);
    for (int i = 0; i < std::ssize(theirs); ++i) {
      // It prints the keys themselves unpadded.
      if (i % 3 == 0) continue;
      EXPECT_TRUE(agrees(theirs[i], keys.at(i))) << "seed " << seed << ", frame " << i;
    }
  }
}

}  // namespace
}  // namespace flambeau::test
