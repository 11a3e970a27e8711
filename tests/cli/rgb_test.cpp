#include "cli/program.hpp"

namespace flambeau::test {
namespace {

class FixedColors : public Cli {
 protected:
  const std::string green = "--set xforms.0.rgb=0,1,0 --set xforms.0.rgb_share=1";
};

TEST_F(FixedColors, ThePictureCarriesThem) {
  output_of("flambeau render one.flame -o green.png " + green + " && flambeau render green.png -o again.png");
  EXPECT_NE(picture("green.png"), render());
  EXPECT_EQ(picture("again.png"), picture("green.png"));
}

TEST_F(FixedColors, ThreeRanksInBandsGiveThePixelsOfOne) {
  if (!has_mpi()) GTEST_SKIP() << "MPI is missing, or leaks under the sanitizer";
  const std::string options = green + " --size 96x400";
  output_of(mpirun(3) + " '" FLAMBEAU_PROGRAM "' render one.flame --mpi --memory-limit 1MB " + options);
  EXPECT_EQ(picture("one.png"), render(options));
}

}  // namespace
}  // namespace flambeau::test
