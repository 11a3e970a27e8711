// The names that Apophysis's plug-ins give to their parameters.

#include "format/samples.hpp"

namespace flambeau::test {
namespace {

TEST(PlugIns, TheirOwnNamesSetParameters) {
  for (const auto& [variation, attribute, parameter] :
       std::initializer_list<std::array<std::string, 3>>{{"bubbleT3D", "_symmetryZ", "symmetryZ"},
                                                         {"bubbleT3D", "_modusBlur", "modusBlur"},
                                                         {"pre_bubbleT3D", "pre__modusBlur", "modusBlur"},
                                                         {"bubbleT3D", "number_of_stripes", "number_of_stripes"},
                                                         {"pow_block", "pow_root", "root"},
                                                         {"mobius", "mobius_rotate_x", "rotate_x"},
                                                         {"mobius_strip", "mobius_rect_x", "rect_x"},
                                                         {"splits3D", "splits_z", "z"},
                                                         {"bwraps", "bwraps7_gain", "gain"},
                                                         {"phoenix_julia", "phoenixjulia_dist", "dist"},
                                                         {"radial_blur", "radial_gaussian_angle", "angle"},
                                                         {"w", "faber_w_star", "star"},
                                                         {"pre_dcztransl", "pre_ztransl_clamp", "clamp"}}) {
    const Entry entry =
        entry_of(flame_xml(apophysis7x + "new_linear='1'", variation + "='1' " += attribute + "='0.875'"));
    ASSERT_TRUE(entry.flame) << entry.error;
    EXPECT_EQ(entry.unsupported, Strings{});
    EXPECT_EQ(entry.flame->layers[0].xforms[0].variations.front().parameters.at(parameter), 0.875) << attribute;
  }
}

TEST(PlugIns, WorkingsAndUnusedParametersAreNoVariations) {
  const std::string used = "rotate_x='0.2' pre_rotate_y='1' pow_block='1' pow_numerator='5' ";
  for (const std::string idle : {"rx_sin", "rx_cos", "ry_sin", "pre_ry_cos", "rotate_x_sin", "pow_power", "_symmetryZ",
                                 "blockSize", "x_distort", "octapol_r"}) {
    const std::string attributes = used + idle + "='0.3'";
    EXPECT_EQ(entry_of(flame_xml(apophysis7x, attributes)).unsupported, Strings{}) << idle;
    EXPECT_EQ(xform_of(apophysis7x, attributes), xform_of(apophysis7x, used)) << idle;
  }
  EXPECT_EQ(entry_of(flame_xml(apophysis7x, "splits='1' splits_z='1'")).unsupported, Strings{"splits_z"});
  EXPECT_TRUE(contains(entry_of(flame_xml(apophysis7x, "sine='1'")).error, "unknown variation \"sine\""));
}

TEST(PlugIns, ASavedPowerStandsInForTheNumerator) {
  EXPECT_EQ(xform_of(apophysis7x, "pow_block='1' pow_denominator='4' pow_power='2.5'"),
            xform_of(apophysis7x, "pow_block='1' pow_denominator='4' pow_numerator='10'"));
}

}  // namespace
}  // namespace flambeau::test
