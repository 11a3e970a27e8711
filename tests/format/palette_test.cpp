#include <array>
#include <cmath>

#include "format/samples.hpp"
#include "support/scratch.hpp"
#include "support/system.hpp"

namespace flambeau::test {
namespace {

using Colors = std::vector<Color>;

Colors colors_of(const std::string& children, const std::string& attributes = "") {
  return flame_of(flame_xml(attributes, "", children)).layers[0].palette.colors;
}

Color bytes(int red, int green, int blue) { return {red / 255.0, green / 255.0, blue / 255.0}; }

std::string listed_palette(const std::string& attributes, const std::string& hex) {
  std::string data;
  for (int i = 0; i < 256; ++i) data += "00" + hex + (i % 8 == 7 ? "\n" : "");
  return "<palette " + attributes + " data=\"" + data + "\"/>\n";
}

const std::string palette_list = "<palettes>\n" + listed_palette(R"(number="3" name="red")", "ff0000") +
                                 listed_palette(R"(number="7" name="Deep Blue")", "0000ff") + "</palettes>";

TEST(Palette, EveryHexSpelling) {
  const Colors expected{bytes(0x0B, 0x04, 0x1C), bytes(0xA0, 0, 0xFF)};
  for (const std::string spelling :
       {R"(<palette count="2" format="RGB">0B041CA000FF</palette>)", "<palette>0b 04 1c\n a0 00 ff</palette>",
        "<palette count=\"2\">\n       b 41ca0 0ff\n</palette>", "<palette count=\"2\">0B041\nCA000FF</palette>",
        R"(<palette count="2" format="RGBA">0B041CFFA000FFFF</palette>)",
        R"(<colors count="2" data="000B041C 00A000FF"/>)"}) {
    EXPECT_EQ(colors_of(spelling), expected) << spelling;
  }
}

TEST(Palette, MissingColorElementsAreFilledInARing) {
  const Colors colors = colors_of(R"(<color index="64" rgb="255 0 127.5"/><color index="192" rgba="0 255 0 127.5"/>)");
  ASSERT_EQ(colors.size(), 256);
  EXPECT_EQ(colors[64], (Color{1, 0, 0.5}));
  EXPECT_EQ(colors[192], (Color{0, 0.5, 0, 0.5}));
  EXPECT_EQ(colors[128], (Color{0.5, 0.25, 0.25, 0.75}));
  EXPECT_EQ(colors[0], colors[128]);
  EXPECT_EQ(colors_of(R"(<color index="0" rgb="0 0 0"/><color index="511" rgb="0 0 0"/>)").size(), 512);
}

TEST(Palette, WithNoneTheFlameIsWhiteAndSaysSo) {
  EXPECT_EQ(colors_of(""), Colors(256, {1, 1, 1}));
  EXPECT_TRUE(contains(entry_of(flame_xml("", "", "")).unsupported.at(0), "palette"));
}

TEST(Palette, NumberedOnesComeFromTheInstalledList) {
  const Scratch folder;
  set_variable("flam3_palettes", (folder / "list.xml").string());
  EXPECT_TRUE(refuses([] { colors_of("", R"(palette="7")"); }, "install the package flam3-palette"));
  EXPECT_EQ(colors_of(two_colors, R"(palette="7")").size(), 2);
  EXPECT_EQ(flame_of(flame_xml(R"(palette="7")", "", ""), {.palette = {{0, 1, 0}}}).layers[0].palette.colors,
            (Colors{{0, 1, 0}}));
  folder.write("list.xml", palette_list);
  EXPECT_EQ(colors_of("", R"(palette="7")"), Colors(256, {0, 0, 1}));
  EXPECT_EQ(colors_of("", R"(palette="3" hue="0.5")")[9], (Color{0, 1, 1}));
  const Color mixed = colors_of(R"(<palette index0="3" index1="7" blend="0.5"/>)")[0];
  EXPECT_NEAR(mixed.r + mixed.b, 2, 1e-12);
  EXPECT_EQ(mixed.g, 0);
  EXPECT_TRUE(refuses([] { colors_of("", R"(palette="4")"); }, "there is no palette 4 in"));
  unset_variable("flam3_palettes");
}

class PaletteFile : public testing::Test {
 protected:
  Colors read(const std::string& content, const std::string& name = "") {
    folder_.write("file", content);
    return load_palette(folder_ / "file", name);
  }

 private:
  Scratch folder_;
};

TEST_F(PaletteFile, Gradients) {
  const std::string text =
      "comment { none }\r\nFirst {\r\ngradient:\r\n title=\"a color=1 b\" smooth=no index=0 color=255\r\n}\r\n"
      "Late Dusk {\ngradient: index=100\ncolor=65280 index=-100 color=16711680\nopacity: index=200 color=7\n}\n";
  EXPECT_EQ(read(text), Colors(400, {1, 0, 0}));
  const Colors dusk = read(text, "late dusk");
  EXPECT_EQ(dusk[100], (Color{0, 1, 0}));
  EXPECT_EQ(dusk[300], (Color{0, 0, 1}));
  EXPECT_EQ(dusk[200], (Color{0, 0.5, 0.5}));
  EXPECT_EQ(read(text, "1"), dusk);
  EXPECT_TRUE(refuses([&] { read(text, "Dawn"); }, R"(they are "First", "Late Dusk")"));
  EXPECT_TRUE(refuses([&] { read("a {\nindex=0\ncolor=red }"); }, "file:3: \"color=red\""));
  EXPECT_TRUE(refuses([&] { read("a { index=0 color=1"); }, "no closing }"));
}

TEST_F(PaletteFile, Maps) {
  EXPECT_EQ(read("; remark\n255 0 0 red {hot}\r\n\n  0\t51 255;blue"), (Colors{{1, 0, 0}, {0, 0.2, 1}}));
  EXPECT_TRUE(refuses([&] { read("1 2 3\n1 2 300\n"); }, "file:2: \"1 2 300\" is not red, green and blue"));
  EXPECT_TRUE(refuses([&] { read("1 2 3", "x"); }, "holds one palette"));
  EXPECT_TRUE(refuses([&] { read(""); }, "file: there is no palette"));
}

TEST_F(PaletteFile, CommentsAreNotColors) {
  const std::string text =
      "; sunset {\n; index=0 color=255 <palette>\n; }\ncomment { a; b }\nsea;side { ; }\n title=\"a; {b}\" index=0"
      " color=16711680;index=9 color=1\n ; index=200 color=255\n # index=300 color=255\n}; dusk { index=0 color=1 }\n";
  const std::vector<NamedPalette> gradients = parse_palettes(text, "file");
  ASSERT_EQ(gradients.size(), 1);
  EXPECT_EQ(gradients[0].name, "sea;side");
  EXPECT_EQ(gradients[0].colors, Colors(400, {0, 0, 1}));
  EXPECT_EQ(read("; a { index=0 color=9 }\n# from <palette>\n// 1 2 3\n255 0 0#red\n0 0 255//blue"),
            (Colors{{1, 0, 0}, {0, 0, 1}}));
  EXPECT_EQ(read("<!-- <palette a=''>00FF00</palette> --><palette a=''>FF0000<!-- 00FF00 --></palette>"),
            (Colors{{1, 0, 0}}));
}

TEST_F(PaletteFile, GimpGradientsBlendInSixWays) {
  // Entries 51 and 153 are at 0.2 and 0.6, and the middle is at 0.4.
  const std::array<std::pair<double, double>, 6> levels{
      {{0.25, 0.66667}, {0.29597, 0.67948}, {0.14645, 0.75}, {0.66144, 0.94281}, {0.03175, 0.25464}, {0, 1}}};
  for (std::size_t blend = 0; blend < levels.size(); ++blend) {
    const Colors colors = read("GIMP Gradient\n1\n0 0.4 1 0 0 0 1 1 1 1 0.5 " + std::to_string(blend) + " 0");
    EXPECT_NEAR(colors.at(51).g, levels[blend].first, 1e-5) << blend;
    EXPECT_NEAR(colors.at(153).g, levels[blend].second, 1e-5) << blend;
    EXPECT_EQ(colors.back(), (Color{1, 1, 1}));
  }
}

TEST_F(PaletteFile, GimpGradientsGoRoundTheHuesEitherWay) {
  const auto halfway = [&](const std::string& to, const std::string& path) {
    const Color color = read("GIMP Gradient\n1\n0 0.2 1 1 0 0 1 " + to + " 1 0 " + path).at(51);
    return std::array{std::lround(100 * color.r), std::lround(100 * color.g), std::lround(100 * color.b)};
  };
  using Percent = std::array<long, 3>;
  EXPECT_EQ(halfway("0 1 0", "0"), (Percent{50, 50, 0}));
  EXPECT_EQ(halfway("0 1 0", "1"), (Percent{100, 100, 0}));
  EXPECT_EQ(halfway("0 1 0", "2"), (Percent{0, 0, 100}));
  EXPECT_EQ(halfway("1 0 0", "1"), (Percent{0, 100, 100}));
  EXPECT_EQ(halfway("0 1 0", "0 1 3"), (Percent{50, 50, 50}));
}

TEST_F(PaletteFile, GimpGradientsHaveANameAndSegments) {
  const std::string start = "GIMP Gradient\r\nName: Flag #2\r\n2\r\n0 0.25 0.5 1 0 0 1 1 0 0 1 0 0 0 0\r\n";
  Colors flag(128, {1, 0, 0});
  flag.resize(256, {0, 0, 1});
  EXPECT_EQ(read(start + "# blue\n0,5 0,75 1 0 0 1 1 0 0 1 1 0 0\n", "flag #2"), flag);
  EXPECT_TRUE(refuses([&] { read(start); }, "file:4: the gradient ends after 1 of its segments"));
  EXPECT_TRUE(refuses([&] { read(start + "0.5 0.75 1 0 0 1 1 0 0 1 1 6 0"); }, "file:5: a segment's blend is 6"));
}

TEST_F(PaletteFile, Flam3Xml) {
  EXPECT_EQ(read(palette_list), Colors(256, {1, 0, 0}));
  EXPECT_EQ(read(palette_list, "deep blue"), Colors(256, {0, 0, 1}));
  EXPECT_EQ(read(palette_list, "7"), Colors(256, {0, 0, 1}));
  EXPECT_TRUE(refuses([&] { read(palette_list, "1"); }, "none of its 2 palettes"));
}

}  // namespace
}  // namespace flambeau::test
