#include "cli/program.hpp"

namespace flambeau::test {
namespace {

constexpr int failure = 1, usage = 2;

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  return text.replace(text.find(from), from.size(), to);
}

TEST_F(Cli, RefusesAWrongCommandLine) {
  EXPECT_TRUE(fails("flambeau", usage, "render"));
  EXPECT_TRUE(fails("flambeau one.flame", usage, "\"one.flame\" is not a subcommand"));
  EXPECT_TRUE(fails("flambeau render", usage, "FILE"));
  EXPECT_TRUE(fails("flambeau render one.flame --fast", usage, "--fast"));
  EXPECT_TRUE(fails("flambeau render one.flame pack.flame", usage, "pack.flame"));
  EXPECT_TRUE(fails("flambeau render one.flame --size", usage, "--size"));
}

TEST_F(Cli, NamesTheOptionWhoseValueIsWrong) {
  const std::pair<std::string, std::vector<std::string>> cases[] = {
      {"--size", {"100", "0x10", "10x-1", "10x10x10", "99999999999x1"}},
      {"--quality", {"0", "-1", "nan", "inf", "high"}},
      {"--supersample", {"0", "1.5"}},
      {"--index", {"-1", "first"}},
      {"--seed", {"-1", "18446744073709551616"}},
      {"--threads", {"-1", "100000"}},
      {"--precision", {"half"}},
      {"--plot", {"fast"}},
      {"--output", {"''"}}};
  for (const auto& [option, values] : cases) {
    const std::string command = "flambeau render one.flame " + option + " ";
    for (const std::string& value : values) EXPECT_TRUE(fails(command + value, usage, option + ": expected"));
  }
}

TEST_F(Cli, NamesAFileThatCannotBeRead) {
  folder.write("empty.flame", "");
  folder.write("binary.flame", std::string("\x89PNG\r\n\x1a\n\0\0<\xff", 12));
  std::filesystem::create_directory(folder / "folder.flame");
  for (const std::string command : {"flambeau render ", "flambeau info "}) {
    EXPECT_TRUE(fails(command + "missing.flame", failure, "No such file"));
    for (const char* file : {"missing.flame", "empty.flame", "binary.flame", "folder.flame"}) {
      EXPECT_TRUE(fails(command + file, failure, file));
    }
    EXPECT_TRUE(fails(command + "- < empty.flame", failure, "<stdin>"));
  }
}

TEST_F(Cli, AnOptionReplacesAValueThatWouldBeRefused) {
  const std::pair<std::string, std::string> cases[] = {{R"(quality="0")", "--quality 5"},
                                                       {R"(zoom="26")", "--quality 1e-15"},
                                                       {R"(supersample="99")", "--supersample 1"},
                                                       {R"(size="200000 32")", "--size 48x32"}};
  for (const auto& [attribute, option] : cases) {
    folder.write("odd.flame", replaced(flame_text("odd"), ">", " " + attribute + ">"));
    EXPECT_TRUE(fails("flambeau render odd.flame", failure, "odd.flame:1:"));
    EXPECT_EQ(run("flambeau render odd.flame -o odd.png " + option).status, 0) << option;
  }
}

TEST_F(Cli, GivesFileLineAndCauseForABadFlame) {
  const std::string good = flame_text("bad");
  const struct {
    std::string text, place, cause;
  } cases[] = {{flame_text("bad", "sphericle"), "bad.flame:4:", "sphericle"},
               {replaced(good, "0.5 0 0 0.5 0.4 -0.4", "0.5 0 0"), "bad.flame:3:", "coefs"},
               {replaced(good, "weight=\"1\"", "weight=\"heavy\""), "bad.flame:2:", "heavy"},
               {replaced(good, "48 32", "0 32"), "bad.flame:1:", "width is 0"},
               {good.substr(0, good.find("0.5 0.4")), "bad.flame:", ""}};
  for (const auto& bad : cases) {
    folder.write("bad.flame", bad.text);
    EXPECT_TRUE(fails("flambeau render bad.flame", failure, bad.place));
    EXPECT_TRUE(fails("flambeau render bad.flame", failure, bad.cause));
  }
}

TEST_F(Cli, SaysWhatToInstallForANumberedPalette) {
  const std::string text = replaced(flame_text("old"), "size=", "palette=\"3\" size=");
  folder.write("old.flame", text.substr(0, text.find("<palette")) + "</flame>");
  EXPECT_TRUE(fails("export flam3_palettes=none.xml; flambeau render old.flame", failure, "flam3-palette"));
}

TEST_F(Cli, ABrokenFlameDoesNotStopTheOthers) {
  folder.write("pack.flame", flame_text("a") + flame_text("b", "sphericle") + flame_text("c"));
  const Outcome outcome = run("flambeau render pack.flame");
  EXPECT_EQ(outcome.status, failure);
  EXPECT_TRUE(contains(outcome.err, "pack.flame:9:"));
  EXPECT_TRUE(contains(outcome.err, "1 of 3 flames failed"));
  EXPECT_EQ(folder.listing(), "one.flame pack-000.png pack-002.png pack.flame");
  output_of("flambeau render pack.flame --index 2");
}

TEST_F(Cli, RefusesAnIndexPastTheEnd) {
  EXPECT_TRUE(fails("flambeau render pack.flame --index 3", failure, "pack.flame has 3 flames"));
}

TEST_F(Cli, RefusesADeviceThatIsMissing) {
  EXPECT_TRUE(fails("flambeau render one.flame --device cuda", failure, "cuda"));
  EXPECT_TRUE(fails("flambeau render one.flame --device opencl", failure, "opencl:0 is not available"));
  EXPECT_TRUE(fails("flambeau render one.flame --device abacus", failure, "abacus"));
}

TEST_F(Cli, RefusesAJobTooLargeToStart) {
  for (const std::string options : {"--size 2000000000x2000000000", "--supersample 2000000000", "--quality 1e300"}) {
    EXPECT_TRUE(fails("flambeau render one.flame " + options, failure, "one.flame:1: "));
  }
}

TEST_F(Cli, RefusesAPlaceThatCannotBeWrittenBeforeRendering) {
  const std::string endless = "flambeau render one.flame --quality 1e9 ";
  EXPECT_TRUE(fails(endless + "-o none/out.png", failure, "\"none\" does not exist"));
  EXPECT_TRUE(fails(endless + "-o out.doc", failure, "must end in"));
  EXPECT_TRUE(fails(endless + "--stats none/stats.json", failure, "\"none\" does not exist"));
  EXPECT_TRUE(fails(endless + "-o out.png --stats ./out.png", failure, "both a picture and the --stats file"));
}

TEST_F(Cli, NeverOverwritesItsInput) {
  std::filesystem::create_symlink("one.flame", folder / "link.png");
  EXPECT_TRUE(fails("flambeau render one.flame -o link.png", failure, "it is the input file"));
  EXPECT_TRUE(fails("flambeau render - --stats one.flame < one.flame", failure, "it is the input file"));
  EXPECT_EQ(folder.read("one.flame"), flame_text("one"));
}

TEST_F(Cli, AFailureLeavesTheOldPictureWhole) {
  output_of("flambeau render one.flame -o out.png");
  const std::string old = folder.read("out.png");
  folder.write("bad.flame", flame_text("bad", "sphericle"));
  EXPECT_TRUE(fails("flambeau render bad.flame -o out.png", failure, "sphericle"));
  EXPECT_TRUE(fails("ulimit -f 1; flambeau render one.flame --size 200x200 -o out.png", failure, "File too large"));
  EXPECT_EQ(folder.read("out.png"), old);
}

TEST_F(Cli, ReportsOutputThatWasLost) {
  EXPECT_TRUE(fails("flambeau info one.flame >&-", failure, "cannot write to standard output"));
}

}  // namespace
}  // namespace flambeau::test
