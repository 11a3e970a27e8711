// convert, and the options that say how a file is read.

#include <array>
#include <regex>

#include "cli/program.hpp"

namespace flambeau::test {
namespace {

TEST_F(Cli, APictureCarriesTheFlameThatWasRendered) {
  output_of("flambeau render one.flame --size 24x16 --early-clip -o a.png && flambeau render a.png -o b.png");
  EXPECT_EQ(picture("a.png").width, 24);
  EXPECT_EQ(folder.read("a.png"), folder.read("b.png"));
  EXPECT_TRUE(contains(output_of("flambeau convert a.png"), "name=\"one\""));
  EXPECT_TRUE(fails("flambeau render a.png", 1, "it is the input file"));
}

TEST_F(Cli, AConvertedFileDrawsTheSamePicture) {
  const Image before = render();
  output_of("flambeau convert one.flame -o copy.flame && mv copy.flame one.flame");
  EXPECT_EQ(render(), before);
  EXPECT_TRUE(fails("flambeau convert one.flame -o one.flame", 1, "it is the input file"));
  EXPECT_TRUE(fails("flambeau convert one.flame --to gimp -o x.flame", 2, "these can: flam3"));
}

TEST_F(Cli, ConvertEditsXformsInTurnAndThenSets) {
  folder.write("two.flame", R"(<flame version="Flambeau 1" size="8 8"><color index="0" rgb="9 9 9"/>
    <xform weight="1" swirl="1" coefs="1 0 0 1 0 0"/><xform weight="2" bubble="1" coefs="1 0 0 1 0 0"/></flame>)");
  const auto variations_after = [&](const std::string& options) {
    const std::string xml = output_of("flambeau convert two.flame " + options);
    const std::regex variation(R"re( (swirl|bubble|linear)="(\d)")re");
    std::string names;
    for (std::sregex_iterator each(xml.begin(), xml.end(), variation), end; each != end; ++each)
      names += each->str(1) + each->str(2) + " ";
    return names;
  };
  EXPECT_EQ(variations_after("--xform move:1:0 --xform duplicate:0"), "bubble1 swirl1 bubble1 ");
  EXPECT_EQ(variations_after("--set xforms.2.linear=3 --xform link-after:0"), "swirl1 bubble1 linear3 ");
  EXPECT_TRUE(contains(output_of("flambeau convert two.flame --xform link-after:0"), R"(chaos="1 1 0")"));
  EXPECT_EQ(output_of("flambeau convert two.flame --xform link-before:1 --xform delete:2"),
            output_of("flambeau convert two.flame"));
  EXPECT_TRUE(fails("flambeau convert two.flame --xform delete:2", 1, "xform"));
  EXPECT_TRUE(fails("flambeau convert two.flame --xform delete:0 --layer 1", 1, "layer"));
  EXPECT_TRUE(fails("flambeau convert two.flame --xform move:1", 2, "move:N:BEFORE"));
  EXPECT_TRUE(fails("flambeau convert two.flame --xform link:1", 2, "link-before"));
}

TEST_F(Cli, ConvertWarnsOfLossesAndReportsBrokenFlames) {
  folder.write("mixed.flame", flame_text("good", "zcone") + flame_text("bad", "swril"));
  const Outcome outcome = run("flambeau convert mixed.flame --to flam3 -o out.flam3");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_TRUE(contains(outcome.err, "mixed.flame:1: warning: flam3 cannot express the variation zcone"));
  EXPECT_TRUE(contains(outcome.err, "mixed.flame:9: unknown variation \"swril\""));
  EXPECT_TRUE(contains(folder.read("out.flam3"), "name=\"good\""));
  folder.write("bad.flame", flame_text("bad", "swril"));
  EXPECT_TRUE(fails("flambeau convert bad.flame -o none.flame", 1, "unknown variation"));
}

TEST_F(Cli, IgnoreUnknownRendersWithoutTheVariation) {
  folder.write("odd.flame", flame_text("one", "odd=\"1\" linear"));
  const Outcome outcome = run("flambeau render odd.flame --ignore-unknown");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_TRUE(contains(outcome.err, "warning: rendering without odd"));
  EXPECT_EQ(picture("odd.png"), render());
}

TEST_F(Cli, DialectOverridesTheWriter) {
  EXPECT_TRUE(contains(output_of("flambeau info one.flame --dialect jwildfire"), "(jwildfire, 48x32)"));
  EXPECT_NE(render("--dialect fractorium"), render());
  EXPECT_TRUE(fails("flambeau render one.flame --dialect gimp", 1, "the dialects are"));
}

TEST_F(Cli, PaletteReplacesTheColors) {
  folder.write("a:b.ugr", "red { index=0 color=255 }\nc:d { index=0 color=65280 }");
  const Image green = render("--palette a:b.ugr:c:d");
  std::array<int, 3> totals{};
  for (std::size_t i = 0; i < green.pixels.size(); ++i) totals[i % 3] += green.pixels[i];
  EXPECT_GT(totals[1], 0);
  EXPECT_EQ(totals[0] + totals[2], 0);
  EXPECT_TRUE(fails("flambeau render one.flame --palette a:b.ugr:blue", 1, "none of its 2 palettes"));
  EXPECT_TRUE(fails("flambeau render one.flame --palette none.ugr:red", 1, "\"none.ugr\": No such file"));
  EXPECT_TRUE(fails("flambeau convert one.flame --palette a:b.ugr -o a:b.ugr", 1, "it is the palette file"));
}

TEST_F(Cli, PaletteTakesABuiltInNameUnlessAFileHasIt) {
  const std::string breed = "flambeau breed random --count 1 --tries 1 --no-sheet -o /dev/stdout ";
  EXPECT_EQ(output_of(breed + "--palette dusk"), output_of(breed + "--builtin-palette dusk"));
  const Image built_in = render("--palette dusk");
  EXPECT_NE(built_in, render());
  EXPECT_NE(built_in, render("--palette lagoon"));
  EXPECT_TRUE(fails("flambeau render one.flame --palette dawn", 1, "they are amethyst"));
  folder.write("dusk", "red { index=0 color=255 }");
  EXPECT_NE(render("--palette dusk"), built_in);
}

TEST_F(Cli, AFlamesNameNeverBecomesAPath) {
  folder.write("names.flame", flame_text("../escaped") + flame_text("/tmp/escaped"));
  output_of("mkdir out && cd out && flambeau render ../names.flame");
  EXPECT_EQ(output_of("ls -A out"), "names-000.png\nnames-001.png\n");
  EXPECT_EQ(folder.listing(), "names.flame one.flame out pack.flame");
}

}  // namespace
}  // namespace flambeau::test
