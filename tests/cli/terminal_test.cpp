// What a file holds never acts on the terminal.

#include <nlohmann/json.hpp>

#include "cli/program.hpp"
#include "support/shell.hpp"

namespace flambeau::test {
namespace {

class Terminal : public Cli, public testing::WithParamInterface<std::string> {
 protected:
  /// Letters of two, three and four bytes that end as C1 does are to stay.
  const std::string letters = "\u011b\u4e9b\U0001f61b", name = "a" + GetParam() + letters;

  testing::AssertionResult shows_only_text(const std::string& printed) const {
    const std::size_t end = printed.find(letters);
    if (end == std::string::npos) return testing::AssertionFailure() << "the name is not in " << printed;
    for (std::size_t at = end; at != std::string::npos; at = printed.find(letters, at + 1)) {
      if (printed[at - 1] == GetParam().back()) return testing::AssertionFailure() << testing::PrintToString(printed);
    }
    return testing::AssertionSuccess();
  }
};

TEST_P(Terminal, InfoShowsANameAsText) {
  folder.write("odd.flame", flame_text(name));
  EXPECT_TRUE(shows_only_text(output_of("flambeau info odd.flame")));
  const std::string json = output_of("flambeau info odd.flame --json");
  EXPECT_TRUE(shows_only_text(json));
  if (GetParam().size() > 1) {
    EXPECT_EQ(nlohmann::json::parse(json)["flames"][0]["name"], name);
  }
}

TEST_P(Terminal, MessagesShowValuesAndFileNamesAsText) {
  folder.write("odd.flame", flame_text("odd\" gamma=\"" + name));
  for (const std::string command : {"render odd.flame", "convert odd.flame", "flam3-render <odd.flame"}) {
    EXPECT_TRUE(shows_only_text(run("flambeau " + command).err)) << command;
  }
  EXPECT_TRUE(shows_only_text(run("flambeau info '" + name + "'").err));
}

TEST_P(Terminal, TheFlam3StandInShowsNamesAsText) {
  folder.write("odd.flame", flame_text(name));
  EXPECT_TRUE(shows_only_text(run("name_enable=1 verbose=1 flambeau flam3-render <odd.flame").err));
  std::string child = flame_text("child");
  child.insert(child.find("</flame>"), R"(<edit action="mutate"><edit id=")" + name + R"("/></edit>)");
  folder.write("child.flame", child);
  EXPECT_TRUE(shows_only_text(output_of("find_parents=child.flame flambeau flam3-genome")));
}

TEST_P(Terminal, XmlIsShownAsText) {
  if (shell("command -v script >/dev/null") != 0) GTEST_SKIP() << "there is no script, to make a terminal";
  folder.write("odd.flame", flame_text(name));
  for (const std::string command : {"convert odd.flame", "flam3-genome"}) {
    EXPECT_TRUE(shows_only_text(
        output_of("clone_all=odd.flame script -qec \"'" FLAMBEAU_PROGRAM "' " + command + "\" /dev/null")));
  }
}

// ESC, DEL, CSI in UTF-8 and alone, and an override and an isolate of direction.
INSTANTIATE_TEST_SUITE_P(Controls, Terminal,
                         testing::Values("\x1b", "\x7f", "\xc2\x9b", "\x9b", "\xe2\x80\xae", "\xe2\x81\xa7"));

}  // namespace
}  // namespace flambeau::test
