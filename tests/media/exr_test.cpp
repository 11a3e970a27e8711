// Read back with OpenEXR's C++ library; the writer is on the C one.

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfInputFile.h>
#include <ImfStandardAttributes.h>

#include <cmath>
#include <cstring>
#include <limits>

#include <gtest/gtest.h>

#include "media/pictures.hpp"
#include "support/messages.hpp"

namespace flambeau::test {
namespace {

struct ExrFile {
  Imf::Header header;
  Image image;
};

ExrFile through_exr(const Image& original, const SaveOptions& options = {}) {
  const Scratch folder;
  save(original, folder / "a.exr", options);
  Imf::InputFile file((folder / "a.exr").c_str());
  EXPECT_TRUE(file.isComplete());
  const Imath::V2i last = file.header().dataWindow().max;
  Image image{last.x + 1, last.y + 1, {}, {}, {Depth::linear, file.header().channels().findChannel("A") != nullptr}};
  const std::size_t pixel = image.format.bytes();
  image.pixels.resize(pixel * image.width * image.height);
  Imf::FrameBuffer buffer;
  for (std::size_t i = 0; i < image.format.channels(); ++i) {
    const std::string name(1, "RGBA"[i]);
    EXPECT_EQ(file.header().channels()[name].type, options.half ? Imf::HALF : Imf::FLOAT);
    buffer.insert(name, {Imf::FLOAT, reinterpret_cast<char*>(&image.pixels[4 * i]), pixel, pixel * image.width});
  }
  file.setFrameBuffer(buffer);
  file.readPixels(0, last.y);
  return {file.header(), image};
}

std::string text_of(const Imf::Header& header, const std::string& key) {
  return header.typedAttribute<Imf::StringAttribute>(key).value();
}

Image of_floats(int width, int height, const std::vector<float>& values, PixelFormat format) {
  Image image{width, height, std::vector<std::uint8_t>(4 * values.size()), {}, format};
  std::memcpy(image.pixels.data(), values.data(), image.pixels.size());
  return image;
}

TEST(Exr, FloatsKeepEveryBit) {
  for (const PixelFormat format : {rgb_linear, rgba_linear}) {
    for (const auto& [width, height] : {std::pair{1, 1}, {171, 1}, {1, 300}, {33, 16}, {100, 70}}) {
      const Image image = noise(width, height, format);
      EXPECT_TRUE(through_exr(image, {.half = false}).image == image) << width << 'x' << height;
    }
  }
}

TEST(Exr, ABlockThatCompressesToItsOwnSizeIsKept) {
  // Each byte more of noise costs about one in the file, so some step lands on it.
  const Image grain = noise(8, 1, rgba_linear);
  Image image = of_floats(8, 1, std::vector<float>(32), rgba_linear);
  for (std::size_t i = 0; i < grain.pixels.size(); ++i) {
    image.pixels[i] = grain.pixels[i];
    ASSERT_TRUE(through_exr(image, {.half = false}).image == image) << i;
  }
}

TEST(Exr, HalvesAreRoundedAndFinite) {
  constexpr float infinity = std::numeric_limits<float>::infinity();
  const Image image = of_floats(2, 1, {0.5, 2049.5, 1e9, infinity, -infinity, std::nanf(""), 0x1p-24, 1}, rgba_linear);
  EXPECT_TRUE(through_exr(image).image ==
              of_floats(2, 1, {0.5, 2050, 65504, 65504, -65504, 0, 0x1p-24, 1}, rgba_linear));
}

TEST(Exr, HalvesKeepTheirPlacesAndCompress) {
  std::vector<float> values(3 * 90 * 50);
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = static_cast<float>(i % 2039) / 64;
  const Image image = of_floats(90, 50, values, rgb_linear);
  EXPECT_TRUE(through_exr(image).image == image);
  EXPECT_LT(encoded(image, {.type = "exr"}).size(), values.size());
}

TEST(Exr, RecordsPrimariesDensityAndText) {
  Image image = noise(2, 2, rgb_linear);
  EXPECT_FALSE(Imf::hasXDensity(through_exr(image).header));
  image.text = long_texts();
  const Imf::Header header = through_exr(image, {.dpi = 300}).header;
  EXPECT_EQ(Imf::xDensity(header), 300);
  EXPECT_TRUE(Imf::chromaticities(header) == Imf::Chromaticities());  // The default is Rec. 709.
  EXPECT_EQ(text_of(header, "Empty"), "");
  EXPECT_EQ(text_of(header, std::string(79, 'k')), "caf\xC3\xA9");
  std::string flame;
  for (int i = 1; i <= 545; ++i) flame += text_of(header, "flam3_genome (" + std::to_string(i) + "/545)");
  EXPECT_TRUE(flame == image.text["flam3_genome"]);
}

TEST(Exr, CutsTextToWhatFfmpegReadsBetweenCharacters) {
  Image image = noise(1, 1, rgb_linear);
  image.text = {{"fits", std::string(255, 'x')}, {"cut", std::string(254, 'x') + "\xC3\xA9"}};
  const Imf::Header header = through_exr(image).header;
  EXPECT_EQ(text_of(header, "fits"), std::string(255, 'x'));
  EXPECT_EQ(text_of(header, "cut (1/2)"), std::string(254, 'x'));
  EXPECT_EQ(text_of(header, "cut (2/2)"), "\xC3\xA9");
}

TEST(Exr, RefusesTheFormatsOwnKeys) {
  Image image = noise(2, 2, rgb_linear);
  for (const char* key : {"type", "channels", "xDensity"}) {
    image.text = {{key, "mine"}};
    EXPECT_TRUE(refuses([&] { through_exr(image); }, "OpenEXR has its own use for it"));
  }
}

}  // namespace
}  // namespace flambeau::test
