// What flam3-genome prints, beside what flam3's does.

#include "flam3/tools.hpp"
#include "support/genomes.hpp"

namespace flambeau::test {
namespace {

class Genome : public BesideFlam3 {
 protected:
  Genome() {
    folder.write("pair.flam3", genomes(1));
    folder.write("template.flam3",
                 R"(<flame size="320 180" quality="77" oversample="2" passes="3" filter="0.8" filter_shape="mitchell"
  zoom="0.5" background="0.1 0.2 0.3" temporal_samples="60" temporal_filter_type="exp" temporal_filter_exp="-2"
  temporal_filter_width="1.2" estimator_radius="7" estimator_minimum="1" estimator_curve="0.6" gamma_threshold="0.03"
  highlight_power="1.5" palette_mode="linear" interpolation_type="linear" palette_interpolation="rgb"
  brightness="99" center="9 9" scale="9"/>)");
    folder.write("sparse.flam3", R"(<pick><flame quality="9" highlight_power="-1" filter_shape="gaussian"/></pick>)");
  }

  testing::AssertionResult agrees(const std::string& variables) const {
    // flam3 reads a motion's opacity, but forgets to print it.
    const std::string script = variables + R"( flam3-genome | sed '/<motion/s/ opacity="[^"]*"//')";
    return same_numbers(output_of(script), output_of(ours(script))) << " with " << variables;
  }

  /// Whether both print the same text, once `filter` has had it.
  void expect_same_text(const std::string& variables, const std::string& filter) const {
    const std::string script = variables + R"( flam3-genome | sed -E 's/(version|date)="[^"]*"/\1/g' | )" + filter;
    const std::string theirs = output_of(script);
    EXPECT_NE(theirs, "") << variables;
    EXPECT_EQ(output_of(ours(script)), theirs) << variables;
  }
};

TEST_F(Genome, SeededPairsAgreeNumberByNumber) {
  for (unsigned seed = 1; seed <= 20; ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    folder.write("pair.flam3", genomes(seed));
    folder.write("single.flam3", genomes(seed, {.count = 1}));
    const std::string frame = "nframes=20 frame=" + std::to_string(seed - 1);
    const std::string settings = std::array{"", "stagger=0.6", "unsmoother=1", "offset=0.5:-2"}[seed % 4];
    EXPECT_TRUE(agrees("sequence=pair.flam3 nframes=2 " + settings));
    EXPECT_TRUE(agrees("inter=pair.flam3 " + frame));
    EXPECT_TRUE(agrees("rotate=single.flam3 " + frame));
    EXPECT_TRUE(agrees("clone_all=pair.flam3"));
    std::string variables = std::array{"clone_all", "inter", "sequence", "clone_all", "inter"}[seed % 5];
    variables += "=pair.flam3 nframes=2 frame=1 template=template.flam3 ";
    EXPECT_TRUE(agrees(variables + settings));
  }
}

TEST_F(Genome, TheOtherModesAgreeToo) {
  folder.write("keys.flam3", genomes(2, {.count = 4, .time_step = 3, .smooth = true}));
  folder.write("straight.flam3", genomes(3, {.count = 3, .time_step = 3}));
  folder.write("crowded.flam3", R"(<flame palette="3">
<xform weight="1" linear="0.5" swirl="-0.6" disc="0.1" julia="0.4" bubble="0.7" heart="0.2" ex="0.3" chaos="1 2 3"/>
<xform weight="1" linear="1" coefs="0.5 0 0 0.5 0 0"/><xform weight="0.0001" linear="1"/>
<finalxform linear="1"/></flame>)");
  for (const std::string variables :
       {"animate=keys.flam3", "animate=straight.flam3 begin=1 end=4 stagger=0.5 template=sparse.flam3",
        "sequence=straight.flam3 nframes=3 loops=0", "clone_all=keys.flam3", "clone_all=pair.flam3 intpalette=1",
        "clone_all=pair.flam3 template=sparse.flam3", "clone_all=pair.flam3 flam27=1",
        R"(clone_all=pair.flam3 extras='nick="me" gen="244"')", "strip=pair.flam3 nframes=5 frame=1 offset=1:2",
        "clone=crowded.flam3", "clone=crowded.flam3 repeat=2 maxforms=2 template=template.flam3"}) {
    EXPECT_TRUE(agrees(variables));
  }
}

TEST_F(Genome, SymmetryGivesFlam3sXformsInItsOrder) {
  std::string flames = "<flames>";
  for (int kind = -16; kind <= 16; ++kind) {
    if (kind == 0) continue;
    flames += "<flame palette='1'><xform weight='1' swirl='1'/><symmetry kind='" + std::to_string(kind) + "'/></flame>";
  }
  folder.write("symmetric.flam3", flames + "</flames>");
  EXPECT_TRUE(agrees("clone_all=symmetric.flam3"));
}

TEST_F(Genome, Flam3ReadsEveryVariationAsWePrintIt) {
  std::string flame = "<flame palette='1'>";
  for (int i = 0; i < 99; ++i) flame += "<xform weight='1' var1='" + std::to_string(i) + "'/>";
  folder.write("all.flam3", flame + "</flame>");
  const std::string named = output_of("clone_all=all.flam3 flam3-genome | tee named.flam3");
  output_of(ours("clone_all=named.flam3 flam3-genome >ours.flam3"));
  const Outcome again = run("clone_all=ours.flam3 flam3-genome");
  EXPECT_EQ(again.err, "");
  EXPECT_TRUE(contains(named, "mobius_re_a"));
  EXPECT_TRUE(same_numbers(named, again.out));
}

TEST_F(Genome, TagsAndHistoryAreFlam3sToTheLetter) {
  output_of("nick=first id=1 clone=keys.flame flam3-genome >a; gen=2 clone=a flam3-genome >b");
  const std::string skeleton = "grep -v '<color' | sed -E 's/<(xform|flame) .*//'";
  for (const std::string variables :
       {"clone=b clone_action=again nick=me url='http://x/y' id=3 gen=4 sheep_gen=5 sheep_id=6 comment='<a>b</a>'",
        "clone=b print_edit_depth=2", "clone=b noedits=1", "clone=b enclosed=0", "clone_all=b enclosed=0",
        "rotate=b frame=3", "sequence=keys.flame nframes=2", "strip=b nframes=2", "animate=b"}) {
    expect_same_text(variables, skeleton);
  }
}

TEST_F(Genome, APlainFlameIsFlam3sToTheLetter) {
  folder.write("plain.flam3", keyframe(0, "name='plain' id='5' notes='forgotten'"));
  for (const std::string variables : {"", "template=template.flam3", "flam27=1"}) {
    expect_same_text("clone_all=plain.flam3 " + variables, "grep -v swirl | sed 's/ -0 / 0 /'");
  }
  // flam3 pads a byte with a space where we have a zero.
  expect_same_text("clone_all=plain.flam3 hexpalette=1", R"(sed -n '/<palette/,$p' | tr 0 ' ')");
}

}  // namespace
}  // namespace flambeau::test
