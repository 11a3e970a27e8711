#include <fmt/format.h>

#include <numbers>

#include "flambeau/edit.hpp"
#include "flambeau/settings.hpp"
#include "flambeau/tracks.hpp"
#include "flame/envelope.hpp"
#include "format/samples.hpp"

namespace flambeau::test {
namespace {

std::string curve_of(const std::string& stem, const std::vector<double>& keys, const char* kind = "SPLINE") {
  std::string text =
      fmt::format(R"({0}_enabled="true" {0}_interpolation="{1}" {0}_locked="false" {0}_point_count="{2}" )", stem, kind,
                  keys.size() / 2);
  for (std::size_t i = 0; i < keys.size(); ++i)
    text += fmt::format(R"({}_{}{}="{}" )", stem, "xy"[i % 2], i / 2, keys[i]);
  return text;
}

/// At the flames' frame, 6, it is `value`.
std::string ramp_to(const std::string& stem, double value) { return curve_of(stem, {1, 0, 11, 2 * value}); }

std::string with_curves() {
  return "<flame " + jwildfire + R"(size="200 100" scale="30" cam_zoom="2" frame="6" )" + ramp_to("camZoomCurve", 3) +
         R"(camZoomCurve_parent_curve="parent77Curve" )" + ramp_to("parent77Curve", 1) + ramp_to("camPitchCurve", 90) +
         ramp_to("palette_modShiftCurve", 1) + R"(><xform weight="1" linear="1" coefs="1 0 0 1 0 0" )" +
         ramp_to("colorSymmetryCurve", 0.5) + ramp_to("xyCoeff21Curve", 7) +
         R"(/><xform weight="2" julian="1" julian#1#="0" julian#1#_power="2" coefs="1 2 3 4 5 6" )" +
         ramp_to("julian#1#_amountCurve", 0.25) + ramp_to("julian#1#_dist", 3) + ramp_to("xyRotateCurve", 90) + "/>" +
         full_palette() + "</flame>\n";
}

Flame saved_and_read(const Flame& flame, const std::string& dialect) {
  const Entry entry = entry_of(to_xml(std::span(&flame, 1)).xml);
  EXPECT_EQ(entry.dialect, dialect);
  EXPECT_EQ(entry.unsupported, Strings());
  return entry.flame.value();
}

TEST(MotionCurves, AreTracksInOurUnits) {
  const Entry entry = entry_of(with_curves());
  EXPECT_EQ(entry.unsupported, Strings());
  const Flame flame = posed(entry.flame.value());
  const Layer& layer = flame.layers[0];
  EXPECT_NEAR(flame.camera.scale, 120, 1e-12);
  EXPECT_NEAR(flame.camera.pitch, std::numbers::pi / 2, 1e-12);
  EXPECT_EQ(layer.palette.colors[1], entry.flame->layers[0].palette.colors[0]);
  EXPECT_NEAR(layer.xforms[0].color_speed, 0.25, 1e-12);
  EXPECT_NEAR(layer.xforms[0].affine.f, 7, 1e-12);
  EXPECT_NEAR(layer.xforms[1].variations.at(1).weight, 0.25, 1e-12);
  EXPECT_NEAR(layer.xforms[1].variations.at(1).parameters.at("dist"), 3, 1e-12);
  EXPECT_NEAR(layer.xforms[1].affine.a, 2, 1e-12);
  EXPECT_NEAR(layer.xforms[1].affine.d, -3, 1e-12);
}

TEST(MotionCurves, OfALayerKeepToIt) {
  const std::string inside = R"(><xform weight="1" linear="1"/>)" + full_palette() + "</layer>";
  const Flame flame = flame_of("<jwf-flame " + jwildfire + R"(frame="6"><layer)" + inside + "<layer " +
                               ramp_to("densityCurve", 0.5) + ramp_to("weightCurve", 3) + inside + "</jwf-flame>");
  EXPECT_EQ(posed(flame).layers[0].density, 1);
  EXPECT_NEAR(posed(flame).layers[1].density, 0.25, 1e-12);
  EXPECT_NEAR(posed(flame).layers[1].weight, 3, 1e-12);
  EXPECT_EQ(flame_of(to_xml(std::span(&flame, 1), "jwildfire").xml).tracks, flame.tracks);
}

TEST(MotionCurves, OfALampAreWrittenWithTheLamps) {
  Flame flame = flame_of(flame_xml(jwildfire + R"(sld_render_enabled="1")", R"(linear="1")", full_palette()));
  flame.original = {};
  flame.tracks = {{"lamps.1.azimuth", Track::Action::set, {.keys = {1, 20}}}};
  const std::string xml = to_xml(std::span(&flame, 1), "jwildfire").xml;
  EXPECT_NE(xml.find(R"(sld_render_ligtht_count="2")"), std::string::npos);
  EXPECT_EQ(flame_of(xml).tracks, flame.tracks);
}

TEST(MotionCurves, ThatAreOffOrThatJWildfireIgnoresMoveNothing) {
  const std::string off = R"(weightCurve_enabled="false" weightCurve_point_count="1" )";
  const Entry entry = entry_of(flame_xml(jwildfire, R"(linear="1" opacity="1" )" + off + ramp_to("opacityCurve", 0.1)));
  EXPECT_TRUE(entry.flame.value().tracks.empty());
  EXPECT_EQ(entry.unsupported, Strings());
}

TEST(MotionCurves, SurviveEditsInTheirDialect) {
  Flame flame = flame_of(with_curves());
  EXPECT_NE(to_xml(std::span(&flame, 1)).xml.find(with_curves()), std::string::npos);
  flame.resize(400, 200);
  remove_xform(flame, 0, 0);
  set(flame, "tracks.1.keys", "1 0 6 0.5 11 0");
  const Flame back = saved_and_read(flame, "jwildfire");
  EXPECT_EQ(back.tracks.size(), flame.tracks.size());
  EXPECT_NEAR(posed(back).camera.scale, 240, 1e-12);
  EXPECT_NEAR(posed(back).camera.pitch, posed(flame).camera.pitch, 1e-12);
  EXPECT_EQ(posed(back).layers[0].xforms, posed(flame).layers[0].xforms);
  EXPECT_TRUE(saved_and_read(posed(flame), "jwildfire").tracks.empty());
}

TEST(MotionCurves, ThatJWildfireLacksTakeOurOwnForm) {
  Flame flame = flame_of(with_curves());
  flame.tracks.push_back({"background.r", Track::Action::add, {Envelope::Kind::bezier, {0.5, 0.25}}});
  set(flame, "mixer.gb.keys", "0 0 1 0.5");
  const Flame back = saved_and_read(flame, "flambeau");
  EXPECT_EQ(back.tracks, flame.tracks);
  EXPECT_EQ(back.mixer, flame.mixer);
  for (const char* dialect : {"fractorium", "jwildfire"}) {
    const Document document = to_xml(std::span(&flame, 1), dialect);
    EXPECT_EQ(std::ranges::count(document.lost[0], "tracks (the flame is taken at its frame)"), 1);
    EXPECT_NEAR(posed(flame_of(document.xml)).layers[0].xforms[0].affine.f, 7, 1e-12);
  }
}

TEST(MotionCurves, AreMadeOfTracksInSeconds) {
  for (const std::string& version : {jwildfire, flam3}) {
    Flame flame = flame_of(flame_xml(version + R"(scale="50")", R"(julian="1")", full_palette()));
    for (const char* curve : {"zoom=0:0,2:4", "rotate=0:0,2:360", "xforms.0.julian.dist=0:1,eased,2:3",
                              "brightness=hill(4,0.5)", "xforms.0.affine.turn=0:0,hold,1:90", "background.r=0:1,2:0"})
      add_track(flame, parse_track(curve));
    const Document document = to_xml(std::span(&flame, 1), "jwildfire");
    const auto is_curve = [](const std::string& what) { return what.starts_with("the curve"); };
    EXPECT_EQ(std::ranges::count_if(document.lost[0], is_curve), 1);
    EXPECT_EQ(std::ranges::count(document.lost[0], "the curve of background.r"), 1);
    Flame theirs = flame_of(document.xml);
    EXPECT_EQ(theirs.frame_count, 2 * theirs.fps);
    EXPECT_EQ(theirs.tone.background.r, 1);
    theirs.frame = 1 + theirs.fps;
    const Flame second = posed(theirs);
    EXPECT_NEAR(second.camera.scale, 200, 1e-9);
    EXPECT_NEAR(second.camera.rotate, 180, 1e-9);
    EXPECT_NEAR(second.tone.brightness, 2 * theirs.tone.brightness, 1e-9);
    EXPECT_NEAR(second.layers[0].xforms[0].variations[0].parameters.at("dist"), 2, 1e-9);
    EXPECT_NEAR(second.layers[0].xforms[0].affine.b, -1, 1e-9);
  }
}

TEST(MotionCurves, ThatAreDamagedAreRefused) {
  const auto error_with = [](const std::string& curve) { return entry_of(flame_xml(jwildfire + curve)).error; };
  const auto expect_in = [](const std::string& text, const char* part) {
    EXPECT_NE(text.find(part), text.npos) << text;
  };
  expect_in(error_with(curve_of("gammaCurve", {5, 1, 2, 1})), "the curve gammaCurve: the keys must be in order of x");
  expect_in(error_with(R"(gammaCurve_enabled="true" gammaCurve_point_count="2000000000")"), "from 0 to 100000");
  expect_in(error_with(ramp_to("gammaCurve", 1) + R"(gammaCurve_parent_curve="gammaCurve")"), "more than 32768 tracks");
  expect_in(entry_of(flame_xml("", R"(linear="1")", R"(<flambeau_track path="gamma" key="1 2"/>)")).error,
            "has no attribute \"key\"");
}

constexpr double mixer_unit = 255 * 200.0 / 256 * 100;

Flame with_mixer_curve(const std::vector<double>& keys, const char* kind) {
  return flame_of(flame_xml(jwildfire + R"(mixer_mode="RGB" )" + curve_of("mixer_gg_curve", keys, kind),
                            R"(linear="1")", full_palette()));
}

TEST(MixerCurves, GiveJWildfiresValuesAlsoWhereItLosesThem) {
  const auto expect = [](const Flame& flame, const std::vector<double>& theirs) {
    const std::vector<double> colors{5000, 13000, 19500};
    for (std::size_t i = 0; i < colors.size(); ++i)
      EXPECT_NEAR(value_at(flame.mixer.curves.at(4), colors[i] / mixer_unit) * mixer_unit, theirs[i], 5) << colors[i];
  };
  expect(with_mixer_curve({0, 0, 25600, 25600}, "LINEAR"), {0, 0, 0});
  expect(with_mixer_curve({0, 0, 6400, 12000, 12800, 19000, 25600, 25600}, "LINEAR"), {9375, 0, 0});
  expect(with_mixer_curve({0, 0, 12800, 4000, 25600, 25600}, "SPLINE"), {562.2, 4205.2, 14136});
  expect(with_mixer_curve({0, 0, 6400, 12000, 12800, 19000, 19200, 9000, 25600, 25600}, "BEZIER"),
         {8893.7, 16819.8, 13845.7});
}

TEST(MixerCurves, AreLostAboveThePalettesColorsWhereALayersWeightReachesThem) {
  const auto value_with_weight = [](const std::string& weight) {
    const Flame flame =
        flame_of("<flame " + jwildfire + R"(mixer_mode="RGB" )" +
                 curve_of("mixer_gg_curve", {0, 0, 12800, 4000, 25600, 25600}, "SPLINE") + R"(><layer weight=")" +
                 weight + R"("><xform weight="1" linear="1"/>)" + full_palette() + "</layer></flame>");
    return value_at(flame.mixer.curves.at(4), 25000 / mixer_unit);
  };
  EXPECT_GT(value_with_weight("1"), 1);
  EXPECT_EQ(value_with_weight("1.5"), 0);
}

TEST(MixerCurves, AreWrittenSoThatJWildfireLosesNothing) {
  Flame flame = with_mixer_curve({0, 0, 12800, 4000, 25600, 25600}, "SPLINE");
  flame.mixer.curves[4] = {.keys = {0, 1, 1, 0}};
  const Flame back = flame_of(to_xml(std::span(&flame, 1), "jwildfire").xml);
  for (const double x : {0.1, 0.5, 0.99}) EXPECT_NEAR(value_at(back.mixer.curves.at(4), x), 1 - x, 1e-4);
}

}  // namespace
}  // namespace flambeau::test
