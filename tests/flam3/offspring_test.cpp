// Random flames, mutants, crosses and clones. They are not flam3's, but flam3 must be able to use them.

#include <pugixml.hpp>
#include <set>

#include "flam3/tools.hpp"

namespace flambeau::test {
namespace {

class Offspring : public Tools {
 protected:
  /// The flames that our flam3-genome prints.
  pugi::xml_node bred(const std::string& variables) {
    EXPECT_TRUE(document_.load_string(output_of(ours("seed=1 tries=1 " + variables + " flam3-genome")).c_str()));
    return document_.child("pick");
  }

  static std::string action_of(pugi::xml_node flame) { return flame.child("edit").attribute("action").value(); }

 private:
  pugi::xml_document document_;
};

TEST_F(BesideFlam3, Flam3RendersOurOffspringWithoutComplaint) {
  folder.write("small.flame", "<flame size='16 12' quality='1' supersample='1'/>");
  for (const std::string mode : {"", "mutate=keys.flame", "cross0=keys.flame cross1=pack.flame", "flam27=1"}) {
    const std::string children =
        output_of(ours("seed=1 tries=1 repeat=3 template=small.flame " + mode + " flam3-genome"));
    folder.write("children.flame", children);
    const Outcome outcome = run("rm -f 0*; verbose=0 in=children.flame flam3-render; ls 0*");
    EXPECT_EQ(outcome.err, "") << mode;
    EXPECT_EQ(outcome.out, "00000.png\n00001.png\n00002.png\n") << mode;
  }
}

TEST_F(Offspring, TheSeedDecides) {
  const auto with = [&](const std::string& seed) { return output_of(ours(seed + " noedits=1 tries=1 flam3-genome")); };
  const std::string first = with("seed=1");
  EXPECT_EQ(first, with("seed=1"));
  EXPECT_NE(first, with("seed=1 isaac_seed=x"));
  EXPECT_NE(with(""), with(""));
}

TEST_F(Offspring, RandomFlamesKeepToTheirLimits) {
  const std::set<std::string> allowed{"weight", "color",   "color_speed", "animate",   "coefs", "post",
                                      "chaos",  "opacity", "linear",      "spherical", "swirl"};
  int time = 0;
  for (const pugi::xml_node flame : bred("repeat=4 use_vars=0,2,3 maxforms=3")) {
    EXPECT_EQ(flame.attribute("time").as_int(), time++);
    EXPECT_TRUE(action_of(flame).starts_with("random"));
    const pugi::xpath_node_set xforms = flame.select_nodes("xform|finalxform");
    EXPECT_LE(xforms.size(), 3U);
    for (const pugi::xpath_node& xform : xforms) {
      for (const pugi::xml_attribute attribute : xform.node().attributes()) {
        EXPECT_TRUE(allowed.contains(attribute.name())) << attribute.name();
      }
    }
  }
  EXPECT_EQ(time, 4);
}

TEST_F(Offspring, AChildNamesItsMethodAndItsParents) {
  const pugi::xml_node mutant = bred("mutate=one.flame method=all_coefs").child("flame");
  EXPECT_STREQ(mutant.attribute("name").value(), "mutation 0 of one");
  EXPECT_EQ(action_of(mutant), "mutate all coefs");
  EXPECT_EQ(action_of(bred("cross0=one.flame cross1=one.flame method=union").child("flame")), "cross union");

  EXPECT_EQ(output_of(ours("export tries=1; gen=244 id=7 clone=one.flame flam3-genome >a; id=9 clone=one.flame "
                           "flam3-genome >b; cross0=a cross1=b flam3-genome >c; clone=c flam3-genome >d;"
                           "find_parents=d flam3-genome")),
            "GEN=244 ID=7\nID=9\n");
}

TEST_F(Offspring, LimitsOnBrightnessRejectFlames) {
  const std::string script = " seed=1 tries=2 mutate=one.flame method=color_palette flam3-genome";
  EXPECT_FALSE(contains(run(ours("avg=0 black=0 white=1" + script)).err, "no try at flame 0 passed"));
  for (const std::string limit : {"avg=250 black=0 white=1", "avg=0 black=1 white=1", "avg=0 black=0 white=-1"}) {
    EXPECT_TRUE(contains(run(ours(limit + script)).err, "no try at flame 0 passed")) << limit;
  }
}

}  // namespace
}  // namespace flambeau::test
