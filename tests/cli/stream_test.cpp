#include <fmt/format.h>

#include <chrono>

#include "cli/program.hpp"
#include "support/shell.hpp"

namespace flambeau::test {
namespace {

class Stream : public Cli {
 protected:
  void SetUp() override {
    if (shell("command -v ffmpeg >/dev/null") != 0) GTEST_SKIP() << "there is no ffmpeg";
  }

  double seconds_of(const std::string& script) const {
    const auto start = std::chrono::steady_clock::now();
    output_of(script);
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  }

  const std::string loop = "flambeau animate one.flame --loop --set temporal_samples=1 ";
};

TEST_F(Stream, IsTheFramesThemselvesOverAndOver) {
  for (const auto& [option, pixels] : {std::pair<std::string, std::string>{"", "rgb24"}, {"--transparent", "rgba"}}) {
    const std::string job = loop + option + " --frames 4 --begin 1 ", raw = " -f rawvideo -pix_fmt " + pixels + " -";
    const std::string frames = output_of(fmt::format("{}--force -o f%d.png && ffmpeg -v error -i f%d.png{}", job, raw));
    EXPECT_EQ(output_of(fmt::format("{}-o - | ffmpeg -v error -i -{}", job, raw)), frames);
    EXPECT_EQ(output_of(fmt::format("{}--endless -o - | ffmpeg -v error -i - -frames:v 6{}", job, raw)),
              frames + frames);
  }
}

TEST_F(Stream, KeepsTimeInAPipeButNotInAFile) {
  EXPECT_GT(seconds_of(loop + "--frames 4 --fps 2 -o - | cat >/dev/null"), 1.5);
  EXPECT_LT(seconds_of(loop + "--frames 4 --fps 0.1 -o - >a.nut"), 20);
  EXPECT_LT(seconds_of(loop + "--frames 4 --fps 0.1 --unpaced -o - | cat >/dev/null"), 20);
}

TEST_F(Stream, EndsQuietlyWhenItsReaderLeaves) {
  const Outcome outcome = run("{ " + loop + "--device cpu --endless -o -; echo $? >status; } | head -c 20000 | wc -c");
  EXPECT_EQ(outcome.out, "20000\n");
  EXPECT_EQ(outcome.err, "");
  EXPECT_EQ(folder.read("status"), "0\n");
}

TEST_F(Stream, RefusesWhatItCannotDo) {
  EXPECT_TRUE(fails(loop + "--stats - -o -", 1, "the same file"));
  EXPECT_TRUE(fails(loop + "--codec av1 -o -", 1, "takes a codec"));
  EXPECT_TRUE(fails(loop + "--skip-existing -o -", 1, "--skip-existing needs files"));
  EXPECT_TRUE(fails(loop + "--endless -o a.mp4", 2, "need -o -"));
  EXPECT_TRUE(fails(loop + "--frames 2 -o - >/dev/full", 1, "No space left"));
}

}  // namespace
}  // namespace flambeau::test
