// The pictures of flam3-render and flam3-animate.

#include "flam3/tools.hpp"

namespace flambeau::test {
namespace {

class Pictures : public BesideFlam3 {
 protected:
  Image made_by(const std::string& script) const {
    Image image = decode_png(output_of(script + " && cat p.png"));
    // The colour of a pixel that is nearly transparent is mostly noise.
    for (std::size_t i = 0; i < image.pixels.size(); ++i) {
      if (i % 4 != 3) image.pixels[i] = image.pixels[i] * image.pixels[i | 3U] / 255;
    }
    return image;
  }

  /// How far our picture is from flam3's, where 1 is as far as flam3's are from each other.
  double noises_apart(const std::string& theirs, const std::string& our_own) const {
    // With fewer bits, flam3 rounds each sample down to a 255th, which darkens the faint moments of a shutter.
    const std::string common = "out=p.png nthreads=1 bits=64 ";
    const Image first = made_by("isaac_seed=1 seed=1 " + common + theirs);
    const Image second = made_by("isaac_seed=2 seed=2 " + common + theirs);
    const Image mine = made_by(ours("seed=3 " + common + our_own));
    return (distance(mine, first) + distance(mine, second)) / 2 / distance(first, second);
  }

  void write_keys(const std::string& name, const std::string& shutter) const {
    const std::string settings = "quality='100' " + shutter;
    folder.write(name, "<k>" + keyframe(0, settings) + keyframe(2, settings) + keyframe(4, settings) + "</k>");
  }
};

/// The noise of one small pair of pictures is itself known only to about a fifth.
constexpr double alike = 1.25, unlike = 2;

TEST_F(Pictures, BlurredFramesAreFlam3sWithinItsNoise) {
  write_keys("sharp.flame", "temporal_samples='1'");
  for (const std::string filter : {"'box'", "'gaussian' temporal_filter_width='1.5'", "'exp' temporal_filter_exp='2'",
                                   "'exp' temporal_filter_exp='-1'"}) {
    write_keys("blurred.flame", "temporal_samples='12' temporal_filter_type=" + filter);
    const std::string blurred = "frame=2 in=blurred.flame flam3-animate";
    EXPECT_LT(noises_apart(blurred, blurred), alike) << filter;
    EXPECT_GT(noises_apart(blurred, "frame=2 in=sharp.flame flam3-animate"), unlike) << filter;
  }
}

TEST_F(Pictures, TheShutterSeesPastTheFirstAndLastKeys) {
  const std::string settings = "quality='100' temporal_samples='12'";
  folder.write("near.flame", "<k>" + keyframe(0, settings) + keyframe(1, settings) + "</k>");
  for (const std::string frame : {"frame=0", "frame=1"}) {
    const std::string script = frame + " in=near.flame flam3-animate";
    EXPECT_LT(noises_apart(script, script), alike) << frame;
  }
}

TEST_F(Pictures, VariablesChangeThePictureAsInFlam3) {
  folder.write("still.flame", keyframe(3, "quality='100' brightness='12' filter='0'"));
  for (const std::string variables :
       {"", "ss=1.5 qs=0.5", "pixel_aspect=1.5", "earlyclip=1", "transparency=1", "sub_batch_size=100"}) {
    const std::string script = variables + " flam3-render <still.flame";
    EXPECT_LT(noises_apart(script, script), alike) << variables;
  }
}

TEST_F(Tools, ASplitJobGivesTheSameFrames) {
  output_of(
      ours("export seed=7 in=keys.flame; prefix=a flam3-animate && prefix=b end=1 nthreads=1 flam3-animate &&"
           "prefix=b frame=2 flam3-animate && prefix=b begin=3 flam3-animate &&"
           "prefix=c frame=2 seed=8 flam3-animate"));
  for (const std::string frame : {"00000.png", "00001.png", "00002.png", "00003.png"}) {
    EXPECT_EQ(picture("a" + frame).pixels, picture("b" + frame).pixels) << frame;
  }
  EXPECT_NE(picture("a00002.png").pixels, picture("c00002.png").pixels);
}

TEST_F(Tools, StripsMakeTheSamePicture) {
  output_of(ours("export seed=1 in=one.flame; out=a.png flam3-render && out=b.png nstrips=3 flam3-render"));
  EXPECT_EQ(picture("a.png").pixels, picture("b.png").pixels);
}

TEST_F(Tools, OddRowsOfFieldsAreHalfAFrameLater) {
  output_of(ours("export seed=1 in=keys.flame frame=1; out=a.png flam3-animate && out=b.png fields=1 flam3-animate"));
  const Image whole = picture("a.png"), fields = picture("b.png");
  const auto row = [](const Image& image, int y) {
    const auto start = image.pixels.begin() + 4 * image.width * y;
    return std::vector(start, start + 4 * image.width);
  };
  EXPECT_EQ(row(whole, 16), row(fields, 16));
  EXPECT_NE(row(whole, 17), row(fields, 17));
}

TEST_F(Tools, ThePaletteCanBeShown) {
  folder.write("still.flame", keyframe(0));
  output_of(ours("in=still.flame insert_palette=1 flam3-render"));
  const std::vector<std::uint8_t> pixels = picture("00000.png").pixels;
  EXPECT_EQ(std::vector(pixels.begin(), pixels.begin() + 8),
            (std::vector<std::uint8_t>{255, 60, 0, 255, 250, 60, 5, 255}));
}

TEST_F(Pictures, FilesHaveFlam3sLayoutAndText) {
  for (const std::string variables : {"nick=me url=here id=5", "bpc=16", "enable_png_comments=0"}) {
    const std::string script = variables + " in=keys.flame frame=1 flam3-animate";
    output_of("out=theirs.png " + script + " && " + ours("out=ours.png " + script));
    PngFile theirs = png("theirs.png"), mine = png("ours.png");
    EXPECT_EQ(mine.image.format, theirs.image.format) << variables;
    for (auto* text : {&theirs.text, &mine.text}) {
      for (auto& [key, value] : *text) {
        if (key != "flam3_nickname" && key != "flam3_url" && key != "flam3_id") value.clear();
      }
    }
    EXPECT_EQ(mine.text, theirs.text) << variables;
  }
  const std::string ppm = "in=keys.flame frame=1 format=ppm flam3-animate; head -n3 00001.ppm; wc -c <00001.ppm";
  EXPECT_EQ(output_of(ours(ppm)), output_of(ppm));
}

TEST_F(Pictures, Flam3RendersTheGenomeThatAFrameCarries) {
  output_of(ours("in=keys.flame frame=1 ss=2 write_genome=1 flam3-animate"));
  EXPECT_EQ(png("00001.png").text.at("flam3_genome"), folder.read("00001.png.flam3"));
  EXPECT_EQ(run("verbose=0 flam3-render <00001.png.flam3").err, "");
  EXPECT_EQ(picture("00000.png").width, 96);
}

}  // namespace
}  // namespace flambeau::test
