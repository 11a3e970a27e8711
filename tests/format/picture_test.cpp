// Flames in the metadata of pictures.

#include <zlib.h>

#include "flambeau/image.hpp"
#include "format/samples.hpp"
#include "support/scratch.hpp"

namespace flambeau::test {
namespace {

using namespace std::string_literals;

const std::string xml = flame_xml("name=\"caf\xC3\xA9\" " + fractorium, R"(swirl="1")");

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
       {png(chunk("tEXt", "flam3_version\0003"s) + chunk("zTXt", "flam3_genome\0\0"s + packed(xml))),
        png(chunk("tEXt", "ember_genome\0"s + xml)), png(chunk("iTXt", "key\0\0\0en\0key\0"s + xml)),
        jpeg({"flam3_version: 3", "flam3_genome: " + xml}), jpeg({"genome: " + xml})}) {
    EXPECT_EQ(flame_of(picture), flame_of(xml));
  }
}

TEST(Picture, OurOwnIsRead) {
  const Scratch folder;
  save({1, 1, {1, 2, 3}, {{"flam3_genome", xml}}}, folder / "a.png");
  EXPECT_EQ(load(folder / "a.png").at(0).flame, flame_of(xml));
  EXPECT_TRUE(refuses([&] { save({1, 1, {1, 2, 3}, {{"", xml}}}, folder / "b.png"); }, "cannot be a key"));
}

TEST(Picture, OneWithoutAFlameSaysWhy) {
  const auto reading = [](const std::string& bytes) { return [bytes] { parse(bytes, "p"); }; };
  EXPECT_TRUE(refuses(reading(png("")), "p: this PNG has no flame"));
  EXPECT_TRUE(refuses(reading(jpeg({"holiday"})), "p: this JPEG has no flame"));
  EXPECT_TRUE(refuses(reading(png(chunk("tEXt", "k\0"s + xml)).substr(0, 100)), "cut short"));
  EXPECT_TRUE(refuses(reading(png(chunk("zTXt", "k\0\0"s + packed(xml).substr(0, 20)))), "damaged"));
  EXPECT_TRUE(refuses(reading(png(chunk("zTXt", "k\0\0"s + packed(std::string(65 << 20, ' '))))), "more than 64 MiB"));
}

}  // namespace
}  // namespace flambeau::test
