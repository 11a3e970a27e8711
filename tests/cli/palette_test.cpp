#include "cli/program.hpp"

namespace flambeau::test {
namespace {

TEST_F(Cli, APhotographColorsAFlameAsItsSavedPaletteDoes) {
  output_of("cp " FLAMBEAU_TEST_DATA "/images/speckled.png 'IMG 1.JPG'");
  const std::string direct = output_of("flambeau convert one.flame --palette 'IMG 1.JPG'");
  EXPECT_NE(direct, output_of("flambeau convert one.flame"));
  for (const std::string name : {"a.ugr", "a.map", "a.ggr"}) {
    output_of("flambeau palette 'IMG 1.JPG' -o " + name);
    EXPECT_EQ(output_of("flambeau convert one.flame --palette " + name), direct) << name;
  }
}

TEST_F(Cli, APaletteIsAdjusted) {
  folder.write("two.map", "200 0 0\n0 0 100\n");
  EXPECT_EQ(output_of("flambeau palette two.map --reverse"), "0 0 100\n200 0 0\n");
  EXPECT_EQ(output_of("flambeau palette two.map --hue +120 --brightness -0.5 --shift 0.25 | sed -n 65p"), "0 100 0\n");
}

TEST_F(Cli, ThePaletteCommandLosesNothing) {
  folder.write("pack.ugr", "a {\nindex=0 color=1\n}\nb {\nindex=0 color=2\n}\n");
  EXPECT_TRUE(fails("flambeau palette dusk -o pack.ugr", 1, "add --force"));
  EXPECT_TRUE(fails("flambeau palette pack.ugr:a -o pack.ugr --force", 1, "it is the palette file"));
  EXPECT_TRUE(fails("flambeau palette dusk --saturation 30", 2, "a number from -1 to 1"));
  EXPECT_TRUE(fails("flambeau palette dusk -o dusk.txt", 1, "must end in .ugr"));
}

}  // namespace
}  // namespace flambeau::test
