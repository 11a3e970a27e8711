// --variation.

#include "cli/program.hpp"

namespace flambeau::test {
namespace {

TEST_F(Cli, APictureCarriesItsCustomVariations) {
  folder.write("own.flame", flame_text("own", "post_nudge=\"1\" wobbly"));
  folder.write("wobbly.txt", "# Waves.\nparam k = 3\nreturn x + 0.2 * sin(k * y), y\n");
  folder.write("nudge.txt", "return x, y + 0.1\n");
  EXPECT_TRUE(fails("flambeau render own.flame -o a.png", 1, "unknown variation"));
  output_of("flambeau render --variation wobbly.txt --variation nudge.txt own.flame -o a.png");
  EXPECT_TRUE(contains(output_of("flambeau variations --variation wobbly.txt"), " Waves. [k=3]\n"));
  EXPECT_TRUE(fails("flambeau convert one.flame --variation nudge.txt -o nudge.txt", 1, "it is the variation file"));
  output_of("rm wobbly.txt nudge.txt && flambeau render a.png -o b.png");
  EXPECT_EQ(folder.read("a.png"), folder.read("b.png"));
}

TEST_F(Cli, AWrongFormulaIsReportedWithItsPlace) {
  folder.write("bad.txt", "a = 1\nreturn a, b\n");
  folder.write("my-own.txt", "return x, y\n");
  EXPECT_TRUE(fails("flambeau render one.flame --variation bad.txt", 1, "bad.txt:2:11: unknown name \"b\""));
  EXPECT_TRUE(fails("flambeau info one.flame --variation my-own.txt", 1, "my-own.txt: a variation cannot be called"));
}

}  // namespace
}  // namespace flambeau::test
