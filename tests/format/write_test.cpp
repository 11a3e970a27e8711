#include <algorithm>
#include <cmath>

#include "format/samples.hpp"

namespace flambeau::test {
namespace {

Document written(const Flame& flame, const std::string& dialect = "") { return to_xml({&flame, 1}, dialect); }

TEST(Write, AFlameStaysInItsOwnDialect) {
  const std::string xform =
      R"(symmetry="0.5" pre_blur="0.1" mobius="1" Re_B="2" oscilloscope="1" oscope_damping="3" chaos="2")";
  for (const std::string& version : {flam3, fractorium, apophysis7x, jwildfire}) {
    const Entry entry = entry_of(flame_xml(version, xform, R"(<finalxform swirl="1"/>)" + full_palette()));
    const Flame flame = entry.flame.value_or(Flame{});
    const Entry again = entry_of(written(flame).xml);
    EXPECT_EQ(again.flame, flame);
    EXPECT_EQ(again.dialect, entry.dialect);
  }
}

TEST(Write, WhatIsNotUnderstoodIsKept) {
  const std::string text = flame_xml(flam3 + R"(nick="me &amp; you" passes="60")", R"(linear="1" odd="2" odd_p="3")",
                                     R"(<edit date="today"><edit action="a<b"/>note</edit>)" + full_palette());
  for (const std::string dialect : {"", "flam3", "fractorium", "apophysis", "flambeau"}) {
    const std::string xml = written(flame_of(text, {.ignore_unknown = true}), dialect).xml;
    EXPECT_TRUE(contains(xml, R"( nick="me &amp; you" passes="60")"));
    EXPECT_TRUE(contains(xml, R"( odd="2" odd_p="3")"));
    EXPECT_TRUE(contains(xml, R"(<edit date="today">note<edit action="a&lt;b"/></edit>)"));
  }
}

TEST(Write, JWildfiresAttributesBecomeXmlAndNeverPassForVariations) {
  const std::string xform = R"(curl="1" curl_fx_priority="1" curl_c1="2" curl_c1_point_count="1" curl_c1_x0="3"
      julian="0" julian_twist="2" swirl="1" swirl#4#="1" swirl#4#_amountCurve_x0="3" odd="0" odd_Red Fac./2="x")";
  const std::string xml = written(flame_of(flame_xml(jwildfire, xform)), "flambeau").xml;
  EXPECT_EQ(entry_of(xml).error, "");
  EXPECT_TRUE(contains(xml, R"( odd_Red-Fac.-2="x")"));
  EXPECT_FALSE(contains(xml, "#"));
}

TEST(Write, AParameterThatWasNotReadDoesNotComeBack) {
  for (const std::string xform :
       {R"(curl="1" curl_c2="")", R"(bwraps7="1" bwraps7_gain="3" bwraps_gain="5" bwraps_fx_priority="1")"}) {
    const Flame flame = flame_of(flame_xml(flam3, xform));
    EXPECT_EQ(flame_of(written(flame).xml), flame) << xform;
  }
}

TEST(Write, NamesAreEscaped) {
  Flame flame = flame_of(flame_xml(flam3));
  flame.name = "\"/><flame a=\"&\n\xC3\xA9";
  EXPECT_TRUE(contains(written(flame).xml, "name=\"&quot;/&gt;&lt;flame a=&quot;&amp;&#10;\xC3\xA9\""));
  EXPECT_EQ(flame_of(written(flame).xml), flame);
  flame.name = "bell\a\xFF";
  EXPECT_EQ(flame_of(written(flame).xml).name, "bell\xEF\xBF\xBD\xEF\xBF\xBD");
}

TEST(Write, ForFlam3ThePictureIsPutInItsTerms) {
  const Flame flame = flame_of(flame_xml(
      apophysis7x, R"(color="1" twintrian="1" linear="0.5" opacity="0.1" pre_blur="1" mobius="1" oscilloscope="1")",
      full_palette()));
  const Document document = written(flame, "flam3");
  for (const std::string name : {" twintrian=", " pre_blur=", " mobius_re_a=", " oscope_damping="})
    EXPECT_TRUE(contains(document.xml, name));
  EXPECT_FALSE(contains(document.xml, "flatten"));
  EXPECT_EQ(document.lost[0], Strings{});
  const Flame theirs = flame_of(document.xml);
  EXPECT_DOUBLE_EQ(theirs.tone.brightness * theirs.tone.exposure, 4);
  EXPECT_DOUBLE_EQ(theirs.layers[0].xforms[0].opacity, 0.5);
  EXPECT_EQ(theirs.layers[0].xforms[0].color * 256, 255);
  EXPECT_EQ(theirs.estimator.radius, 0);
  const Flame plain = flame_of(flame_xml(fractorium, R"(spherical="1" julian="1" julian_power="-3")", full_palette()));
  EXPECT_EQ(written(plain, "flam3").lost[0], Strings{});
}

TEST(Write, ForFractoriumANegativeZoomGoesIntoScaleAndQuality) {
  const Flame flame =
      flame_of(written(flame_of(flame_xml(flam3 + R"(zoom="-1" scale="80" quality="40")")), "fractorium").xml);
  EXPECT_EQ(flame.camera, (Camera{.scale = 40}));
  EXPECT_EQ(flame.quality, 10);
}

TEST(Write, OnlyAChosenEscapeRadiusIsMissed) {
  for (const std::string dialect : {"flam3", "fractorium"}) {
    for (const double radius : {100.0, 1e10, HUGE_VAL}) {
      Flame flame = flame_of(flame_xml(flam3, R"(linear="1")", full_palette()));
      flame.orbits.escape_radius = radius;
      EXPECT_EQ(written(flame, dialect).lost[0], radius == 100 ? Strings{"the escape radius"} : Strings{});
      EXPECT_EQ(flame_of(written(flame).xml).orbits.escape_radius, radius);
    }
  }
}

TEST(Write, WhatTheTargetCannotExpressIsNamed) {
  Flame flame = flame_of(flame_xml(fractorium + R"(cam_pitch="1" red_curve="0 0.5 1 1" fuse="99")",
                                   R"(zcone="1" sin="1" swirl="1" swirl#1#="1")",
                                   R"(<finalxform linear="1"/><finalxform linear="1"/>)" + two_colors));
  flame.layers.push_back(flame.layers[0]);
  const Strings lost = written(flame, "flam3").lost[0];
  for (const std::string what : {"the 3D camera", "colour curves", "fuse", "layers after the first",
                                 "final xforms after the first", "the variation zcone", "fractorium's formula for sin",
                                 "a second swirl in one xform", "a palette of 2 colours"}) {
    EXPECT_EQ(std::ranges::count(lost, what), 1) << what;
  }
  EXPECT_EQ(written(flame).lost[0], Strings{});
}

TEST(Write, PreVariationsAloneKeepTheirMeaningOrAreNamed) {
  const auto read = [](const std::string& version) {
    return flame_of(flame_xml(version + R"(new_linear="1")", R"(pre_gaussian_blur="1")", full_palette()));
  };
  const auto last = [](const Flame& flame) { return flame.layers[0].xforms[0].variations.back(); };
  for (const std::string& version : {flam3, apophysis7x, jwildfire}) {
    EXPECT_EQ(names_in(read(version).layers[0].xforms[0]), "pre:gaussian_blur linear") << version;
    EXPECT_EQ(last(read(version)).weight, 0);
  }
  EXPECT_EQ(last(read(fractorium)).stage, Stage::pre);

  EXPECT_EQ(entry_of(written(read(flam3)).xml).dialect, "flam3");
  EXPECT_EQ(written(read(flam3), "fractorium").lost[0],
            Strings{"the fall to the origin of an xform with pre variations alone"});
  EXPECT_EQ(last(flame_of(written(read(fractorium), "flam3").xml)), Variation{.flavor = Flavor::flam3});
}

TEST(Write, AParameterThatOnlyFlam3TakesIsNamed) {
  const Flame flame = flame_of(flame_xml(flam3, R"(pie="1" pie_slices="2.25" pie_thickness="0.5")", full_palette()));
  EXPECT_EQ(written(flame, "fractorium").lost[0], Strings{"pie_slices of 2.25, which becomes 2"});
  EXPECT_EQ(written(flame, "flam3").lost[0], Strings{});
}

TEST(Write, RefusesWhatCannotBeWritten) {
  Flame flame = flame_of(flame_xml(flam3));
  EXPECT_TRUE(refuses([&] { written(flame, "chaotica"); }, "these can: flam3, fractorium"));
  EXPECT_TRUE(refuses([] { written({}); }, "there is no xform"));
  flame.extras.attributes = {{"a=\"b", ""}};
  EXPECT_TRUE(refuses([&] { written(flame); }, "cannot be the name of an attribute"));
  flame.extras = {};
  flame.layers[0].xforms[0].variations[0].name = "lineer";
  EXPECT_TRUE(refuses([&] { written(flame); }, "unknown variation"));
}

// Files in this form are in users' hands, so this text must always give this flame.
TEST(Write, Version1OfOurOwnFormOpensWhole) {
  const std::string text = R"(<flame name="kept" version="Flambeau 1" size="64 48" zoom="-1" background="0 0.5 1 0.5"
    curves="0 0 1 0.5 0.25 2 1 1 1 1 1 1  0 0 1 0 0 1 1 1 1 1 1 1  0 0 1 0 0 1 1 1 1 1 1 1  0 0 1 0 0 1 1 1 1 1 1 1"
    red_curve="0 0 1 1" flambeau_exposure="2" flambeau_output_gain="0.5" flambeau_early_clip="1"
    flambeau_filter_style="flam3" flambeau_opacity="probability" flambeau_flavor="apophysis">
    <layer weight="2" density="0.5" palette_mode="step" flambeau_palette_span="entries">
      <xform weight="1" flatten="1" curl="0" curl_c2="3" curl.1="2" curl.1_flambeau_flavor="flam3" pre_blur="1" pre_blur_flambeau_added="1" chaos="1"/>
      <palette count="1" format="numbers">0.1 0.2 0.3 0.4</palette></layer></flame>)";
  const Xform xform{.variations = {{"flatten", 1, {}, Stage::regular, Flavor::apophysis},
                                   {"curl", 0, {{"c2", 3}}, Stage::regular, Flavor::apophysis},
                                   {"curl", 2, {}, Stage::regular, Flavor::flam3},
                                   {"blur", 1, {}, Stage::pre, Flavor::apophysis, true}},
                    .xaos = {1}};
  const Flame expected{
      .name = "kept",
      .width = 64,
      .height = 48,
      .layers = {{{xform}, {}, {{{0.1, 0.2, 0.3, 0.4}}, Palette::Mode::step, Palette::Span::entries}, 2, 0.5}},
      .camera = {.zoom = -1},
      .filter = {.style = Filter::Style::flam3},
      .tone = {.exposure = 2,
               .output_gain = 0.5,
               .early_clip = true,
               .background = {0, 0.5, 1, 0.5},
               .curves = {Curve{Curve::Kind::bezier, {{0, 0}, {0.5, 0.25, 2}, {1, 1}, {1, 1}}},
                          Curve{.points = {{0, 0}, {1, 1}}}}},
      .opacity_rule = OpacityRule::probability,
      .shutter = {.width = 1}};
  EXPECT_EQ(flame_of(text), expected);
}

}  // namespace
}  // namespace flambeau::test
