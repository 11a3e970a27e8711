// What GIMP's Flame filter saves, and flam3 wrote before it had XML.

#include "format/samples.hpp"

namespace flambeau::test {
namespace {

const std::string text_flame = R"(time 2
image_size 96 72 center 0.5 -1 pixels_per_unit 25  # a remark; with xform 3 in it
spatial_oversample 2 spatial_filter_radius 0.75 sample_density 5
nbatches 1 white_level 200
brightness 1.5 gamma 2 cmap_inter 0
xform 0 density 0.5 color 1
var 3 0 1 0 0 0 0
coefs 0.5 0.1 0.2 0.6
 -0.5 0.3
xform 2 color 0.25 coefs 1 0 0 1 0 0 density 3
palette 255 0 0 0 51 255
;
)";

TEST(TextFlames, AreTheFlamesThatXmlWouldGive) {
  const Flame expected = flame_of(R"(<flame time="2" size="96 72" center="0.5 -1" scale="25" supersample="2"
    filter="0.75" quality="5" passes="1" brightness="1.5" gamma="2" vibrancy="0" estimator_radius="0"
    gamma_threshold="0" highlight_power="0" temporal_samples="1" interpolation_type="linear" palette_interpolation="hsv">
    <xform weight="1" color="1" linear="0.75" spherical="0.25" coefs="0.5 0.1 0.2 0.6 -0.5 0.3"/>
    <xform weight="0" linear="1"/> <xform weight="3" color="0.25" linear="1"/>
    <palette count="2">FF0000 0033FF</palette></flame>)");
  EXPECT_EQ(flame_of(text_flame), expected);
  EXPECT_EQ(flame_of("\xEF\xBB\xBFtime flies; here is one:\r\n" + text_flame + "color me impressed"), expected);
  EXPECT_EQ(flame_of("Ann wrote:\n> xform 0\n> coefs 1 0 0\n> 1 0 7\n> ;\n").layers[0].xforms[0].affine.f, 7);
}

TEST(TextFlames, GimpNumbersVariationsInItsOwnOrder) {
  const auto variation = [](int index, int count) {
    std::string text = "xform 0 coefs 1 0 0 1 0 0 var";
    for (int i = 0; i < count; ++i) text += i == index ? " 1" : " 0";
    return names_in(flame_of(text + ";").layers[0].xforms[0]);
  };
  EXPECT_EQ(variation(6, 7), "bent");
  EXPECT_EQ(variation(7, 29), "handkerchief");
  EXPECT_EQ(variation(28, 29), "gaussian_blur");
  EXPECT_EQ(variation(6, 18), "handkerchief");
}

TEST(TextFlames, ABrokenOneIsNamedAndSpoilsNoOther) {
  const std::vector<Entry> entries =
      parse("gamma 2\nxform 0 coefs 1 0 0 1 0 0 var 1 x;\n" + text_flame + "xform 0 coefs 1 0 0 1 0 0", "old");
  ASSERT_EQ(entries.size(), 3);
  EXPECT_TRUE(contains(entries[0].error, "old:2: var is \"1 x\""));
  EXPECT_EQ(entries[1].flame, flame_of(text_flame));
  EXPECT_TRUE(contains(entries[2].error, "old:15: the file ends before"));
  EXPECT_TRUE(refuses([] { parse("xform 1e9 coefs 1 0 0 1 0 0;", "old"); }, "on line 1, xform is \"1e9\""));
}

TEST(TextFlames, ProseAboutCoefsDoesNotHideXml) {
  EXPECT_EQ(flame_of("xform 2 has coefs 1 0 0 1 0 0;\n" + flame_xml("")), flame_of(flame_xml("")));
}

}  // namespace
}  // namespace flambeau::test
