#include <cstdlib>

#include "cli/program.hpp"
#include "support/shell.hpp"

namespace flambeau::test {
namespace {

class Animate : public Cli {
 protected:
  Animate() {
    const auto at = [](const char* time, const std::string& variation) {
      return flame_text(std::string("key\" temporal_samples=\"8\" time=\"") + time, variation);
    };
    folder.write("keys.flame", "<flames>\n" + at("10", "linear") + at("19", "swirl") + "</flames>\n");
  }

  /// Stands in for ffmpeg, if PATH starts with this folder.
  void fake_ffmpeg(const std::string& script) const {
    folder.write("ffmpeg", "#!/bin/sh\n" + script + "\n");
    output_of("chmod +x ffmpeg");
  }

  std::string probe(const std::string& video) const {
    return output_of("ffprobe -v error -count_frames -show_entries stream=pix_fmt,nb_read_frames -of csv=p=0 " + video);
  }

  double distance(const std::string& one, const std::string& other) const {
    const Image a = picture(one), b = picture(other);
    double sum = 0;
    for (std::size_t i = 0; i < a.pixels.size(); ++i) sum += std::abs(a.pixels[i] - b.pixels.at(i));
    return sum / static_cast<double>(a.pixels.size());
  }
};

bool has_ffmpeg() { return shell("command -v ffmpeg >/dev/null") == 0; }

TEST_F(Animate, PartsOfAJobEqualTheWhole) {
  output_of(R"(set -e; mkdir whole parts
    flambeau animate keys.flame -o whole/f.png --threads 3
    flambeau animate keys.flame -o parts/f.png --end 4 --threads 1
    flambeau animate keys.flame -o parts/f.png --begin 5 --end 99
    diff -r whole parts)");
  EXPECT_EQ(output_of("ls whole | sed -n '1p;$p'"), "f-00000.png\nf-00009.png\n");
  EXPECT_GT(distance("whole/f-00000.png", "whole/f-00009.png"), 1);
}

TEST_F(Animate, StartsAndEndsOnItsKeys) {
  output_of("flambeau animate keys.flame --frames 3 --set temporal_samples=1 -o f%d.png && flambeau render keys.flame");
  EXPECT_LT(distance("f0.png", "keys-000.png"), 0.1);
  EXPECT_LT(distance("f2.png", "keys-001.png"), 0.1);
}

TEST_F(Animate, ALoopsLastFrameLeadsIntoItsFirst) {
  output_of("flambeau animate one.flame --loop --seconds 2 --fps 100 --size 24x16 --set temporal_samples=4 -o %d.png");
  EXPECT_EQ(output_of("ls *.png | wc -l"), "200\n");
  const double step = distance("0.png", "1.png");
  EXPECT_NEAR(distance("199.png", "0.png"), step, step / 2);
  EXPECT_GT(distance("0.png", "20.png"), 2 * step);
}

TEST_F(Animate, ALoopInWhichNothingTurnsGetsAWarning) {
  const std::string loop = " --loop --frames 2 --set temporal_samples=1 --device cpu -o %d.png";
  EXPECT_EQ(run("flambeau animate one.flame" + loop).err, "");
  const Outcome still =
      run(R"(sed 's/<xform/& animate="0"/' one.flame >still.flame; flambeau animate still.flame)" + loop);
  EXPECT_EQ(still.status, 0);
  EXPECT_TRUE(contains(still.err, "the loop stands still"));
}

TEST_F(Animate, ASequenceLoopsEachFlameAndMayClose) {
  output_of(
      "flambeau animate pack.flame --sequence --closed --fps 0.5 --set temporal_samples=1 -o %02d.png && "
      "flambeau render pack.flame");
  EXPECT_EQ(output_of("ls ??.png | wc -l"), "12\n");
  EXPECT_LT(distance("04.png", "pack-001.png"), 0.1);
  EXPECT_LT(distance("10.png", "pack-002.png"), 0.1);
}

TEST_F(Animate, SkipsOnlyWholeFrames) {
  for (const std::string type : {"png", "jpg", "exr", "png --no-flame"}) {
    const Outcome resumed = run("animate() { flambeau animate keys.flame --device cpu -o f/%d." + type + R"( "$@"; }
      set -e; rm -rf f whole; mkdir f; animate; cp -r f whole; rm f/0.*
      truncate -s 0 f/1.*; truncate -s 40 f/2.*; truncate -s -1 f/3.*; truncate -s -300 f/4.*; truncate -s 1 f/5.*
      touch -t 200001010000 f/*; animate --skip-existing; diff -r f whole
      find f -type f -mtime -1 | sort | cut -c3 | tr -d '\n')");
    EXPECT_EQ(resumed.err, "");
    EXPECT_EQ(resumed.out, "012345") << type;
  }
}

TEST_F(Animate, NeverMixesJobs) {
  const std::string resume = "flambeau animate keys.flame -o %d.png --skip-existing ";
  output_of(resume + "--end 4");
  for (const auto& [options, cause] : {std::pair{"--seed 1", "it has seed=0, and this job has seed=1"},
                                       {"--crop 0,0,8,8", "crop=0,0,8,8"},
                                       {"--depth 16", "depth=16"},
                                       {"--transparent", "transparent"},
                                       {"--y-up", "y-up"},
                                       {"--quality 3", "quality=3"},
                                       {"--precision double", "precision"},
                                       {"--no-flame", "no flame"},
                                       {"--set gamma=2", "other settings"},
                                       {"--frames 11 --end 0", "moves otherwise"},
                                       {"--seed 1 --begin 7", "\"4.png\" is of another job"}}) {
    EXPECT_TRUE(fails(resume + options, 1, cause));
  }
  output_of(resume + "--seed 1 --force && mkdir new && flambeau animate keys.flame -o new/%d.png --seed 1");
  EXPECT_EQ(folder.read("2.png"), folder.read("new/2.png"));
}

TEST_F(Animate, ThePartsOfAVideoAddUpToTheWhole) {
  if (!has_ffmpeg()) GTEST_SKIP() << "there is no ffmpeg";
  const std::string animate = "flambeau animate keys.flame -o a.mp4 ";
  output_of("flambeau animate keys.flame -o whole.mp4");
  // A part may be tried again with other settings.
  output_of(animate + "--end 6 --seed 1 && " + animate + "--end 4");
  EXPECT_EQ(probe("a.mp4"), "yuv420p,5\n");
  EXPECT_TRUE(fails(animate + "--begin 5 --skip-existing --y-up", 1, "another job"));
  output_of(animate + "--begin 5 --skip-existing && cmp a.mp4 whole.mp4");
  EXPECT_TRUE(fails(animate + "--begin 5 --skip-existing", 1, "would lose those before 5"));
  EXPECT_TRUE(fails(animate + "--begin 5", 1, "would lose those before 5"));
  EXPECT_TRUE(fails(animate + "--end 4", 1, "would lose those after 4; leave out --end"));
  EXPECT_TRUE(fails(animate + "--end 4 --skip-existing", 1, "would lose those after 4"));
  output_of(animate + "--begin 7 --force && " + animate + "--end 2 && truncate -s -9 a.mp4.frames/00001.png && " +
            animate + "--begin 3 --end 6 --skip-existing && cmp a.mp4 whole.mp4");
  EXPECT_FALSE(contains(folder.listing(), ".frames"));
}

TEST_F(Animate, AVideoCarriesNoFlameAndReplacesOnlyAVideo) {
  if (!has_ffmpeg()) GTEST_SKIP() << "there is no ffmpeg";
  for (const std::string name : {"a.mp4", "a.webm", "a.mov", "a.gif"}) {
    const std::string animate = "flambeau animate keys.flame --frames 2 -o " + name;
    folder.write(name, flame_text("mine"));
    EXPECT_TRUE(fails(animate, 1, "it holds flames, not a video"));
    output_of((animate + " --force && ").append(animate));
    for (const char* trace : {"flam", "FLAM", "keys"}) EXPECT_EQ(folder.read(name).find(trace), std::string::npos);
  }
}

TEST_F(Animate, AVideoIsNotResumedFromTheRemainsOfAnother) {
  fake_ffmpeg("cat >/dev/null");
  const std::string resume = "PATH=$PWD:$PATH; flambeau animate keys.flame -o a.mp4 --skip-existing";
  output_of("mkdir a.mp4.frames && echo half >a.mp4.frames/unfinished.mp4");
  EXPECT_TRUE(contains(run(resume).err, "wrote nothing"));
  EXPECT_TRUE(fails(resume + " --frames 5", 1, "00000.png\" is of another job"));
  EXPECT_EQ(output_of("ls a.mp4.frames | wc -l"), "10\n");
  output_of("touch b.mp4.frames");
  EXPECT_TRUE(fails("PATH=$PWD:$PATH; flambeau animate keys.flame -o b.mp4", 1, "cannot make the folder"));
}

TEST_F(Animate, ARateMayBeAFraction) {
  if (!has_ffmpeg()) GTEST_SKIP() << "there is no ffmpeg";
  EXPECT_EQ(output_of("flambeau animate keys.flame --frames 3 --fps 30000/1001 -o a.mp4 && "
                      "ffprobe -v error -show_entries stream=r_frame_rate -of csv=p=0 a.mp4"),
            "30000/1001\n");
}

TEST_F(Animate, RanksShareTheFrames) {
  if (!has_mpi()) GTEST_SKIP() << "there is no MPI";
  output_of("set -e; mkdir one three; flambeau animate keys.flame -o one/f.png; " + mpirun(3) +
            " '" FLAMBEAU_PROGRAM "' animate keys.flame -o three/f.png --mpi; diff -r one three");
  if (!has_ffmpeg()) return;
  output_of(mpirun(2) + " '" FLAMBEAU_PROGRAM "' animate keys.flame -o film.mp4 --mpi");
  EXPECT_EQ(probe("film.mp4"), "yuv420p,10\n");
}

TEST_F(Animate, WritesEveryKindOfVideo) {
  if (!has_ffmpeg()) GTEST_SKIP() << "there is no ffmpeg";
  for (const auto& [name, options, pixels] :
       std::initializer_list<std::array<std::string, 3>>{{"'./-a;$(b):%d.mp4'", "", "yuv420p"},
                                                         {"deep.MP4", "--depth 10", "yuv420p10le"},
                                                         {"deep.webm", "--depth 10", "yuv420p10le"},
                                                         {"clear.mov", "--transparent", "yuva444p12le"},
                                                         {"loop.gif", "", "bgra"}}) {
    output_of(("flambeau animate keys.flame --frames 3 " + options).append(" -o " + name));
    EXPECT_EQ(probe("file:" + name), pixels + ",3\n");
  }
  EXPECT_FALSE(contains(folder.listing(), ".frames"));
}

TEST_F(Animate, AVideoKeepsItsColoursAndAlpha) {
  if (!has_ffmpeg()) GTEST_SKIP() << "there is no ffmpeg";
  const std::string corner = " -frames:v 1 -pix_fmt rgba -f rawvideo - | head -c 4";
  const std::string color = output_of(
      "flambeau animate keys.flame --frames 2 --set background=#20c040 -o a.mp4 && "
      "ffmpeg -v error -i a.mp4" +
      corner);
  for (const auto& [channel, level] : {std::pair{0, 0x20}, {1, 0xc0}, {2, 0x40}}) {
    EXPECT_NEAR(static_cast<unsigned char>(color.at(channel)), level, 4);
  }
  EXPECT_EQ(output_of("flambeau animate keys.flame --frames 2 --transparent -o a.webm && "
                      "ffmpeg -v error -c:v libvpx-vp9 -i a.webm" +
                      corner)
                .at(3),
            0);
}

TEST_F(Animate, IfFfmpegFailsTheFramesAndTheOldVideoStay) {
  folder.write("film.mp4", "....ftyp old");
  for (const auto& [script, cause] : {std::pair{"cat >/dev/null; echo '[error] No space left' >&2", "No space left"},
                                      {"head -c 100 >/dev/null; kill -9 $$", "signal 9"},
                                      {"cat >/dev/null", "wrote nothing"}}) {
    fake_ffmpeg(script);
    const Outcome outcome = run("PATH=$PWD:$PATH; flambeau animate keys.flame -o film.mp4 --skip-existing");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_TRUE(contains(outcome.err, cause));
    EXPECT_EQ(folder.read("film.mp4"), "....ftyp old");
    EXPECT_EQ(picture("film.mp4.frames/00000.png").width, 48);
  }
  if (!has_ffmpeg()) return;
  EXPECT_TRUE(fails("flambeau animate keys.flame -o film.mp4", 1, "--skip-existing"));
  output_of("flambeau animate keys.flame -o film.mp4 --skip-existing");
  EXPECT_EQ(probe("film.mp4"), "yuv420p,10\n");
}

TEST_F(Animate, AFrameThatCannotBeWrittenEndsTheJob) {
  const Outcome outcome = run("ln -s /dev/full 3.png; flambeau animate keys.flame -o %d.png --threads 1");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_TRUE(contains(outcome.err, "No space left"));
  EXPECT_EQ(output_of("ls *.png"), "0.png\n1.png\n2.png\n3.png\n");
}

TEST_F(Animate, RefusesBeforeRendering) {
  output_of("sed '/time=\"19\"/s/48 32/64 32/' keys.flame >sizes.flame; sed s/19/9/ keys.flame >back.flame");
  for (const auto& [arguments, status, cause] : std::initializer_list<std::tuple<std::string, int, std::string>>{
           {"one.flame -o f.png", 1, "--loop"},
           {"pack.flame -o f.png", 1, "--sequence"},
           {"back.flame -o f.png", 1, "must rise"},
           {"pack.flame --loop -o f.png", 1, "--index"},
           {"sizes.flame -o f.png", 1, "--size"},
           {"keys.flame --begin 10 -o f.png", 1, "past the last frame"},
           {"keys.flame --begin 3 --end 2 -o f.png", 2, "no frame"},
           {"keys.flame --seconds 0.001 -o f.png", 1, "0 frames"},
           {"keys.flame --closed -o f.png", 2, "--sequence"},
           {"one.flame --loop --stagger 0.5 -o f.png", 2, "--stagger"},
           {"one.flame --sequence --loops 0 --frames 4 -o f.png", 1, "nothing would move"},
           {"keys.flame --fps 30/0 -o f.png", 2, "--fps"},
           {"keys.flame --fps 60 -o f.gif", 1, "at most 50"},
           {"keys.flame -o f.avi", 1, ".mp4"},
           {"keys.flame -o missing/f.png", 1, "missing"},
           {"keys.flame --transparent -o f.mp4", 1, "alpha"},
           {"keys.flame --size 33x20 -o f.mp4", 1, "34x20"}}) {
    EXPECT_TRUE(fails("flambeau animate " + arguments, status, cause));
  }
  EXPECT_TRUE(fails("PATH=$PWD; flambeau animate keys.flame -o f.gif", 1, "no ffmpeg"));
}

}  // namespace
}  // namespace flambeau::test
