// Writing for JWildfire, and writing its flames for other programs.

#include <gmock/gmock.h>

#include <cmath>
#include <numbers>

#include "flambeau/settings.hpp"
#include "format/alike.hpp"
#include "format/samples.hpp"

namespace flambeau::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

Flame small_flame(const std::string& attributes, const std::string& xform = R"(linear="1")") {
  return flame_of(flame_xml(attributes, xform, full_palette()));
}

Document converted(const Flame& flame, const std::string& dialect = "jwildfire") {
  return to_xml({&flame, 1}, dialect);
}

TEST(JWildfireWriting, ItsOwnFileComesBackAsItWas) {
  const std::string text = flame_xml(jwildfire + R"(cam_zoom="1.50" fps="25" cam_dof_shape="SUB_FLAME" contrast="1.0")",
                                     R"(julian="1" julian#1#="2" wfield_seed="3")", full_palette());
  for (const char* dialect : {"", "jwildfire"}) {
    const Document document = converted(flame_of(text), dialect);
    EXPECT_EQ(document.xml, "<flames>\n" + text + "</flames>\n");
    EXPECT_EQ(document.lost[0], Strings{});
  }
}

TEST(JWildfireWriting, AnEditOfAnyOfItsSettingsStaysInItsDialect) {
  const Flame usual = small_flame(jwildfire + R"(fps="25")", R"(linear="1" antialias_amount="0.5")");
  int edits = 0;
  for (const SettingInfo& setting : list_settings(usual)) {
    const bool is_lighting = setting.path.starts_with("lamps.1.") || setting.path.starts_with("materials.");
    // A gradient of one colour is read as that colour.
    if ((setting.about.jwildfire.empty() && !is_lighting) || setting.path == "backdrop_kind") continue;
    const std::string value = setting.type == "choice"
                                  ? setting.choices[to_string(setting.value) == setting.choices[0] ? 1 : 0]
                              : setting.type == "boolean" ? (std::get<bool>(setting.value) ? "0" : "1")
                              : setting.type == "numbers" ? "1 2 3 4 5 6"
                              : setting.type == "color"   ? "#336699"
                              : setting.type == "number" && setting.path != "frame" && setting.path != "fps" ? "0.375"
                                                                                                             : "5";
    Flame flame = usual;
    set(flame, setting.path, value);
    const Entry back = entry_of(converted(flame, "").xml);
    ASSERT_EQ(back.dialect, "jwildfire") << setting.path;
    EXPECT_EQ(describe(*back.flame, setting.path).value, describe(flame, setting.path).value) << setting.path;
    EXPECT_EQ(back.flame->extras, usual.extras) << setting.path;
    ++edits;
  }
  EXPECT_GT(edits, 140);
}

TEST(JWildfireWriting, AColorThatItRoundsIsSavedAsItWasGiven) {
  Flame flame = small_flame(jwildfire + R"(background_type="GRADIENT_2X2_C" background_ul="0.0 0.0 0.0")");
  set(flame, "background", "0.25 0 0");
  EXPECT_THAT(converted(flame, "").xml,
              AllOf(HasSubstr("V7.30"), HasSubstr("SINGLE_COLOR"), HasSubstr(R"(background="0.25 0 0")")));
}

TEST(JWildfireWriting, LayersAndBackgroundXformsNeedItsOtherRoot) {
  Flame layered = small_flame(jwildfire), backed = layered;
  layered.layers.push_back(layered.layers[0]);
  layered.layers[1].density = 0.25;
  backed.layers[0].backdrops = backed.layers[0].xforms;
  for (Flame flame : {layered, backed}) {
    for (const bool has_original : {true, false}) {
      if (!has_original) flame.original = {};
      const std::string xml = converted(flame).xml;
      EXPECT_THAT(xml, AllOf(HasSubstr("<jwf-flame "), HasSubstr("</jwf-flame>"), Not(HasSubstr("<flame "))));
      EXPECT_TRUE(format::are_alike(flame_of(xml), flame));
    }
  }
}

TEST(JWildfireWriting, AHiddenLayerStaysHiddenAndItsPaletteReadable) {
  const std::string hidden = "<layer visible='0'><xform weight='1'/><palette>FF0000\n\t00FF00</palette></layer>";
  const Flame flame = flame_of(flame_xml(R"(version="Flambeau 1")", R"(linear="1")", full_palette() + hidden));
  EXPECT_THAT(converted(flame).xml, AllOf(HasSubstr("<jwf-flame "), HasSubstr("FF0000  00FF00")));
}

TEST(JWildfireWriting, LampsMaterialsAndBackgroundXformsAreInOurOwnFormToo) {
  Flame flame = small_flame(fractorium);
  flame.materials = {{.diffuse = 0.1, .mapping = Material::Mapping::spherical}, {}};
  flame.layers[0].backdrops = {{.weight = 0.5, .variations = {{}}}};
  for (const std::vector<Lamp>& lamps : {std::vector<Lamp>(), std::vector<Lamp>{{.color = {1, 2, 0}}}}) {
    flame.lamps = lamps;
    EXPECT_EQ(flame_of(converted(flame, "flambeau").xml), flame);
    EXPECT_EQ(flame_of(converted(flame).xml).lamps, lamps);
  }
  flame.lamps.resize(9);
  EXPECT_THROW(flame.validate(), Error);
}

TEST(JWildfireWriting, AnotherProgramsFlameKeepsItsLight) {
  const Flame given = small_flame(flam3 + R"(size="300 300" supersample="3" filter="0" estimator_radius="0" quality="90"
      brightness="2" contrast="5" zoom="1")");
  const Document document = converted(given);
  EXPECT_EQ(document.lost[0], Strings{});
  EXPECT_THAT(document.xml, AllOf(HasSubstr(R"(ai_post_denoiser="NONE")"), Not(HasSubstr("flambeau_"))));
  const Flame flame = flame_of(document.xml);
  EXPECT_EQ(flame.camera.scale, 100);
  // Its supersampling multiplies the contrast and the samples.
  EXPECT_DOUBLE_EQ(flame.tone.contrast * 3, 1);
  EXPECT_DOUBLE_EQ(flame.quality * 3, 90 * 4);
  EXPECT_DOUBLE_EQ(flame.tone.brightness * flame.tone.exposure, 2 * given.tone.exposure);
  EXPECT_DOUBLE_EQ(200 / flame.tone.white_level, given.tone.output_gain);
  EXPECT_EQ(flame.tone.low_density_brightness, 0);
  EXPECT_EQ(flame.antialias.amount, 0);
  EXPECT_DOUBLE_EQ(flame.camera.center_x, 0.5 / 300);
}

TEST(JWildfireWriting, LayersKeepTheirSharesOfTheLight) {
  Flame given = small_flame(apophysis7x + R"(filter="0")");
  given.layers.push_back(given.layers[0]);
  given.layers[1].weight = 4;
  const Flame flame = flame_of(converted(given).xml);
  EXPECT_EQ(flame.layers[0].density, 0.25);
  EXPECT_EQ(flame.layers[1].weight, 1);
  // The second layer has half of the samples, where each counted four times.
  EXPECT_DOUBLE_EQ(flame.tone.contrast, 1.0 / 8);
  EXPECT_DOUBLE_EQ(flame.tone.brightness * flame.tone.contrast * flame.tone.exposure, given.tone.brightness);
}

TEST(JWildfireWriting, In3dItsCentreIsGivenAfterTheRotation) {
  const std::string turned = R"(size="100 100" scale="1e9" center="1 0" rotate="90" cam_pitch="0.5" cam_zpos="2")";
  const Camera theirs = flame_of(converted(small_flame(apophysis7x + turned)).xml).camera;
  EXPECT_NEAR(theirs.center_x, 0, 1e-8);
  EXPECT_NEAR(theirs.center_y, 1, 1e-8);
  EXPECT_NEAR(theirs.shift_x, -2 * std::sin(0.5), 1e-8);
  const Camera ours = flame_of(converted(small_flame(jwildfire + turned), "fractorium").xml).camera;
  EXPECT_NEAR(ours.center_x, 0, 1e-8);
  EXPECT_NEAR(ours.center_y, -1, 1e-8);
  EXPECT_EQ(ours.z, 0);
}

TEST(JWildfireWriting, WhatItLacksIsNamed) {
  const Flame flame = flame_of(flame_xml(fractorium + R"(supersample="8")", R"(linear="1" opacity="2" dragonfire="1")",
                                         R"(<finalxform linear="1" opacity="0.5"/>)" + two_colors));
  const Document document = converted(flame);
  EXPECT_EQ(document.lost[0],
            (Strings{"a final xform's opacity", "a palette of 2 colours", "an opacity above 1", "density estimation",
                     "highlight_power", "supersampling above 6", "the variation dragonfire"}));
  const Palette palette = flame_of(document.xml).layers[0].palette;
  EXPECT_EQ(palette.colors.at(127), (Color{128 / 255.0, 0, 128 / 255.0}));
  EXPECT_EQ(palette.colors.at(254), (Color{0, 0, 1}));
}

TEST(JWildfireWriting, OtherProgramsGetItsWhiteLevelAndColorTypeNoneInTheirOwnTerms) {
  const std::string plain =
      jwildfire + R"(filter="0" filter_kernel="GAUSSIAN" antialias_amount="0" low_density_brightness="0" )";
  const Document document =
      converted(small_flame(plain + R"(white_level="400" gamma="2" brightness="8")", R"(linear="1" color_type="NONE")"),
                "fractorium");
  EXPECT_EQ(document.lost[0], Strings{});
  const Flame flame = flame_of(document.xml);
  EXPECT_DOUBLE_EQ(flame.tone.brightness, 8 * 2 / std::numbers::ln10 / 4);
  EXPECT_EQ(flame.layers[0].xforms[0].color_speed, 0);

  const Flame rich =
      small_flame(plain + R"(sld_render_enabled="1" sld_render_ao_intensity="2" cam_xfocus="1" contrast="3")",
                  R"(linear="1" material="1" wfield_type="VALUE_NOISE" wfield_noise_seed="2")");
  EXPECT_EQ(converted(rich, "fractorium").lost[0],
            (Strings{"solid rendering", "the exact contrast", "weighting fields"}));
}

}  // namespace
}  // namespace flambeau::test
