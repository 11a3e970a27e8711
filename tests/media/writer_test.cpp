// What holds for every type of file.

#include <fcntl.h>
#include <unistd.h>

#include <cmath>
#include <cstring>

#include <gtest/gtest.h>

#include "media/pictures.hpp"
#include "support/decode_png.hpp"
#include "support/full_disk.hpp"
#include "support/messages.hpp"

namespace flambeau::test {
namespace {

Image rows_of(const Image& image, int first, int count) {
  const std::size_t row = image.width * image.format.bytes();
  const std::uint8_t* start = image.pixels.data() + first * row;
  return {image.width, count, {start, start + count * row}, {}, image.format};
}

struct Kind {
  const char* type;
  PixelFormat format;
};

class Writer : public testing::TestWithParam<Kind> {
 protected:
  void SetUp() override { folder.write(name, "old"); }
  void expect_untouched() const {
    EXPECT_EQ(folder.read(name), "old");
    EXPECT_EQ(folder.listing(), name);
  }

  const Scratch folder;
  const PixelFormat format = GetParam().format;
  const std::string name = std::string("a.") + GetParam().type;
  const std::filesystem::path path = folder / name;
};

INSTANTIATE_TEST_SUITE_P(Types, Writer,
                         testing::Values(Kind{"png", rgba_16}, Kind{"jpg", rgb_8}, Kind{"exr", rgb_linear}),
                         [](const auto& kind) { return kind.param.type; });

TEST_P(Writer, BytesDependOnNeitherStripsNorThreads) {
  // Two and a half times what is gathered for one thread.
  Image image = noise(static_cast<int>(12000 / format.bytes()), 437, format);
  for (std::size_t i = 0; i < image.pixels.size(); i += 1000) std::memset(&image.pixels[i], 7, 900);
  save(image, path, {.threads = 64});
  const std::string whole = folder.read(name);
  if (name == "a.png") {
    EXPECT_TRUE(decode_png(whole) == image);
  }
  for (const auto& [rows, threads] : {std::pair{1, 2}, {100, 1}, {400, 1}}) {
    std::filesystem::remove(path);
    ImageWriter writer(path, image.height, {.threads = threads});
    for (int y = 0; y < image.height; y += rows) {
      writer.write(rows_of(image, y, 0));
      writer.write(rows_of(image, y, std::min(rows, image.height - y)));
    }
    EXPECT_TRUE(folder.read(name) == whole) << rows;
  }
}

TEST_P(Writer, AStripThatDoesNotFitChangesNothing) {
  const Image image = noise(4, 5, format);
  ImageWriter writer(path, 5);
  const auto writing = [&](const Image& strip) { return [&] { writer.write(strip); }; };
  EXPECT_TRUE(refuses(writing({0, 1, {}, {}, format}), "pixels wide, not 0"));
  writer.write(rows_of(image, 0, 2));
  EXPECT_TRUE(refuses(writing(noise(3, 1, format)), "a strip is 3 pixels wide, but the first was 4"));
  EXPECT_TRUE(refuses(writing(noise(4, 1, rgba_8)), "pixel format is not the first one's"));
  EXPECT_TRUE(refuses(writing(noise(4, 4, format)), "a strip has 4 rows, but 3 of 5 are left"));
  EXPECT_TRUE(refuses(writing({4, -1, {}, {}, format}), "a strip has -1 rows"));
  EXPECT_TRUE(refuses(writing({4, 1, {1, 2, 3}, {}, format}), "bytes, not 3"));
  EXPECT_EQ(folder.read(name), "old");
  writer.write(rows_of(image, 2, 3));
  EXPECT_TRUE(refuses(writing(noise(4, 1, format)), "0 of 5 are left"));
  EXPECT_TRUE(folder.read(name) == encoded(image, {.type = GetParam().type}));
}

TEST_P(Writer, DroppedEarlyLeavesTheOldFile) {
  ImageWriter(path, 40).write(noise(9, 39, format));
  expect_untouched();
}

TEST_P(Writer, AFullDiskLeavesTheOldFile) {
  const Image image = noise(60, 40, format);
  const std::size_t size = encoded(image, {.type = GetParam().type}).size();
  for (const std::size_t room : {std::size_t{10}, size / 2, size - 1}) {
    ImageWriter writer(path, image.height);
    const auto crowded = [&] {
      const FullDisk disk(room);
      writer.write(image);
    };
    EXPECT_TRUE(refuses(crowded, name + "\": File too large"));
    EXPECT_TRUE(refuses([&] { writer.write(image); }, "an earlier strip failed"));
    expect_untouched();
  }
}

TEST_P(Writer, RefusesBadTextAndOptions) {
  const auto saving = [&](const std::string& key, const std::string& text) {
    Image image = noise(1, 1, format);
    image.text[key] = text;
    return [this, image] { save(image, path); };
  };
  for (const std::string& key : {std::string(), std::string(80, 'k'), std::string("a\n")}) {
    EXPECT_TRUE(refuses(saving(key, ""), "cannot be a key"));
  }
  EXPECT_TRUE(refuses(saving("k", std::string(1, '\0')), "has a zero byte"));
  for (const double dpi : {-1.0, 0.5, 1e6, std::nan("")}) {
    EXPECT_TRUE(refuses([&] { check_savable(path, format, {.dpi = dpi}); }, "dpi must be from 1 to 65535"));
  }
  EXPECT_TRUE(refuses([&] { check_savable(path, format, {.jpeg_quality = 101}); }, "from 1 to 100, not 101"));
  EXPECT_TRUE(refuses([&] { save({2, 0, {}, {}, format}, path); }, "pixels high, not 0"));
  expect_untouched();
}

TEST(Save, TakesTheTypeFromTheNameOrTheOptions) {
  const Scratch folder;
  const Image image = noise(2, 2);
  EXPECT_TRUE(refuses([&] { save(image, folder / "a.bmp"); }, ".bmp files are not written"));
  EXPECT_TRUE(refuses([&] { check_savable(folder / "a"); }, "no extension"));
  EXPECT_TRUE(refuses([&] { depths_of("a.png", {.type = "gif"}); }, "\"gif\" is not a type"));
  save(image, folder / "A.PNG");
  save(image, folder / "b.jpeg");
  EXPECT_EQ(folder.listing(), "A.PNG b.jpeg");
  EXPECT_TRUE(decode_png(folder.read("A.PNG")) == image);
  EXPECT_TRUE(folder.read("b.jpeg").starts_with("\xFF\xD8"));
  EXPECT_EQ(depths_of("/dev/null"), (std::vector{Depth::eight, Depth::sixteen}));
  EXPECT_EQ(depths_of("a.jpg"), std::vector{Depth::eight});
  EXPECT_EQ(depths_of("a.png", {.type = "exr"}), std::vector{Depth::linear});
}

TEST(Save, NamesWhatATypeCannotHold) {
  const Scratch folder;
  const auto refused = [&](const char* name, const Image& image, const char* cause) {
    EXPECT_TRUE(refuses([&] { check_savable(folder / name, image.format, {}, image.width, image.height); }, cause));
    EXPECT_TRUE(refuses([&] { save(image, folder / name); }, cause));
  };
  refused("a.jpg", noise(1, 1, rgba_8), "JPEG has no alpha channel");
  refused("a.jpg", noise(1, 1, rgb_16), "JPEG holds 8-bit pixels, not 16-bit ones");
  refused("a.jpg", noise(65501, 1), "JPEG pictures are 1 to 65500 pixels wide, not 65501");
  refused("a.jpg", noise(1, 65501), "JPEG pictures are 1 to 65500 pixels high, not 65501");
  refused("a.png", noise(1, 1, rgb_linear), "PNG holds 8-bit or 16-bit pixels, not linear ones");
  refused("a.exr", noise(1, 1), "OpenEXR holds linear pixels, not 8-bit ones");
  EXPECT_EQ(folder.listing(), "");
}

TEST(Save, StreamsAllButOpenExr) {
  const Scratch folder;
  const int descriptor = open((folder / "log").c_str(), O_WRONLY | O_CREAT, 0600);
  const std::string stream = "/dev/fd/" + std::to_string(descriptor);
  const Image image = noise(3, 2);
  save(image, stream);
  save(image, stream, {.type = "jpg"});
  EXPECT_TRUE(refuses([&] { check_savable(stream, rgb_linear, {.type = "exr"}); }, "OpenEXR needs an ordinary file"));
  close(descriptor);
  EXPECT_TRUE(folder.read("log") == encoded(image) + encoded(image, {.type = "jpg"}));
}

}  // namespace
}  // namespace flambeau::test
