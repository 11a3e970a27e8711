#include <fmt/format.h>

#include <cmath>

#include "cli/program.hpp"
#include "support/decode_png.hpp"
#include "support/shell.hpp"

namespace flambeau::test {
namespace {

class Panorama : public Cli {
 protected:
  /// Of the white points that a formula gives.
  Image view_of(const std::string& formula, const std::string& options) const {
    folder.write("shape.txt", formula);
    folder.write("shape.flame", R"(<flame size="192 96" scale="30" quality="20" brightness="2" gamma="2"
        estimator_radius="5" filter="1"><xform weight="1" color="0" shape="1" coefs="1 0 0 1 0 0"/>
        <palette count="2" format="RGB">FFFFFFFFFFFF</palette></flame>)");
    return decode_png(output_of("flambeau render shape.flame --variation shape.txt -o /dev/stdout " + options));
  }

  static double mean(const Image& image, int left, int top, int width, int height) {
    double sum = 0;
    for (int y = top; y < top + height; ++y) {
      for (int x = left; x < left + width; ++x) sum += image.pixels.at(3 * (y * image.width + x));
    }
    return sum / (width * height);
  }

  /// Whether the light of a small ball at a point is centred on this place.
  testing::AssertionResult falls_at(const std::string& x, const std::string& y, const std::string& z,
                                    const std::string& options, double column, double row) const {
    const std::string off = " + 0.01 * random_normal()";
    const Image image = view_of("return " + x + off + ", " + y + off + ", " + z + off, options);
    double sum = 0, across = 0, down = 0;
    for (int i = 0; i < image.width * image.height; ++i) {
      const auto [line, place] = std::div(i, image.width);
      const double light = mean(image, place, line, 1, 1);
      sum += light;
      across += light * (place + 0.5);
      down += light * (line + 0.5);
    }
    if (std::hypot(across / sum - column, down / sum - row) < 0.5) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "it is at " << across / sum << ", " << down / sum;
  }

  const std::string sphere = "--set projection=equirectangular ", dome = "--set projection=fisheye ";
  const std::string cloud = "return random_normal(), random_normal(), random_normal()";
};

TEST_F(Panorama, ADirectionFallsAtItsAngles) {
  EXPECT_TRUE(falls_at("0", "0", "-1", sphere, 96, 48));
  EXPECT_TRUE(falls_at("1", "-1", "0", sphere, 144, 24));
  EXPECT_TRUE(falls_at("1", "-1", "0", sphere + "--y-up", 144, 72));
  EXPECT_TRUE(falls_at("2", "0", "1", sphere + "--set center_x=3", 24, 48));
  EXPECT_TRUE(falls_at("1", "0", "-1", dome, 120, 48));
  EXPECT_TRUE(falls_at("1", "0", "-1", dome + "--set rotate=90", 96, 72));
  EXPECT_TRUE(falls_at("0", "1", "1", dome + "--set dome_angle=360", 96, 84));
  EXPECT_EQ(mean(view_of("return 1, 0, 0.2", dome), 0, 0, 192, 96), 0);
}

TEST_F(Panorama, TheEyeIsThePerspectiveCameras) {
  const std::string near = sphere + "--set cam_perspective=0.5 ";
  EXPECT_TRUE(falls_at("2", "0", "0", near, 120, 48));
  EXPECT_TRUE(falls_at("-1", "0", "2", near, 48, 48));
  EXPECT_TRUE(falls_at("1", "1", "0", near + "--set center_x=1 --set center_y=1", 96, 48));
}

TEST_F(Panorama, AnEvenCloudIsEvenToThePolesAndAcrossTheSeam) {
  const Image image = view_of(cloud, sphere + "--quality 1000");
  const double middle = mean(image, 86, 38, 20, 20);
  ASSERT_GT(middle, 40);
  ASSERT_LT(middle, 215);
  for (int y = 0; y < 96; ++y) EXPECT_NEAR(mean(image, 40, y, 112, 1), middle, 0.04 * middle) << "row " << y;
  for (int x = 0; x < 192; ++x) EXPECT_NEAR(mean(image, x, 8, 1, 80), middle, 0.02 * middle) << "column " << x;

  // With few samples the poles are no darker, denoised or not.
  for (const char* options : {"--quality 100", "--quality 100 --denoise"}) {
    const Image sparse = view_of(cloud, sphere + "--set estimator_radius=0 " + options);
    const double usual = mean(sparse, 86, 38, 20, 20);
    for (const int y : {0, 94}) EXPECT_NEAR(mean(sparse, 40, y, 112, 2), usual, 0.05 * usual) << options;
  }

  const Image round = view_of(cloud, dome + "--set dome_angle=300 --quality 300");
  for (int x = 52; x < 138; x += 4) EXPECT_NEAR(mean(round, x, 44, 4, 8), middle, 0.03 * middle) << "column " << x;
}

TEST_F(Panorama, ACropAtTheSeamAndThePoleIsPartOfTheWhole) {
  const Image whole = view_of(cloud, sphere), part = view_of(cloud, sphere + "--steer off --crop 0,0,20,10");
  EXPECT_EQ(mean(part, 0, 0, 20, 10), mean(whole, 0, 0, 20, 10));
}

TEST_F(Panorama, ItsMiddleIsAsBrightAsTheFlatView) {
  const std::string sheet = "return 2 * random() - 1, 2 * random() - 1", near = "--set cam_perspective=0.5 ";
  const double flat = mean(view_of(sheet, near), 92, 44, 8, 8);
  ASSERT_LT(flat, 240);
  for (const std::string& projection : {sphere, dome})
    EXPECT_NEAR(mean(view_of(sheet, near + projection), 92, 44, 8, 8), flat, 0.03 * flat) << projection;
}

TEST_F(Panorama, SolidsAndStereoAreRefused) {
  EXPECT_TRUE(fails("flambeau render one.flame --set solid=true " + sphere, 1, "needs the flat projection"));
  EXPECT_TRUE(fails("flambeau render one.flame --set stereo_mode=anaglyph " + dome, 1, "needs the flat projection"));
}

TEST_F(Panorama, OnlyAPictureOfTheWholeSphereSaysSo) {
  const auto is_tagged = [&](const std::string& name, const std::string& options) {
    output_of("flambeau render one.flame --force -o " + name + " " + options);
    return folder.read(name).find("GPano:ProjectionType=\"equirectangular\"") != std::string::npos;
  };
  EXPECT_TRUE(is_tagged("a.png", sphere));
  EXPECT_TRUE(is_tagged("a.jpg", sphere));
  output_of("flambeau render a.jpg -o again.png && cmp a.png again.png");
  EXPECT_FALSE(is_tagged("a.png", sphere + "--crop 0,0,8,8"));
  EXPECT_FALSE(is_tagged("a.png", dome));
}

TEST_F(Panorama, VideosHaveTheTagsThatPlayersNeed) {
  if (shell("command -v ffmpeg >/dev/null") != 0) GTEST_SKIP() << "there is no ffmpeg";
  output_of("ffmpeg -v error -f lavfi -i sine=d=0.1 a.wav");
  const std::string loop = "flambeau animate one.flame --loop --set temporal_samples=1 --audio a.wav -o ";
  for (const std::string name : {"a.mp4", "a.mov", "a.webm"}) {
    const std::string probe = " && ffprobe -v warning -count_frames -show_streams -show_format " + name + " 2>&1";
    const std::string tagged = output_of(fmt::format("{}{} {}{}", loop, name, sphere, probe));
    EXPECT_TRUE(tagged.starts_with("[STREAM]")) << tagged;
    for (const char* part : {"projection=equirectangular", "nb_read_frames=3\n", "codec_type=audio"})
      EXPECT_TRUE(contains(tagged, part));
    EXPECT_FALSE(contains(tagged, "title="));
    EXPECT_FALSE(contains(output_of(fmt::format("{}{} {}{}", loop, name, dome, probe)), "projection="));
  }
}

}  // namespace
}  // namespace flambeau::test
