// flam3, Fractorium, Apophysis and FLAM3 for Houdini.

#include <cmath>

#include "format/samples.hpp"

namespace flambeau::test {
namespace {

TEST(Dialect, IsFoundForEachFlameAndCanBeOverridden) {
  const std::vector<std::pair<std::string, std::string>> cases{{flam3, "flam3"},
                                                               {"", "flam3"},
                                                               {R"(version="Fr0st 1.4")", "flam3"},
                                                               {fractorium, "fractorium"},
                                                               {apophysis, "apophysis"},
                                                               {apophysis7x, "apophysis7x"},
                                                               {R"(version="Apophysis AV 1")", "apophysis7x"},
                                                               {R"(new_linear="1")", "apophysis7x"},
                                                               {houdini, "houdini"},
                                                               {jwildfire, "jwildfire"},
                                                               {R"(version="0.16" cam_zoom="1")", "jwildfire"}};
  std::string text;
  for (const auto& test : cases) text += flame_xml(test.first);
  const std::vector<Entry> found = parse(text, ""), forced = parse(text, "", {.dialect = "Fractorium"});
  ASSERT_EQ(found.size(), cases.size());
  for (std::size_t i = 0; i < cases.size(); ++i) {
    EXPECT_EQ(found[i].dialect, cases[i].second);
    EXPECT_EQ(found[i].line, 1 + 4 * i);
    EXPECT_EQ(forced[i].dialect, "fractorium");
  }
  EXPECT_EQ(forced[0].flame, flame_of(flame_xml(fractorium)));
}

TEST(Dialect, Flam3) {
  const Flame flame = flame_of(flame_xml(flam3 + R"(zoom="-1" oversample="2")", R"(rings2="1")",
                                         R"(<xform weight="2"/><symmetry kind="-2"/>)" + two_colors));
  EXPECT_EQ(flame.width, 100);
  EXPECT_EQ(flame.camera.scale, 50);
  EXPECT_EQ(flame.camera.zoom, -1);
  EXPECT_EQ(flame.supersample, 2);
  EXPECT_EQ(flame.estimator, (Estimator{9, 0, 0.4}));
  EXPECT_EQ(flame.tone, (Tone{.exposure = 268.0 / 256, .output_gain = 256.0 / 255}));
  EXPECT_EQ(flame.filter.style, Filter::Style::flam3);
  EXPECT_EQ(flame.opacity_rule, OpacityRule::logarithmic);
  EXPECT_EQ(flame.orbits, (Orbits{10000, 15}));
  const Layer& layer = flame.layers[0];
  EXPECT_EQ(layer.palette, (Palette{{{1, 0, 0}, {0, 0, 1}}, Palette::Mode::step, Palette::Span::entries}));
  ASSERT_EQ(layer.xforms.size(), 4);
  EXPECT_EQ(layer.xforms[0].variations[0], (Variation{"rings2", 1, {{"val", 0}}, Stage::regular, Flavor::flam3}));
  EXPECT_EQ(layer.xforms[1].color, 1);
}

TEST(Dialect, Fractorium) {
  const Flame flame =
      flame_of(flame_xml(fractorium + R"(zoom="-1" gamma="0" logscale_k2="0.5" sub_batch_size="500" fuse="40")",
                         R"(rings2="1" symmetry="1" var_color="0.5")", R"(<symmetry kind="3"/>)" + two_colors));
  EXPECT_EQ(flame.camera.zoom, 0);
  EXPECT_EQ(flame.tone, (Tone{.gamma = 0.01, .highlight_power = 1, .density_scale = 0.5}));
  EXPECT_EQ(flame.opacity_rule, OpacityRule::linear);
  EXPECT_EQ(flame.orbits, (Orbits{500, 40, 1, INFINITY}));
  EXPECT_EQ(flame.layers[0].palette, (Palette{{{1, 0, 0}, {0, 0, 1}}, Palette::Mode::linear, Palette::Span::gaps}));
  EXPECT_EQ(flame.layers[0].xforms,
            (std::vector<Xform>{{.variations = {{"rings2", 1, {{"val", 1}}}}, .direct_color = 0.5}}));
}

TEST(Dialect, Apophysis) {
  const Flame flame = flame_of(
      flame_xml(apophysis7x + R"(estimator_radius="9" cam_dist="4" angle="-3.14159265358979" soloxform="1")", "",
                R"(<xform weight="1"/><xform weight="1"/><finalxform enabled="0" swirl="1"/>)" + two_colors));
  EXPECT_EQ(flame.estimator.radius, 0);
  EXPECT_EQ(flame.tone.gamma_threshold, 0);
  EXPECT_EQ(flame.layers[0].palette.span, Palette::Span::gaps);
  EXPECT_EQ(flame.camera.perspective, 0.25);
  EXPECT_NEAR(flame.camera.rotate, 180, 1e-9);
  EXPECT_EQ(flame.opacity_rule, OpacityRule::probability);
  EXPECT_TRUE(flame.layers[0].finals.empty());
  for (const int i : {0, 1, 2}) EXPECT_EQ(flame.layers[0].xforms[i].opacity, i == 1 ? 1 : 0);
  EXPECT_EQ(flame_of(flame_xml(apophysis)).tone.gamma_threshold, 0.01);
  EXPECT_EQ(xform_of(apophysis, R"(plotmode="off")").opacity, 0);
}

TEST(Dialect, ApophysisFlattensXformsThatHaveNo3dVariation) {
  EXPECT_EQ(names_in(xform_of(apophysis7x, R"(linear="1")")), "linear flatten");
  EXPECT_EQ(names_in(xform_of(apophysis7x, R"(linear="1" zcone="1")")), "linear zcone");
  EXPECT_EQ(names_in(xform_of(apophysis7x, R"(linear="1" zcone="0")")), "linear flatten");
  EXPECT_EQ(names_in(xform_of(apophysis7x + R"(new_linear="1")", R"(linear="1")")), "linear");
  EXPECT_EQ(names_in(xform_of(fractorium, R"(post_swirl="1" flatten="1" linear="1")")), "linear flatten post:swirl");
}

TEST(Dialect, ColorSpeedHasTwoSpellings) {
  EXPECT_EQ(xform_of(flam3, R"(color_speed="0.1" symmetry="0.5")").color_speed, 0.25);
  EXPECT_EQ(xform_of(flam3, R"(symmetry="0.5" color_speed="0.1")").color_speed, 0.1);
  EXPECT_EQ(xform_of(jwildfire, R"(symmetry="0.5" color_speed="0.1")").color_speed, 0.25);
  EXPECT_FALSE(xform_of(flam3, R"(symmetry="0.5")").animate);
  EXPECT_EQ(xform_of(flam3, R"(color="0.75 0")").color, 0.75);
}

TEST(Dialect, Houdini) {
  const Xform xform = xform_of(houdini + R"(flam3h_f3c="1")", R"(pre_blur="1" symmetry="-1")");
  EXPECT_EQ(xform.variations[0], (Variation{"gaussian_blur", 1, {}, Stage::pre, Flavor::apophysis}));
  EXPECT_EQ(xform.color_speed, 1);
  EXPECT_EQ(xform_of(houdini + R"(flam3h_f3c="0")", R"(sin="1")").variations[0].flavor, Flavor::fractorium);
  const Flame flame = flame_of(flame_xml(houdini + R"(flam3h_hsv="0.5 0.5 4")", "", "<palette>800000</palette>"));
  EXPECT_EQ(flame.layers[0].palette.colors, (std::vector<Color>{{0.5, 1, 1}}));
  EXPECT_EQ(flame.tone.highlight_power, 1);
}

TEST(Names, OldOnesAreUnderstood) {
  EXPECT_EQ(names_in(xform_of(flam3, R"(pre_blur="1" cross2="1" logn="1" GAUSSIAN="1")")),
            "pre:gaussian_blur cross log gaussian_blur");
  EXPECT_EQ(names_in(xform_of(fractorium, R"(pre_blur="1" gaussian="1")")), "pre:blur gaussian");
  EXPECT_EQ(names_in(xform_of(flam3, R"(bwraps7="1" mobius="1" mobius_radius="2" post_scrop="1" pre_spin_z="1")")),
            "pre:rotate_z bwraps mobius_strip post:post_smartcrop");
  EXPECT_EQ(names_in(xform_of(flam3, R"(var1="3")")), "swirl");
  EXPECT_EQ(names_in(xform_of(flam3, R"(var="0.5 0 0.5")")), "linear spherical");
  const auto parameter = [](const std::string& xform, const std::string& name) {
    return xform_of(apophysis7x + R"(new_linear="1")", xform).variations[0].parameters.at(name);
  };
  for (const std::string spelling : {"Re_B", "mobius_re_b", "Mobius_Re_B"}) {
    EXPECT_EQ(parameter(spelling + R"(="7" mobius="1")", "Re_B"), 7);
  }
  EXPECT_EQ(parameter(R"(oscilloscope="1" oscope_damping="7")", "damping"), 7);
  EXPECT_EQ(parameter(R"(bwraps2="1" bwraps2_gain="7")", "gain"), 7);
  EXPECT_EQ(parameter(R"(pixel_flow="1" len="7")", "len"), 7);
  EXPECT_EQ(parameter(R"(post_scrop="1" post_scrop_edge="7")", "edge"), 7);
  EXPECT_EQ(parameter(R"(waves2_radial="1" waves2_radial_w2r_null="7")", "null"), 7);
  EXPECT_EQ(parameter(R"(mobius="1" mobius_radius="7")", "radius"), 7);
  EXPECT_EQ(parameter(R"(radial_gaussian="1" radial_gaussian_angle="7")", "angle"), 7);
  EXPECT_EQ(parameter(R"(pre_curl="1" curl="1" curl_c1="3" pre_curl_c1="7")", "c1"), 7);
  const std::string mixed_case = R"(post_circle_rand="1" post_Circle_Rand_X="7")";
  EXPECT_EQ(names_in(xform_of(fractorium, mixed_case)), "post:Circle_Rand");
  EXPECT_EQ(xform_of(fractorium, mixed_case).variations[0].parameters.at("X"), 7);
  EXPECT_EQ(parameter(R"(julian="1" power="7")", "power"), 1);
}

TEST(Names, OnlyAWeightMakesAnUnknownVariation) {
  const Entry idle =
      entry_of(flame_xml("", R"(linear="1" julian_power="3" oscope_damping="1" odd="0" odd_p="2" note="hi")"));
  EXPECT_EQ(idle.error, "");
  EXPECT_EQ(idle.variations, Strings{"linear"});
  EXPECT_EQ(idle.unsupported, Strings{});
  EXPECT_EQ(entry_of(flame_xml("", R"(julian="1" julian_twist="2")")).unsupported, Strings{"julian_twist"});

  const std::string text = flame_xml("", R"(linear="1" odd="1" odd_p="2" linear_odd="1" linear_odd_p="1")");
  EXPECT_EQ(entry_of(text).unsupported, (Strings{"linear_odd", "odd"}));
  EXPECT_EQ(entry_of(text).variations, (Strings{"linear", "linear_odd", "odd"}));
  EXPECT_FALSE(entry_of(text).flame.has_value());
  EXPECT_EQ(names_in(flame_of(text, {.ignore_unknown = true}).layers[0].xforms[0]), "linear");
}

TEST(Curves, AreSortedSplinesOrBeziersAndNeutralOnesAreEmpty) {
  const std::string straight = "0 0 1 0 0 1 1 1 1 1 1 1 ";
  const std::string curves =
      "curves=\"" + straight + "0 0 1 0.75 0.5 2 0.25 0.5 1 1 1 1 " + straight + straight + "\" ";
  const Curve spline{Curve::Kind::spline, {{0, 0}, {0.25, 0.5}, {0.75, 0.5}, {1, 1}}};
  const Curve bezier{Curve::Kind::bezier, {{0, 0}, {0.75, 0.5, 2}, {0.25, 0.5}, {1, 1}}};
  using Curves = std::array<Curve, 4>;
  EXPECT_EQ(flame_of(flame_xml(fractorium + curves)).tone.curves, (Curves{Curve{}, spline}));
  EXPECT_EQ(flame_of(flame_xml(apophysis7x + curves)).tone.curves, (Curves{Curve{}, bezier}));
  const std::string neutral_red = R"(red_curve="1 1 0 0 0.5 0.5" )";
  EXPECT_EQ(flame_of(flame_xml(fractorium + curves + neutral_red)).tone.curves, Curves{});
  EXPECT_EQ(flame_of(flame_xml(fractorium + neutral_red + curves)).tone.curves[1], spline);
}

}  // namespace
}  // namespace flambeau::test
