// What differs between releases and builds of ffmpeg.

#include <fmt/format.h>

#include "cli/program.hpp"
#include "support/shell.hpp"

namespace flambeau::test {
namespace {

class Ffmpeg : public Cli {
 protected:
  void SetUp() override {
    if (shell("command -v ffmpeg >/dev/null") != 0) GTEST_SKIP() << "there is no ffmpeg";
  }

  /// The start of a command whose ffmpeg is `script`, in which `$real` is the installed one.
  std::string through(const std::string& script) const {
    folder.write("ffmpeg", "#!/bin/sh\nreal=" + output_of("command -v ffmpeg") + script + "\n");
    output_of("chmod +x ffmpeg");
    return "PATH=$PWD:$PATH; ";
  }

  /// Likewise, for one that lists only this encoder, and writes its arguments in place of a video.
  std::string with_only(const std::string& encoder) const {
    return through("case $* in *-encoders) printf 'Encoders:\\n V..... " + encoder +
                   R"( it\n';; *) cat >/dev/null; for last; do :; done; echo "$*" >"${last#file:}";; esac)");
  }

  const std::string loop = "flambeau animate one.flame --loop --set temporal_samples=1 ";
};

TEST_F(Ffmpeg, ProResFramesNameTheirMatrix) {
  output_of(loop + "--frames 2 --set background=#f5245d -o a.mov");
  const std::string video = folder.read("a.mov");
  // The primaries, transfer and matrix in the first frame's header.
  EXPECT_EQ(video.substr(video.find("icpf") + 4 + 14, 3), "\x01\x0d\x01");
  const std::string color = output_of("ffmpeg -v error -i a.mov -frames:v 1 -pix_fmt rgb24 -f rawvideo -");
  for (const auto& [channel, level] : {std::pair{0, 0xf5}, {1, 0x24}, {2, 0x5d}}) {
    EXPECT_NEAR(static_cast<unsigned char>(color.at(channel)), level, 8);
  }
}

TEST_F(Ffmpeg, WithoutX264AnMp4TakesOpenH264) {
  output_of(with_only("libopenh264") + loop + "--frames 2 -o a.mp4");
  EXPECT_TRUE(contains(folder.read("a.mp4"), "-c:v libopenh264"));
}

TEST_F(Ffmpeg, AMissingEncoderIsNamedBeforeRendering) {
  EXPECT_TRUE(fails(with_only("libx264rgb") + loop + "-o a.mp4", 1, "without libx264 or libopenh264; write .webm"));
  EXPECT_TRUE(fails(with_only("libopenh264") + loop + "--depth 10 -o a.mp4", 1, "without libx264; write .webm"));
  EXPECT_TRUE(fails(with_only("libx264") + loop + "-o a.webm", 1, "without libvpx-vp9"));
}

TEST_F(Ffmpeg, HevcAndAv1HaveTheirTagsAndTheRightColors) {
  for (const auto& [options, tags] :
       {std::pair<std::string, std::string>{"--codec hevc -o a.mp4", "hevc,hvc1,yuv420p,"},
        {"--codec H265 --depth 10 -o a.mov", "hevc,hvc1,yuv420p10le,"},
        {"--codec av1 --size 64x64 --depth 10 -o a.mp4", "av1,av01,yuv420p10le,"},
        {"--codec av1 --size 47x33 -o a.webm", "av1,[0][0][0][0],yuv420p,"}}) {
    const std::string name = options.substr(options.rfind(' '));
    EXPECT_EQ(
        output_of(fmt::format("{}--frames 2 --set background=#f5245d {} && ffprobe -v error -count_frames -of csv=p=0 "
                              "-show_entries "
                              "stream=codec_name,codec_tag_string,pix_fmt,color_range,color_space,color_transfer,color_"
                              "primaries,nb_read_frames{}",
                              loop, options, name)),
        tags + "tv,bt709,iec61966-2-1,bt709,2\n");
    const std::string color = output_of("ffmpeg -v error -i" + name + " -frames:v 1 -pix_fmt rgb24 -f rawvideo -");
    for (const auto& [channel, level] : {std::pair{0, 0xf5}, {1, 0x24}, {2, 0x5d}})
      EXPECT_NEAR(static_cast<unsigned char>(color.at(channel)), level, 8) << options;
  }
}

TEST_F(Ffmpeg, ACodecThatDoesNotFitIsNamedBeforeRendering) {
  const std::string without_x265 = with_only("libx264");
  EXPECT_TRUE(fails(loop + "--codec hevc -o a.webm", 1, ".webm takes vp9, av1"));
  EXPECT_TRUE(fails(loop + "--codec av1 --transparent -o a.webm", 1, "with alpha"));
  EXPECT_TRUE(fails(loop + "--codec hevc --size 8x33 -o a.mp4", 1, "such as 16x34"));
  EXPECT_TRUE(fails(without_x265 + loop + "--codec hevc -o a.mp4", 1, "without libx265"));
}

TEST_F(Ffmpeg, ATransparentWebmKeepsItsLastFrames) {
  output_of(through(R"(echo "$*" >>asked; exec $real "$@")") + loop + "--frames 30 --transparent -o a.webm");
  EXPECT_EQ(output_of("ffprobe -v error -count_frames -show_entries stream=nb_read_frames -of csv=p=0 a.webm"), "30\n");
  // Only ffmpeg 4 loses any without this.
  EXPECT_TRUE(contains(folder.read("asked"), "-lag-in-frames 0"));
}

TEST_F(Ffmpeg, ALongerGifTakesNoMoreMemory) {
  const std::string start = through(
      R"(exec 3>>peaks; $real -benchmark "$@" -loglevel info 2>log || exit; sed -n 's/.*maxrss=\([0-9]*\).*/\1/p' log >&3)");
  const auto kilobytes = [&](const std::string& frames) {
    return std::stoi(output_of(start + loop + "--size 512x512 --quality 0.01 -o a.gif --frames " + frames +
                               " && sort -n peaks | tail -1"));
  };
  // A frame is 1,024.
  const int for_few = kilobytes("20");
  EXPECT_LT(kilobytes("80"), for_few + 30 * 1024);
  EXPECT_FALSE(contains(folder.listing(), ".frames"));
}

}  // namespace
}  // namespace flambeau::test
