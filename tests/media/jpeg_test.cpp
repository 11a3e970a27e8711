#include <cstdio>
#include <cstdlib>

// This one needs <cstdio> first.
#include <jpeglib.h>

#include <gtest/gtest.h>

#include "media/jpeg.hpp"
#include "media/pictures.hpp"
#include "support/messages.hpp"

namespace flambeau::test {
namespace {

struct JpegFile {
  Image image;
  std::vector<std::string> comments;
  std::string profile;
  int dpi = 0;
};

JpegFile read_jpeg(const std::string& bytes) {
  jpeg_decompress_struct jpeg{};
  jpeg_error_mgr errors{};
  jpeg.err = jpeg_std_error(&errors);
  jpeg_create_decompress(&jpeg);
  jpeg_mem_src(&jpeg, reinterpret_cast<const JOCTET*>(bytes.data()), bytes.size());
  for (const int marker : {JPEG_COM, JPEG_APP0 + 2}) jpeg_save_markers(&jpeg, marker, 0xFFFF);
  jpeg_read_header(&jpeg, TRUE);

  JpegFile file;
  for (auto* marker = jpeg.marker_list; marker != nullptr; marker = marker->next) {
    if (marker->marker == JPEG_COM) file.comments.emplace_back(marker->data, marker->data + marker->data_length);
  }
  JOCTET* profile = nullptr;
  unsigned size = 0;
  jpeg_read_icc_profile(&jpeg, &profile, &size);
  file.profile.assign(profile, profile + size);
  std::free(profile);
  if (jpeg.density_unit == 1 && jpeg.X_density == jpeg.Y_density) file.dpi = jpeg.X_density;

  jpeg_start_decompress(&jpeg);
  Image& image = file.image;
  image = {static_cast<int>(jpeg.output_width), static_cast<int>(jpeg.output_height)};
  image.pixels.resize(3 * image.width * image.height);
  for (int y = 0; y < image.height; ++y) {
    JSAMPLE* row = &image.pixels[3 * image.width * y];
    jpeg_read_scanlines(&jpeg, &row, 1);
  }
  jpeg_finish_decompress(&jpeg);
  jpeg_destroy_decompress(&jpeg);
  EXPECT_EQ(errors.num_warnings, 0);
  return file;
}

int worst_error(const Image& image, int quality) {
  const Image read = read_jpeg(encoded(image, {.type = "jpg", .jpeg_quality = quality})).image;
  if (read.width != image.width || read.height != image.height) return 256;
  int worst = 0;
  for (std::size_t i = 0; i < image.pixels.size(); ++i)
    worst = std::max(worst, std::abs(image.pixels[i] - read.pixels[i]));
  return worst;
}

TEST(Jpeg, KeepsTheColourOfSinglePixels) {
  // The third is more than the encoder's buffer holds.
  for (const auto& [width, height] : {std::pair{1, 1}, {37, 21}, {333, 300}, {65500, 1}}) {
    EXPECT_LE(worst_error(noise(width, height), 100), 5) << width;
  }
}

TEST(Jpeg, ALowerQualityLosesMore) {
  const Image image = noise(64, 64);
  EXPECT_LT(worst_error(image, 100), worst_error(image, 95));
  EXPECT_LT(worst_error(image, 95), worst_error(image, 50));
}

TEST(Jpeg, RecordsDensityAndText) {
  Image image = noise(2, 2);
  EXPECT_EQ(read_jpeg(encoded(image, {.type = "jpg"})).dpi, 0);
  image.text = long_texts();
  const JpegFile file = read_jpeg(encoded(image, {.type = "jpg", .dpi = 299.9}));
  EXPECT_EQ(file.dpi, 300);
  const std::string& flame = image.text["flam3_genome"];
  const std::vector<std::string> comments{
      "Empty: ", "flam3_genome (1/3): " + flame.substr(0, 65000), "flam3_genome (2/3): " + flame.substr(65000, 65000),
      "flam3_genome (3/3): " + flame.substr(130000), std::string(79, 'k') + ": caf\xC3\xA9"};
  EXPECT_TRUE(file.comments == comments);
}

TEST(Jpeg, CarriesAnSrgbProfile) {
  const std::string profile = read_jpeg(encoded(noise(1, 1), {.type = "jpg"})).profile;
  const auto number = [&](std::size_t at, std::size_t bytes = 4) {
    std::size_t value = 0;
    for (const char byte : profile.substr(at, bytes)) value = value << 8U | static_cast<unsigned char>(byte);
    return value;
  };
  const auto data_of = [&](const char* tag) { return number(profile.find(tag) + 4) + 8; };
  ASSERT_EQ(number(0), profile.size());
  EXPECT_EQ(profile.substr(36, 4), "acsp");
  EXPECT_EQ(number(8), 0x02100000U) << "the version";
  EXPECT_EQ(number(24, 2) + number(30, 6) + number(40), 2000U) << "neither the day nor the platform of the build";
  EXPECT_NEAR(number(data_of("rXYZ") + 4) / 65536.0, 0.2225, 1e-4);
  for (const int axis : {0, 4, 8}) {
    const auto part = [&](const char* tag) { return static_cast<double>(number(data_of(tag) + axis)); };
    EXPECT_NEAR(part("rXYZ") + part("gXYZ") + part("bXYZ"), part("wtpt"), 1);
  }
  for (const char* tag : {"rTRC", "gTRC", "bTRC"}) {
    ASSERT_EQ(number(data_of(tag)), 1024U);
    EXPECT_NEAR(number(data_of(tag) + 4 + 2 * 341, 2) / 65535.0, 0.0908, 1e-4);  // 85 of 255.
  }
}

TEST(Jpeg, TheLibrarysFailureIsAnError) {
  const Scratch folder;
  media::Sink file(folder / "a.jpg");
  EXPECT_TRUE(refuses([&] { media::start_jpeg(file, {70000, 1, {}, {}, {}, 1}); }, "a.jpg\": libjpeg: Maximum"));
}

}  // namespace
}  // namespace flambeau::test
