// Which files a command may replace, and what its pictures give away.

#include "cli/program.hpp"
#include "support/decode_png.hpp"

namespace flambeau::test {
namespace {

class Replacing : public Cli {
 protected:
  /// Whether the command is refused for `cause` and leaves `file` as it was, and then replaces it with --force.
  testing::AssertionResult needs_force(const std::string& command, const std::string& file,
                                       const std::string& cause) const {
    const std::string before = folder.read(file);
    if (auto refused = fails("flambeau " + command, 1, cause); !refused) return refused << "\nfrom " << command;
    if (folder.read(file) != before) return testing::AssertionFailure() << command << " changed " << file;
    output_of("flambeau " + command + " --force");
    if (folder.read(file) == before) return testing::AssertionFailure() << command << " --force kept " << file;
    folder.write(file, before);
    return testing::AssertionSuccess();
  }

  void edit(const std::string& script) const { output_of("sed -i '" + script + "' one.flame"); }
  std::string text_of(const std::string& file) const {
    std::string all;
    for (const auto& [key, text] : read_png(folder.read(file)).text) all.append(key).append(": ").append(text + '\n');
    return all;
  }
};

TEST_F(Replacing, ANameThatWasNotTypedSparesOtherPictures) {
  output_of(R"(set -e; flambeau render pack.flame --index 1 -o other.png
    flambeau render one.flame --checkpoint c.ckpt -o /dev/null; flambeau flam3-render <one.flame)");
  const std::pair<std::string, std::string> commands[] = {
      {"render one.flame", "one.png"},
      {"render pack.flame -o p.png", "p-002.png"},
      {"develop c.ckpt", "c.png"},
      {"animate one.flame --loop --frames 2 --set temporal_samples=2 -o f.png", "f-00001.png"},
      {"breed random --count 1 --tries 1 --thumbnail 8x8 -o b.flame", "b-sheet.png"}};
  for (const auto& [command, file] : commands) {
    for (const char* stranger : {"other.png", "00000.png", "pack.flame"}) {
      folder.write(file, folder.read(stranger));
      EXPECT_TRUE(needs_force(command, file, "will not replace \"" + file));
    }
    folder.write(file, "");
    output_of(("flambeau " + command).append(" && flambeau " + command));
  }
}

TEST_F(Replacing, AFlameOfTheSameNameNeedNotBeTheSameWork) {
  output_of("flambeau render one.flame");
  edit("s/0.5 0 0 0.5/0.3 0.2 -0.2 0.3/");
  EXPECT_TRUE(needs_force("render one.flame --quality 30", "one.png", "another flame"));
}

TEST_F(Replacing, AnEditedFlameReplacesItsOwnPicturesUnderATypedName) {
  const std::string still = "flambeau render one.flame --no-flame -o one.png";
  const std::string loop = "flambeau animate one.flame --loop --set temporal_samples=2 -o f.png --frames ";
  output_of(still + " && " + loop + "3");
  for (const char* change : {"s/scale=\"16\"/scale=\"12\" gamma=\"2\"/", "4s/linear/swirl/", "s/FF4020/20FF40/"}) {
    const std::string picture_before = folder.read("one.png"), frame_before = folder.read("f-00001.png");
    edit(change);
    EXPECT_TRUE(needs_force("render one.flame", "one.png", "flame"));
    output_of((still + " && ").append(loop + "5"));
    EXPECT_NE(folder.read("one.png"), picture_before);
    EXPECT_NE(folder.read("f-00001.png"), frame_before);
  }
}

TEST_F(Replacing, NumberedPicturesGiveWayToAnyJobWithTheSameOutput) {
  const std::string loop = "animate one.flame --loop --frames 2 --set temporal_samples=2 -o ";
  output_of("flambeau " + loop + "f.png --depth 16 && flambeau render pack.flame -o p.png --depth 16");
  output_of("sed -i 's/0.5 0 0 0.5/0.3 0.2 -0.2 0.3/; s/name=\"/&new/' one.flame pack.flame");
  EXPECT_TRUE(needs_force(loop + "f-%05d.png --end 0", "f-00000.png", "another flame"));
  output_of("flambeau " + loop +
            "./f.png --size 24x16 --quality 1 && flambeau render pack.flame -o p.png --size 24x16");
  for (const char* file : {"f-00001.png", "p-002.png"}) EXPECT_EQ(picture(file).width, 24);
}

TEST_F(Replacing, ATextThatQuotesAFlameIsNoFlameFile) {
  const std::string flame = flame_text("quoted");
  for (const std::string& text :
       {std::string("print('<flame>')\n"), std::string("<flame> is an element.\n"), "Dear Ann,\n" + flame,
        flame + "Yours, Bo\n", "<p>Try</p>" + flame, flame.substr(0, flame.rfind("</flame>")) + "and so on\n"}) {
    folder.write("text", text);
    EXPECT_TRUE(needs_force("convert pack.flame -o text", "text", "it holds something else")) << text;
  }
  for (const std::string& text :
       {"<?xml version=\"1.0\"?>\n<pick>\n<!-- a > b -->" + flame + "</pick>\n", flame_text("broken", "swril")}) {
    folder.write("text", text);
    output_of("flambeau convert pack.flame -o text");
  }
}

TEST_F(Replacing, ADefaultNameReplacesOnlyTheSameJobOrLessOfIt) {
  output_of(
      "for more in '' '--seed 1' '--quality 30' '--quality 30 --depth 16'; do flambeau render one.flame $more; done");
  for (const auto& [other, cause] : {std::pair{"--y-up", "y-up"}, {"--size 96x64", "size"}}) {
    EXPECT_TRUE(needs_force(std::string("render one.flame --quality 30 --depth 16 ") + other, "one.png", cause));
  }
}

TEST_F(Replacing, ADraftDoesNotReplaceAMaster) {
  for (const auto& [master, cause] : {std::pair{"--depth 16", "depth=16"},
                                      {"--transparent", "transparent"},
                                      {"--size 96x64 --quality 5", "size=96x64"},
                                      {"--quality 21", "quality=21"}}) {
    output_of(std::string("flambeau render one.flame -o one.png ") + master);
    EXPECT_TRUE(needs_force("render one.flame", "one.png", cause));
  }
  EXPECT_TRUE(needs_force("render one.flame --quality 21 --crop 0,0,8,8", "one.png", "crop=0,0,8,8"));
  EXPECT_TRUE(needs_force("render one.flame --time 0.01", "one.png", "may not reach"));
  output_of("flambeau render one.flame --checkpoint p.ckpt --depth 16 --transparent -o p.png");
  EXPECT_TRUE(needs_force("develop p.ckpt", "p.png", "depth=16"));
  output_of("flambeau develop p.ckpt --depth 16 --transparent");
  EXPECT_TRUE(needs_force("develop p.ckpt --depth 16 --transparent --set gamma=2", "p.png", "other settings"));
  output_of(
      "flambeau render one.flame --checkpoint c.ckpt --crop 0,0,8,8 -o /dev/null; flambeau render one.flame -o c.png");
  EXPECT_TRUE(needs_force("develop c.ckpt", "c.png", "crop"));
}

TEST_F(Replacing, ATypedNameReplacesOnlyItsOwnKind) {
  output_of(R"(set -e; flambeau render one.flame --checkpoint checkpoint --stats statistics -o a.jpg; mv a.jpg picture
    cp one.flame flames; printf GIF89a >video; echo '{"my": "notes"}' >notes)");
  const std::string kinds[] = {"picture", "flames", "statistics", "checkpoint", "video", "notes"};
  const std::pair<std::string, std::string> commands[] = {{"render pack.flame --index 1 -o ", "picture"},
                                                          {"develop checkpoint -o ", "picture"},
                                                          {"convert pack.flame -o ", "flames"},
                                                          {"breed random --count 1 --tries 1 --no-sheet -o ", "flames"},
                                                          {"render one.flame -o /dev/null --stats ", "statistics"},
                                                          {"merge checkpoint -o ", "checkpoint"}};
  for (const auto& [command, own] : commands) {
    const std::string file = own == "picture" ? "out.png" : "out";
    const std::string whole = command + file;
    for (const std::string& kind : kinds) {
      folder.write(file, folder.read(kind));
      if (kind != own) {
        EXPECT_TRUE(needs_force(whole, file, "it holds"));
      } else {
        output_of("flambeau " + whole);
      }
    }
    folder.write(file, "");
    output_of("flambeau " + whole);
  }
}

TEST_F(Replacing, APackIsNotLeftWithFewerFlames) {
  EXPECT_TRUE(needs_force("convert one.flame -o pack.flame", "pack.flame", "3 flames, and would be left with 1"));
  EXPECT_TRUE(needs_force("breed random --count 2 --tries 1 --no-sheet -o pack.flame", "pack.flame", "with 2"));
  folder.write("broken.flame", flame_text("a", "swril") + flame_text("b", "swril"));
  EXPECT_TRUE(needs_force("convert one.flame -o broken.flame", "broken.flame", "2 flames"));
  EXPECT_TRUE(fails("flambeau convert pack.flame -o pack.flame --force", 1, "it is the input file"));
}

TEST_F(Replacing, TheStandInSparesPicturesOnlyUnderItsOwnNames) {
  output_of("flambeau flam3-render <pack.flame && flambeau flam3-render <one.flame");
  output_of("flambeau render one.flame -o 00000.png");
  EXPECT_TRUE(fails("flambeau flam3-render <one.flame", 1, "will not replace"));
  EXPECT_TRUE(fails("export enable_png_comments=0; flambeau flam3-render <one.flame", 1, "will not replace"));
  output_of("cp pack.flame a00000.png; cp pack.flame b00000.png.flam3");
  EXPECT_TRUE(fails("export prefix=a; flambeau flam3-render <one.flame", 1, "it holds flames"));
  EXPECT_TRUE(fails("export prefix=b write_genome=1 frame=0; flambeau flam3-animate <one.flame", 1, "3 flames"));
  output_of("export prefix=; flambeau flam3-render <one.flame");
  EXPECT_TRUE(contains(text_of("00000.png"), "flam3_version"));
}

TEST_F(Replacing, PicturesCarryCreditAndNothingPrivate) {
  edit(R"(1s|size=|notes="secret" background_image="/secret/a.png" &|; 2s|weight|name="secret" material="secret" &|
    2s|^|<!-- secret --><edit action="secret"><edit nick="artist" url="example.org" filename="/secret/b"/></edit>|)");
  output_of(R"(set -e; flambeau render one.flame --checkpoint c.ckpt; flambeau develop c.ckpt
    flambeau animate one.flame --loop --frames 1 -o f%d.png; flambeau flam3-render <one.flame)");
  for (const char* file : {"one.png", "c.png", "f0.png", "00000.png"}) {
    EXPECT_TRUE(contains(text_of(file), "<xform"));
    EXPECT_FALSE(contains(text_of(file), "secret"));
  }
  EXPECT_EQ(folder.read("c.ckpt").find("secret"), std::string::npos);
  EXPECT_TRUE(contains(text_of("one.png"), R"(nick="artist" url="example.org")"));
  EXPECT_TRUE(contains(output_of("flambeau convert one.flame"), "/secret/b"));
  output_of("flambeau render one.png -o again.png && cmp one.png again.png");
}

TEST_F(Replacing, NoFlameLeavesOnlyTheRecord) {
  output_of(R"(set -e; flambeau render one.flame --checkpoint c.ckpt --seed 5 --no-flame
    flambeau develop c.ckpt --no-flame; flambeau animate one.flame --loop --frames 1 -o f%d.png --no-flame)");
  for (const std::string file : {"one.png", "c.png", "f0.png"}) {
    EXPECT_TRUE(fails("flambeau info " + file, 1, "has no flame"));
    EXPECT_LT(text_of(file).size(), 120U);
  }
  EXPECT_TRUE(contains(text_of("one.png"), "flambeau_job: depth=8 quality=20 seed=5 size=48x32\n"));
  EXPECT_EQ(picture("one.png"), render("--seed 5"));
}

}  // namespace
}  // namespace flambeau::test
