// Old sheep, and flames from before XML.

#include "flam3/tools.hpp"

namespace flambeau::test {
namespace {

TEST_F(Tools, AnUnknownVariationIsLeftOutWithAWarning) {
  const auto with = [](std::string flame, const std::string& more) { return flame.insert(flame.find("coefs"), more); };
  folder.write("old.flame", "<k>" + with(keyframe(0), "secant='0.1' ") + with(keyframe(2), "move='0.1' move_x='0.2' ") +
                                keyframe(4) + "</k>");
  for (const std::string tool :
       {"in=$f flam3-render >&2 && cat 0000[012].ppm", "in=$f flam3-animate && cat 0000[0-3].ppm",
        "clone_all=$f flam3-genome", "noedits=1 sequence=$f nframes=2 flam3-genome"}) {
    const std::string script = "; rm -f *.ppm; export seed=1 format=ppm; " + tool;
    const Outcome old = run(ours("f=old.flame" + script));
    EXPECT_EQ(old.status, 0) << old.err;
    EXPECT_TRUE(old.out == output_of(ours("f=keys.flame" + script))) << tool;
    EXPECT_TRUE(contains(old.err, "warning: old.flame: the unknown variation \"secant\" is left out"));
    EXPECT_TRUE(contains(old.err, "\"move\""));
  }
}

TEST_F(BesideFlam3, ConvertPrintsWhatFlam3Does) {
  folder.write("old.txt", R"(time 3 cmap 72
image_size 64 48 center 0.5 0 pixels_per_unit 20 zoom 0.5
spatial_oversample 2 spatial_filter_radius 0.75 sample_density 5
nbatches 2 white_level 200 brightness 1.5 gamma 2 cmap_inter 0 background 0 0.5 0
xform 0 density 0.5 color 1 var 2 0 2 0 0 0 0 coefs 0.5 0.1 0.2 0.5 -0.5 0.3
xform 2 color 0 var 0 0 0 0 0 0 3 1 coefs 0.5 0 0 0.5 0.5 0.3 density 0.25
;
)");
  // flam3 fills up with idle xforms, of which it takes the last for a final.
  const std::string script = R"(cat old.txt old.txt | flam3-convert | grep -v 'weight="0"\|finalxform' | tr ' ' '\n' |)"
                             R"( grep -v '^version=\|^temporal_\|^estimator_curve' | tr -d '/>' | sort)";
  EXPECT_EQ(output_of(ours(script)), output_of(script));
  EXPECT_EQ(output_of(ours("flam3-convert")), output_of("flam3-convert"));
  output_of("(" + ours("flam3-convert <old.txt") + ") | flam3-render");
  EXPECT_EQ(picture("00000.png").width, 64);
}

}  // namespace
}  // namespace flambeau::test
