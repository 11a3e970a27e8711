#include "cli/program.hpp"

namespace flambeau::test {
namespace {

class Curves : public Cli {
 protected:
  const std::string curves = " --curve zoom=0:0,0.2:1 --curve 'xforms.2.swirl=0:0,eased,0.2:1' --quality 5 ";
};

TEST_F(Curves, AMomentHasThePixelsOfItsFrame) {
  for (const char* play :
       {"one.flame", "one.flame --loop --seconds 0.2", "pack.flame --sequence --frames 6", "pack.flame --index 1"}) {
    output_of("rm -f *.png; flambeau animate" + curves + play + " -o f%d.png && flambeau render" + curves + play +
              " --at 0.1 -o at.png");
    EXPECT_EQ(output_of("ls f*.png | wc -l"), "6\n") << play;
    EXPECT_EQ(picture("at.png").pixels, picture("f3.png").pixels) << play;
    EXPECT_NE(picture("at.png").pixels, picture("f2.png").pixels) << play;
  }
  output_of("flambeau render pack.flame --index 1 --at 0.1 --set temporal_samples=1 -o sharp.png" + curves);
  EXPECT_NE(picture("sharp.png").pixels, picture("at.png").pixels);
}

TEST_F(Curves, ThatAreStoredPlayAlike) {
  output_of("flambeau convert one.flame --set gamma=2 --curve scale=0:10,1:40 --curve 'rotate=sin(20)' -o kept.flame");
  output_of("flambeau render kept.flame --at 0.3 --size 24x16");
  EXPECT_EQ(picture("kept.png").pixels,
            render("--set gamma=2 --curve scale=0:10,1:40 --curve 'rotate=sin(20)' --at 0.3 --size 24x16").pixels);
}

TEST_F(Curves, OfAnotherJobAreNotResumed) {
  output_of("flambeau animate one.flame --end 2 -o f%d.png" + curves);
  EXPECT_TRUE(fails("flambeau animate one.flame --skip-existing -o f%d.png --curve rotate=0:0,0.2:9" + curves, 1,
                    "moves otherwise"));
  output_of("flambeau animate one.flame --skip-existing -o f%d.png" + curves);
  EXPECT_EQ(output_of("ls f*.png | wc -l"), "6\n");
}

TEST_F(Curves, AreCheckedBeforeAnyFrame) {
  const std::string animate = "flambeau animate one.flame -o f%d.png --curve ";
  EXPECT_TRUE(fails(animate + "xforms.7.weight=0:1,1:2", 1, R"(unknown setting "xforms.7.weight")"));
  EXPECT_TRUE(fails(animate + "zoom=2:1,1:2", 2, R"("zoom": the keys must be in order of time)"));
  EXPECT_TRUE(fails(animate + "estimator_radius=0:0,hold,7.1:90,7.13:0,9:0 --supersample 4", 1,
                    "at 7.1 seconds, the curves of estimator_radius"));
  EXPECT_TRUE(fails(animate + "'rotate=sin(9)'", 1, "give the length with --seconds"));
  EXPECT_TRUE(fails(animate + "'rotate=sin(9,1/turn)'", 2, "needs --loop"));
  EXPECT_TRUE(fails(animate + "zoom=0:0,2:1 --curve zoom=2:1,4:0", 2, "sets zoom twice"));
  EXPECT_TRUE(fails("flambeau convert one.flame --curve zoom=0:0 --curve zoom=2:1 -o two.flame", 2, "sets zoom twice"));
  EXPECT_TRUE(fails("flambeau render one.flame --curve zoom=0:1 --seconds 2 --at 50", 1, "past the end"));
  EXPECT_TRUE(fails("flambeau render one.flame --curve zoom=0:1", 2, "--curve needs --at"));
  EXPECT_TRUE(fails("flambeau convert one.flame --curve zom=0:1 -o two.flame", 1, R"(unknown setting "zom")"));
}

}  // namespace
}  // namespace flambeau::test
