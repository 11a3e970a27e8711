// Flames in the metadata of pictures.

#include <zlib.h>

#include "flambeau/image.hpp"
#include "format/embedded.hpp"
#include "format/samples.hpp"
#include "support/scratch.hpp"

namespace flambeau::test {
namespace {

using namespace std::string_literals;

const std::string embedded = flame_xml("name=\"caf\xC3\xA9\" " + fractorium, R"(swirl="1")");

std::string big_endian(std::size_t value, int count) {
  std::string bytes;
  while (count-- > 0) bytes += static_cast<char>(value >> (8 * count));
  return bytes;
}

std::string chunk(const std::string& type, const std::string& data) {
  return big_endian(data.size(), 4) + type + data + "crc ";
}

std::string png(const std::string& chunks) {
  return "\x89PNG\r\n\x1a\n" + chunk("IHDR", std::string(13, '\1')) + chunk("IDAT", "<flame>") + chunks +
         chunk("IEND", "");
}

std::string jpeg(const Strings& comments) {
  std::string bytes = "\xFF\xD8\xFF\xE0\0\4ab"s;
  for (const std::string& comment : comments)
    bytes.append("\xFF\xFE").append(big_endian(comment.size() + 2, 2)).append(comment);
  return bytes + "\xFF\xDA";
}

std::string packed(const std::string& text) {
  uLongf size = compressBound(text.size());
  std::string bytes(size, '\0');
  compress2(reinterpret_cast<Bytef*>(bytes.data()), &size, reinterpret_cast<const Bytef*>(text.data()), text.size(), 1);
  return bytes.substr(0, size);
}

TEST(Picture, EveryKindOfTextChunkAndCommentIsRead) {
  for (const std::string& picture :
       {png(chunk("tEXt", "flam3_version\0003"s) + chunk("zTXt", "flam3_genome\0\0"s + packed(embedded))),
        png(chunk("tEXt", "ember_genome\0"s + embedded)), png(chunk("iTXt", "key\0\0\0en\0key\0"s + embedded)),
        jpeg({"flam3_version: 3", "flam3_genome: " + embedded}), jpeg({"genome: " + embedded}),
        jpeg({"flam3_genome (2/2): " + embedded.substr(20), "flam3_genome (1/2): " + embedded.substr(0, 20)})}) {
    EXPECT_EQ(flame_of(picture), flame_of(embedded));
  }
}

std::string saved(const std::string& flame, const std::string& type) {
  const Scratch folder;
  const PixelFormat format{type == "exr" ? Depth::linear : Depth::eight};
  save({1, 1, std::vector<std::uint8_t>(format.bytes()), {{"flam3_genome", flame}, {"Author", "me"}}, format},
       folder / "a", {.type = type});
  return folder.read("a");
}

TEST(Picture, OurOwnIsReadAtAnyLength) {
  // Around the most that one JPEG comment holds, two pieces exactly, and more than nine.
  for (const std::size_t size :
       {embedded.size(), std::size_t{65519}, std::size_t{65520}, std::size_t{130000}, std::size_t{700000}}) {
    const std::string flame = std::string(size - embedded.size(), ' ') + embedded;
    for (const char* type : {"png", "jpg", "exr"}) {
      const std::string picture = saved(flame, type);
      EXPECT_TRUE(format::embedded_flame(picture).value_or("").ends_with(flame)) << type << size;
      EXPECT_EQ(flame_of(picture), flame_of(embedded)) << type << size;
    }
  }
}

TEST(Picture, OneLargerThanAnyFlameFileIsRead) {
  const Scratch folder;
  folder.write("poster.exr", saved(embedded, "exr"));
  folder.lengthen("poster.exr", std::int64_t{3} << 30U);
  EXPECT_EQ(load(folder / "poster.exr").at(0).flame, flame_of(embedded));
}

TEST(Picture, AJpegWithAPieceMissingIsRefused) {
  const auto reading = [](const Strings& comments) { return [comments] { parse(jpeg(comments), "p"); }; };
  EXPECT_TRUE(refuses(reading({"flam3_genome (1/2): " + embedded}), "piece 2 of this JPEG's flame is missing"));
  EXPECT_TRUE(refuses(reading({"flam3_genome (1/3): " + embedded, "flam3_genome (3/3): "}), "piece 2 of"));
  for (const char* first : {"flam3_genome (2/2): ", "flam3_genome (1/0): ", "flam3_genome (1/: "}) {
    EXPECT_TRUE(refuses(reading({first}), "piece 1 of"));
  }
}

TEST(Picture, ADamagedExrHeaderGivesTheFlameOrAnError) {
  const std::string flame = "<flame/>", whole = saved(flame, "exr");
  const std::size_t end = whole.find(flame) + flame.size();
  for (std::size_t at = 4; at < end; ++at) {
    EXPECT_TRUE(refuses([&] { format::embedded_flame(whole.substr(0, at)); }, "cut short")) << at;
    for (const char byte : {'\0', '\xFF'}) {
      std::string damaged = whole;
      damaged[at] = byte;
      try {
        EXPECT_TRUE(contains(format::embedded_flame(damaged).value_or(""), "<flame"));
      } catch (const Error& error) {
        EXPECT_TRUE(contains(error.what(), "no flame"));
      }
    }
  }
}

TEST(Picture, OneWithoutAFlameSaysWhy) {
  const auto reading = [](const std::string& bytes) { return [bytes] { parse(bytes, "p"); }; };
  EXPECT_TRUE(refuses(reading(png("")), "p: this PNG has no flame"));
  EXPECT_TRUE(refuses(reading(saved("holiday", "exr")), "p: this OpenEXR picture has no flame"));
  EXPECT_TRUE(refuses(reading(jpeg({"holiday"})), "p: this JPEG has no flame"));
  EXPECT_TRUE(refuses(reading(png(chunk("tEXt", "k\0"s + embedded)).substr(0, 100)), "cut short"));
  EXPECT_TRUE(refuses(reading(png(chunk("zTXt", "k\0\0"s + packed(embedded).substr(0, 20)))), "damaged"));
  EXPECT_TRUE(refuses(reading(png(chunk("zTXt", "k\0\0"s + packed(std::string(65 << 20, ' '))))), "more than 64 MiB"));
}

}  // namespace
}  // namespace flambeau::test
