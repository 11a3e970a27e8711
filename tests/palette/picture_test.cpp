#include "flambeau/system.hpp"
#include "palette/samples.hpp"
#include "support/images.hpp"

namespace flambeau::test {
namespace {

std::string content_of(const std::string& name) {
  const Bytes file = image_file(name);
  return {file.begin(), file.end()};
}

/// Each file has 200 80 60 in Display P3, as phones save. The standards' matrices make that 216 69 50 in sRGB.
void expect_converted(const std::string& name) {
  const Colors colors = palette_from_picture(content_of(name), name);
  ASSERT_EQ(colors.size(), 256);
  EXPECT_LE(levels_between(colors[100], bytes(216, 69, 50)), 3) << name;
}

TEST(PicturePalette, HonoursTheProfile) {
  expect_converted("display_p3.jpg");
  expect_converted("display_p3.png");
}

TEST(PicturePalette, ReadsHeic) {
  try {
    os::SharedLibrary("libheif.so.1").find<void()>("heif_context_alloc");
  } catch (const Error&) {
    GTEST_SKIP() << "there is no libheif";
  }
  expect_converted("display_p3.heic");
  EXPECT_TRUE(refuses([] { palette_from_picture(content_of("display_p3.heic").substr(0, 99), "a"); }, "as HEIC"));
}

TEST(PicturePalette, IgnoresTheVideoOfAMotionPhoto) {
  const std::string still = content_of("orange.jpg");
  EXPECT_EQ(palette_from_picture(still + std::string(30U << 20U, 'v'), ""), palette_from_picture(still, ""));
}

TEST(PicturePalette, IsSmoothAndNeverBlack) {
  for (const char* name : {"grey16.png", "indexed.png", "rgba.png", "speckled.png"}) {
    const Colors colors = palette_from_picture(content_of(name), name);
    EXPECT_LE(steepest_step(colors), 12) << name;
    for (const Color& color : colors) EXPECT_GT(std::max({color.r, color.g, color.b}), 0.25) << name;
  }
}

TEST(PicturePalette, NamesWhatItCannotRead) {
  const auto refused = [](const std::string& content, const std::string& cause) {
    return refuses([&] { palette_from_picture(content, "photo"); }, "photo: " + cause);
  };
  EXPECT_TRUE(refused("", "it is not a JPEG, PNG, HEIC or AVIF"));
  EXPECT_TRUE(refused(std::string("II*\0....", 8), "it is a TIFF or a camera's raw file; export it as a JPEG"));
  EXPECT_TRUE(refused(content_of("orange.jpg").substr(0, 200), "the JPEG cannot be read"));
  EXPECT_TRUE(refused(content_of("huge.png"), "it has "));
}

}  // namespace
}  // namespace flambeau::test
