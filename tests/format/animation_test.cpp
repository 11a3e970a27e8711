// The shutter, the ways of interpolating, and <motion>.

#include "flambeau/settings.hpp"
#include "format/samples.hpp"

namespace flambeau::test {
namespace {

using Affines = Interpolation::Affines;

std::string with_motion(const std::string& version, const std::string& xform, const std::string& motion) {
  return "<flame " + version + "><xform weight=\"1\" " + xform + ">\n<motion " + motion + "/></xform>" + two_colors +
         "</flame>";
}

TEST(AnimationSettings, EachDialectHasItsDefaults) {
  const Flame old = flame_of(flame_xml(flam3)), recent = flame_of(flame_xml(fractorium));
  EXPECT_EQ(old.shutter, (Shutter{1000, 1, Shutter::Shape::box, 0}));
  EXPECT_EQ(old.interpolation, (Interpolation{false, Affines::log, Interpolation::Colors::hsv_circular, 0}));
  EXPECT_EQ(recent.shutter, (Shutter{100, 1, Shutter::Shape::box, 1}));
  EXPECT_EQ(recent.interpolation, (Interpolation{true, Affines::log, Interpolation::Colors::hsv, 0}));
}

TEST(AnimationSettings, AreReadAndSetByTheSameNames) {
  const std::map<std::string, std::string> values{{"temporal_samples", "60"},       {"temporal_filter_type", "exp"},
                                                  {"temporal_filter_width", "1.5"}, {"temporal_filter_exp", "-2"},
                                                  {"interpolation", "smooth"},      {"interpolation_type", "older"},
                                                  {"palette_interpolation", "rgb"}, {"hsv_rgb_palette_blend", "0.25"}};
  Flame changed = flame_of(flame_xml(flam3));
  std::string attributes = flam3;
  for (const auto& [name, value] : values) {
    set(changed, name, value);
    attributes.append(name).append("=\"").append(value).append("\" ");
  }
  EXPECT_EQ(changed.shutter, (Shutter{60, 1.5, Shutter::Shape::exponential, -2}));
  EXPECT_EQ(changed.interpolation, (Interpolation{true, Affines::older, Interpolation::Colors::rgb, 0.25}));
  EXPECT_EQ(flame_of(flame_xml(attributes)), changed);
  EXPECT_EQ(flame_of(flame_xml(R"(interpolation_space="linear")")).interpolation.affines, Affines::linear);
  EXPECT_EQ(flame_of(flame_xml(R"(temporal_samples="0")")).shutter.samples, 1);
}

TEST(AnimationSettings, BadValuesAreNamed) {
  for (const auto& [text, cause] : std::map<std::string, std::string>{
           {flame_xml(R"(temporal_samples="-1")"), "temporal_samples is -1"},
           {flame_xml(R"(temporal_filter_width="-1")"), "temporal_filter_width is -1"},
           {flame_xml(R"(temporal_filter_type="tent")"), "one of box, gaussian, exp"},
           {flame_xml(R"(hsv_rgb_palette_blend="2")"), "hsv_rgb_palette_blend is 2"},
           {with_motion(flam3, "", R"(motion_function="square")"), ":2: motion_function is \"square\""},
           {with_motion(flam3, "", R"(swril="1")"), ":2: unknown variation \"swril\""}}) {
    EXPECT_TRUE(contains(entry_of(text).error, cause));
  }
}

TEST(MotionElement, HoldsOnlyTheAmountsThatItGives) {
  const Flame flame = flame_of(with_motion(
      flam3, R"(julian="1" julian_power="3")",
      R"(motion_frequency="2" motion_function="triangle" color="0.1" swirl="0.5" julian_dist="2" coefs="0 0 0 0 1 0")"));
  const Xform& xform = flame.layers[0].xforms[0];
  const Oscillation expected{.wave = Oscillation::Wave::triangle,
                             .frequency = 2,
                             .color = 0.1,
                             .affine = {0, 0, 0, 0, 1, 0},
                             .variations = {{"swirl", 0.5, {}, Stage::regular, Flavor::flam3},
                                            {"julian", 0, {{"dist", 2}}, Stage::regular, Flavor::flam3}}};
  EXPECT_EQ(xform.motions, std::vector{expected});
  EXPECT_EQ(names_in(xform), "julian");
  EXPECT_EQ(xform.extras, Extras{});
  EXPECT_EQ(flame_of(to_xml({&flame, 1}, "flam3").xml).layers[0].xforms[0].motions, xform.motions);
}

TEST(MotionElement, KeepsTheParametersOfAVariationThatItWakes) {
  const Flame flame = flame_of(with_motion(flam3, R"(linear="1" julian="0" julian_power="3")", R"(julian="0.5")"));
  const Xform& xform = flame.layers[0].xforms[0];
  ASSERT_EQ(names_in(xform), "linear julian");
  EXPECT_EQ(xform.variations[1].weight, 0);
  EXPECT_EQ(xform.variations[1].parameters.at("power"), 3);
}

TEST(MotionElement, WhatFlam3LacksIsReportedLost) {
  const Flame flame = flame_of(with_motion(
      fractorium, R"(linear="1")", R"(motion_frequency="1.5" motion_function="saw" motion_offset="0.25" color="1")"));
  const Oscillation& motion = flame.layers[0].xforms[0].motions.at(0);
  EXPECT_EQ(motion, (Oscillation{.wave = Oscillation::Wave::saw, .frequency = 1.5, .offset = 0.25, .color = 1}));
  const Strings lost = to_xml({&flame, 1}, "flam3").lost.at(0);
  for (const std::string what : {"the saw motion", "motion_offset", "a motion's fractional frequency"}) {
    EXPECT_EQ(std::count(lost.begin(), lost.end(), what), 1) << what;
  }
}

TEST(SuperShape, Flam3LimitsItsRandomShare) {
  const std::string xform = R"(super_shape="1" super_shape_rnd="3")";
  EXPECT_EQ(xform_of(flam3, xform).variations.at(0).parameters.at("rnd"), 1);
  EXPECT_EQ(xform_of(fractorium, xform).variations.at(0).parameters.at("rnd"), 3);
}

TEST(FinalXform, TurnsInFractoriumButNotInFlam3) {
  const std::string final = R"(<finalxform linear="1" animate="1"/>)" + two_colors;
  EXPECT_FALSE(flame_of(flame_xml(flam3, "", final)).layers[0].finals.at(0).animate);
  EXPECT_TRUE(flame_of(flame_xml(fractorium, "", final)).layers[0].finals.at(0).animate);
}

}  // namespace
}  // namespace flambeau::test
