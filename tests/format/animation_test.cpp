// The shutter, the ways of interpolating, and <motion>.

#include <algorithm>

#include "flambeau/picture_job.hpp"
#include "flambeau/settings.hpp"
#include "flambeau/tracks.hpp"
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

Flame read_back_from(const std::string& dialect, const Flame& flame) {
  return flame_of(to_xml({&flame, 1}, dialect).xml);
}

std::vector<Track> tracks_of(const Strings& curves) {
  std::vector<Track> tracks;
  for (const std::string& curve : curves) tracks.push_back(parse_track(curve));
  return tracks;
}

TEST(MotionElement, HoldsOnlyTheAmountsThatItGives) {
  const Flame flame = flame_of(with_motion(
      flam3, R"(julian="1" julian_power="3")",
      R"(motion_frequency="2" motion_function="triangle" color="0.1" swirl="0.5" julian_dist="2" coefs="0 0 0 0 1 0")"));
  const Xform& xform = flame.layers[0].xforms[0];
  EXPECT_EQ(flame.tracks,
            tracks_of({"xforms.0.color=triangle(0.1,2/turn)", "xforms.0.affine.e=triangle(1,2/turn)",
                       "xforms.0.julian.dist=triangle(2,2/turn)", "xforms.0.swirl=triangle(0.5,2/turn)"}));
  EXPECT_EQ(names_in(xform), "julian swirl");
  EXPECT_EQ(xform.variations[1].weight, 0);
  EXPECT_EQ(xform.extras, Extras{});
  EXPECT_EQ(read_back_from("flam3", flame).tracks, flame.tracks);
  EXPECT_EQ(read_back_from("flam3", flame).layers[0].xforms[0], xform);
  EXPECT_EQ(read_back_from("flambeau", flame), flame);
}

TEST(MotionElement, LeavesAStillWithoutAVariationThatWouldActAtWeight0) {
  const Flame flame = flame_of(with_motion(fractorium, R"(linear="1")", R"(motion_frequency="1" post_swirl="2")"));
  EXPECT_EQ(names_in(flame.layers[0].xforms[0]), "linear");
  EXPECT_EQ(read_back_from("fractorium", flame).tracks, flame.tracks);
  EXPECT_EQ(read_back_from("fractorium", flame).layers[0].xforms, flame.layers[0].xforms);
  EXPECT_EQ(read_back_from("", shareable(flame)).tracks, tracks_of({"xforms.0.post_swirl=sin(2,1/turn)"}));
}

TEST(MotionElement, StaysAsItIsUntilItIsEditedAndThenKeepsItsDialect) {
  const std::string motion = R"(motion_frequency="2" motion_function="sin" color="0.250" note="mine")";
  const std::string xml = with_motion(fractorium, R"(linear="1")", motion);
  Flame flame = flame_of(xml);
  EXPECT_TRUE(contains(to_xml({&flame, 1}).xml, xml));
  set(flame, "xforms.0.weight", "2");
  EXPECT_TRUE(contains(to_xml({&flame, 1}).xml, motion));
  set(flame, "tracks.0.amount", "0.5");
  add_track(flame, parse_track("rotate=hill(9,1/turn)"));
  const std::string edited = to_xml({&flame, 1}).xml;
  EXPECT_EQ(entry_of(edited).dialect, "fractorium");
  EXPECT_EQ(flame_of(edited).tracks, tracks_of({"rotate=hill(9,1/turn)", "xforms.0.color=sin(0.5,2/turn)"}));
  EXPECT_TRUE(contains(edited, R"(note="mine")"));
}

TEST(MotionElement, InOurFirstFormOpens) {
  const Flame flame =
      flame_of(with_motion(R"(version="Flambeau 1")", R"(julian="1" julian.1="2")",
                           R"(motion_frequency="3" julian="0" julian.1="0" julian.1_dist="4" blur="1")"));
  EXPECT_EQ(flame.tracks, tracks_of({"xforms.0.julian#1.dist=sin(4,3/turn)", "xforms.0.blur=sin(1,3/turn)"}));
  EXPECT_EQ(read_back_from("flambeau", flame), flame);
}

TEST(MotionElement, HoldsAWaveInSecondsAndNoKeys) {
  Flame flame = flame_of(flame_xml(fractorium));
  flame.tracks = tracks_of({"rotate=sin(30,0.5,1)", "xforms.0.color=hill(1,2)", "gamma=0:2,1:3"});
  EXPECT_EQ(read_back_from("", flame), flame);
  const Flame theirs = read_back_from("fractorium", flame);
  EXPECT_EQ(theirs.tracks, tracks_of({"rotate=sin(30,2/turn,0.25)", "xforms.0.color=hill(1,8/turn)"}));
  EXPECT_EQ(theirs.tone.gamma, 2);
  EXPECT_EQ(std::ranges::count(to_xml({&flame, 1}, "fractorium").lost[0], "the curve of gamma"), 1);
  EXPECT_EQ(std::ranges::count(to_xml({&flame, 1}, "flam3").lost[0], "the curve of rotate"), 1);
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
  EXPECT_EQ(flame.tracks, tracks_of({"xforms.0.color=saw(1,1.5/turn,0.25)"}));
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
