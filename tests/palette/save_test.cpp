#include "flambeau/replace.hpp"
#include "palette/samples.hpp"
#include "support/scratch.hpp"

namespace flambeau::test {
namespace {

TEST(SavedPalette, ReadsBackEqual) {
  for (const char* type : {"ugr", "map", "ggr"}) {
    for (int count = 256; count <= 400; count += count < 258 ? 1 : 71) {
      EXPECT_EQ(parse_palettes(encode_palette(ragged(count), type), "").at(0).colors, ragged(count).colors)
          << type << count;
    }
  }
}

TEST(SavedPalette, AShortOneKeepsItsGradient) {
  EXPECT_EQ(parse_palettes(encode_palette(ragged(4), "map"), "").at(0).colors, ragged(4).colors);
  for (const char* type : {"ugr", "ggr"}) {
    const Colors colors = parse_palettes(encode_palette(ragged(4), type), "").at(0).colors;
    ASSERT_EQ(colors.size(), 256);
    for (std::size_t i = 0; i < 4; ++i) EXPECT_EQ(colors[85 * i], ragged(4).colors[i]);
  }
}

TEST(SavedPalette, AnyNameLeavesTheFileReadable) {
  for (const char* name : {"", "comment", "a {b} \"c\"; index=3", "# x\ny", "> <palette>", "GIMP Gradient", "Été"}) {
    for (const char* type : {"ugr", "ggr"})
      EXPECT_EQ(parse_palettes(encode_palette(ragged(), type, name), "").at(0).colors, ragged().colors) << name;
  }
  EXPECT_EQ(parse_palettes(encode_palette(ragged(), "ugr", "Été 2"), "").at(0).name, "Été 2");
  EXPECT_EQ(parse_palettes(encode_palette(ragged(), "ggr", "Sea #2"), "").at(0).name, "Sea #2");
}

TEST(SavedPalette, ReplacesOnlyASinglePalette) {
  const Scratch folder;
  save_palette(ragged(300), folder / "one.UGR");
  save_palette(ragged(), folder / "one.UGR");
  EXPECT_EQ(load_palette(folder / "one.UGR", "one"), ragged().colors);
  for (const std::string other : {"a {\nindex=0 color=1\n}\nb {\nindex=0 color=2\n}\n", "Dear Ann,\n",
                                  "<flame><palette count=\"1\">FF0000</palette></flame>"}) {
    folder.write("other.ugr", other);
    EXPECT_THROW(save_palette(ragged(), folder / "other.ugr"), Occupied);
    EXPECT_EQ(folder.read("other.ugr"), other);
  }
  save_palette(ragged(), folder / "other.ugr", "", true);
  EXPECT_EQ(load_palette(folder / "other.ugr"), ragged().colors);
  EXPECT_TRUE(refuses([&] { save_palette(ragged(), folder / "one.png"); }, "must end in .ugr, .map or .ggr"));
}

}  // namespace
}  // namespace flambeau::test
