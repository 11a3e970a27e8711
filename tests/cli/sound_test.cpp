#include <fmt/format.h>

#include <sstream>

#include "cli/program.hpp"
#include "support/shell.hpp"

namespace flambeau::test {
namespace {

class Audio : public Cli {
 protected:
  static constexpr double frame = 1001.0 / 30000;

  void SetUp() override {
    if (shell("command -v ffmpeg >/dev/null") != 0) GTEST_SKIP() << "there is no ffmpeg";
  }

  /// A click of 5 ms in each second, `late` after its start.
  void make_clicks(const std::string& name, int seconds, const std::string& late = "0.5") const {
    output_of("ffmpeg -v error -f lavfi -i \"aevalsrc='0.9*sin(2*PI*2000*t)*lt(mod(t+1-" + late +
              ",1),0.005)':s=44100:d=" + std::to_string(seconds) + "\" " + name);
  }

  /// The numbers that follow `key` in what a filter prints of the video, with its own timestamps.
  std::vector<double> found(const std::string& video, const std::string& filter, const std::string& key) const {
    std::istringstream text(
        output_of("ffmpeg -v error -copyts -i " + video + " " + filter + " -f null - | sed -n 's/.*" + key + "//p'"));
    return {std::istream_iterator<double>(text), {}};
  }

  /// The video has `count` clicks, a second apart from `first`, and lights up within a frame of each.
  void expect_in_sync(const std::string& video, double first, std::size_t count) const {
    const std::vector<double> heard =
        found(video, "-vn -af silencedetect=n=0.2:d=0.1,ametadata=print:file=-", "silence_end=");
    std::vector<double> seen = found(
        video,
        "-an -vf format=gray,signalstats,metadata=select:lavfi.signalstats.YAVG:128:greater,metadata=print:file=-",
        "pts_time:");
    seen.erase(std::unique(seen.begin(), seen.end(), [](double a, double b) { return b - a < 0.5; }), seen.end());
    ASSERT_EQ(seen.size(), count) << video;
    ASSERT_GE(heard.size(), count) << video;
    for (std::size_t i = 0; i < count; ++i) {
      // Some releases of ffmpeg shift a WebM's streams by the delay of Opus.
      EXPECT_NEAR(heard[i], first + static_cast<double>(i), video.ends_with(".webm") ? 0.01 : 0.001) << video;
      EXPECT_NEAR(seen[i], heard[i], frame) << video;
      RecordProperty(video + " " + std::to_string(i), std::to_string(seen[i] - heard[i]));
    }
  }

  const std::string flash =
      "flambeau animate one.flame --loop --size 16x16 --quality 0.1 --set temporal_samples=1 --set brightness=0.01 "
      "--fps 30000/1001 --react background.r=level --react background.g=beat --react background.b=mid ";
};

TEST_F(Audio, AMinuteOfClicksStaysInSyncFromStartToEnd) {
  for (const std::string sound : {"mp3", "wav"}) {
    make_clicks("a." + sound, 60);
    for (const std::string video : {".mp4", ".webm", ".mov"}) {
      output_of(fmt::format("{0}--audio a.{1} -o {1}{2}", flash, sound, video));
      expect_in_sync(sound + video, 0.5, 60);
    }
  }
  const std::string lengths = output_of("ffprobe -v error -show_entries stream=duration -of csv=p=0 mp3.mp4");
  EXPECT_NEAR(std::stod(lengths), 1799 * frame, 1e-3);
  EXPECT_NEAR(std::stod(lengths.substr(lengths.find('\n'))), 1799 * frame, 1e-3);
}

TEST_F(Audio, PartsResumedJobsAndRanksGetTheirOwnStretchOfSound) {
  make_clicks("a.mp3", 3);
  output_of(flash + "--audio a.mp3 --begin 38 -o a.mov");
  expect_in_sync("a.mov", 1.5 - 38 * frame, 2);
  output_of(flash + "--audio a.mp3 --end 37 --skip-existing -o a.mov");
  expect_in_sync("a.mov", 0.5, 3);
  output_of(flash + "--audio a.mp3 -o whole.mov && cmp a.mov whole.mov");
  if (!has_mpi()) return;
  output_of(mpirun(2) + " '" FLAMBEAU_PROGRAM "'" + flash.substr(flash.find(' ')) +
            "--mpi --audio a.mp3 -o ranks.mov && cmp ranks.mov whole.mov");
}

TEST_F(Audio, FramesThatFollowedAnotherSoundAreAnotherJobs) {
  make_clicks("a.wav", 1);
  make_clicks("b.wav", 1, "0.2");
  output_of(flash + "--audio a.wav --end 19 -o a.mp4");
  EXPECT_TRUE(fails(flash + "--audio b.wav --skip-existing -o a.mp4", 1, "is of another job"));
}

TEST_F(Audio, GifsAndPicturesFollowItToo) {
  make_clicks("a.wav", 1);
  output_of(flash + "--audio a.wav -o a.gif; " + flash + "--audio a.wav -o f%d.png");
  EXPECT_TRUE(folder.read("a.gif").starts_with("GIF"));
  EXPECT_LT(picture("f12.png").pixels[0], 10);
  EXPECT_GT(picture("f16.png").pixels[0], 150);
}

TEST_F(Audio, MistakesAreNamedBeforeAnyFrame) {
  make_clicks("a.mp4", 1);
  EXPECT_TRUE(fails(flash + "-o b.mp4", 2, "--react needs --audio"));
  EXPECT_TRUE(fails(flash + "--audio one.flame -o b.mp4", 1, "one.flame"));
  EXPECT_TRUE(fails(flash + "--audio a.mp4 --react zoom=drums -o b.mp4", 2, "\"drums\""));
  EXPECT_TRUE(fails(flash + "--audio a.mp4 --react xforms.9.weight=bass -o b.mp4", 1, "xforms.9.weight"));
  EXPECT_TRUE(fails(flash + "--audio a.mp4 --force -o a.mp4", 1, "it is the sound's file"));
}

TEST_F(Audio, AStreamCarriesItRoundAfterRound) {
  make_clicks("a.wav", 1);
  output_of(flash + "--audio a.wav --endless --unpaced -o - | ffmpeg -v error -i - -t 4 -c copy a.nut");
  const std::vector<double> heard =
      found("a.nut", "-vn -af silencedetect=n=0.2:d=0.1,ametadata=print:file=-", "silence_end=");
  ASSERT_GE(heard.size(), 4U);
  EXPECT_NEAR(heard[3], 0.5 + 90 * frame, 1e-3);
  output_of(flash + "--audio a.wav -o - >b.nut");
  expect_in_sync("b.nut", 0.5, 1);
}

}  // namespace
}  // namespace flambeau::test
