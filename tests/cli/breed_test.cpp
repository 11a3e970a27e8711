#include <array>

#include "cli/program.hpp"

namespace flambeau::test {
namespace {

std::string quick(const std::string& arguments) { return "flambeau breed " + arguments + " --tries 1 --count 2"; }

TEST_F(Cli, BreedWritesFlamesAndANumberedSheet) {
  const std::string random = quick("random --size 64x48 --thumbnail 40x30 --thumbnail-quality 5");
  output_of(random + " --seed 4 -o a.flame --threads 2 && " + random +
            " --seed 4 -o b.flame --threads 1 --sheet b.png");
  EXPECT_EQ(folder.read("a.flame"), folder.read("b.flame"));
  EXPECT_TRUE(contains(folder.read("a.flame"), "-4-1\""));
  EXPECT_TRUE(contains(folder.read("a.flame"), "size=\"64 48\""));
  const Image sheet = picture("a-sheet.png");
  EXPECT_EQ(sheet, picture("b.png"));
  ASSERT_EQ(std::pair(sheet.width, sheet.height), std::pair(98, 62));
  // The top left corner of a 0 is open and its side is not; a 1 has no side.
  const auto inked = [&](int x, int y) { return sheet.pixels[(y * sheet.width + x) * sheet.format.bytes()] > 128; };
  EXPECT_EQ((std::array{inked(6, 39), inked(6, 45), inked(52, 45), inked(56, 45)}),
            (std::array{false, true, false, true}));
}

TEST_F(Cli, BreedMutatesAndCrossesTheChosenParents) {
  folder.write("two.flame", flame_text("a") + flame_text("b", "swirl") + flame_text("c", "heart"));
  output_of(quick("mutate two.flame --index 1 --method add_xform --variations disc --no-sheet -o m.flame"));
  const std::string mutated = folder.read("m.flame");
  for (const char* part : {"name=\"add_xform-0-1\"", "swirl=", "disc="}) EXPECT_TRUE(contains(mutated, part));
  output_of(quick("cross one.flame two.flame --mate 2 --method union --builtin-palette dusk --no-sheet -o c.flame"));
  EXPECT_TRUE(contains(folder.read("c.flame"), "heart="));
  EXPECT_FALSE(contains(folder.read("c.flame"), "swirl="));
  EXPECT_EQ(folder.listing(), "c.flame m.flame one.flame pack.flame two.flame");
}

TEST_F(Cli, BreedNeverWritesOverAParent) {
  output_of("flambeau render one.flame -o x-sheet.png");
  EXPECT_TRUE(fails(quick("mutate one.flame -o one.flame"), 1, "it is the input file"));
  EXPECT_TRUE(fails(quick("cross one.flame pack.flame -o ./pack.flame"), 1, "it is the input file"));
  EXPECT_TRUE(fails(quick("mutate x-sheet.png -o x.flame"), 1, "it is the input file"));
  EXPECT_TRUE(fails(quick("random -o x --sheet x"), 1, "both the flames and the sheet"));
  EXPECT_TRUE(fails(quick("random -o x-sheet.png"), 1, "would hold flames"));
}

TEST_F(Cli, BreedRefusesBadInputBeforeWriting) {
  const auto refused = [&](const std::string& arguments, int status, const std::string& cause) {
    return fails(quick(arguments + " -o x.flame"), status, cause);
  };
  EXPECT_TRUE(refused("clone", 2, "random, mutate, cross"));
  EXPECT_TRUE(refused("random one.flame", 2, "one file too many"));
  EXPECT_TRUE(refused("random --builtin-palette dawn", 2, "they are amethyst"));
  EXPECT_TRUE(refused("random --variations swril", 1, "the nearest is \"swirl\""));
  EXPECT_TRUE(refused("random --sheet x.gif", 1, "x.gif"));
  EXPECT_TRUE(refused("random --symmetry -5 --max-xforms 3", 1, "kind -5 does not fit"));
  EXPECT_TRUE(refused("mutate", 1, "need a FILE"));
  EXPECT_TRUE(refused("mutate pack.flame --index 3", 1, "out of range"));
  EXPECT_TRUE(refused("cross pack.flame --mate 3", 1, "--mate 3 is out of range"));
  EXPECT_TRUE(refused("mutate one.flame --method union", 1, "unknown method"));
  EXPECT_TRUE(refused("random --method union", 1, "unknown family"));
  EXPECT_TRUE(refused("random --keep palette", 1, "--keep is for mutate"));
  EXPECT_TRUE(refused("mutate one.flame --keep palette,xforms.40", 1, "no xforms.40 to keep"));
  EXPECT_TRUE(refused("cross one.flame", 1, "a cross takes two"));
}

}  // namespace
}  // namespace flambeau::test
