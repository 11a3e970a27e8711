// Every value has a path, and all that is declared is read, written and checked.

#include <gmock/gmock.h>

#include "flambeau/settings.hpp"
#include "flame/schema.hpp"
#include "samples.hpp"

namespace flambeau::test {
namespace {

Flame two_layers() {
  const std::string layer = R"(<layer><xform weight="1" linear="1"><motion motion_frequency="2" linear="0.5"/></xform>
    <xform weight="2" julian="1" julian_power="3" julian.1="2" d_spherical="1" pre_blur="1"/><finalxform swirl="1"/>)" +
                            two_colors + "</layer>";
  return flame_of(R"(<flame version="Flambeau 1"><flame_motion rotate="5"/>)" + layer + layer + "</flame>");
}

TEST(Paths, LeadToTheValuesThatTheyName) {
  Flame flame = two_layers(), expected = flame;
  const auto sets = [&](const char* path, const char* text, double& place, double value) {
    set(flame, path, text);
    place = value;
    EXPECT_EQ(flame, expected) << path;
    EXPECT_EQ(get(flame, path), SettingValue(value)) << path;
  };
  Xform& second = expected.layers[0].xforms[1];
  sets("xforms.0.weight", "3", expected.layers[0].xforms[0].weight, 3);
  sets("Layers.0.Xforms.1.julian.power", "5", second.variations[0].parameters["power"], 5);
  sets("xforms.1.julian", "0.5", second.variations[0].weight, 0.5);
  sets("xforms.1.julian#1.weight", "4", second.variations[1].weight, 4);
  sets("xforms.1.d_spherical.weight", "0.25", second.variations[2].parameters["weight"], 0.25);
  sets("xforms.1.pre_blur", "2", second.variations[3].weight, 2);
  sets("xforms.1.affine.e", "-1", second.affine.e, -1);
  second.xaos = {1, 1};
  sets("xforms.1.xaos.1", "0", second.xaos[1], 0);
  sets("layers.1.finals.0.color", "0.75", expected.layers[1].finals[0].color, 0.75);
  sets("layers.1.density", "2", expected.layers[1].density, 2);
  sets("layers.1.palette.1.g", "0.5", expected.layers[1].palette.colors[1].g, 0.5);
  sets("tracks.0.amount", "9", expected.tracks.at(0).amount, 9);
  sets("tracks.1.frequency", "3", expected.tracks.at(1).frequency, 3);
  sets("blur_curve", "2", expected.camera.blur_curve, 2);
  sets("rand_range", "2", expected.orbits.start_range, 2);
}

TEST(Paths, AWeightAddsItsVariationOrWakesIt) {
  Flame flame = flame_of(flame_xml(apophysis7x, R"(linear="1" julian="0" julian_power="7")"));
  set(flame, "xforms.0.julian", "0.5");
  set(flame, "xforms.0.pre_swirl", "1");
  EXPECT_EQ(names_in(flame.layers[0].xforms[0]), "pre:swirl linear julian flatten");
  EXPECT_EQ(get(flame, "xforms.0.julian.power"), SettingValue(7.0));
}

TEST(Paths, AVariationIsAsAFileWithThatWeightWouldHaveIt) {
  for (const std::string& version : {apophysis7x, jwildfire}) {
    Flame flame = flame_of(flame_xml(version, R"(linear="1" post_curl="1" post_curl_c1="2")"));
    set(flame, "xforms.0.post_curl", "0");
    set(flame, "xforms.0.post_curl.c1", "3");
    set(flame, "xforms.0.zcone.weight", "1");
    const Xform& xform = flame.layers[0].xforms[0];
    EXPECT_EQ(names_in(xform), names_in(xform_of(version, R"(linear="1" post_curl="0" zcone="1")")));
    EXPECT_EQ(xform.dormant.at(0).parameters.at("c1"), 3);
  }
}

TEST(Paths, ABackgroundsPartsHaveTheUnitsOfTheWhole) {
  Flame whole = flame_of(flame_xml(jwildfire + R"(white_level="100")")), part = whole;
  set(whole, "background", "0.25,0,0");
  set(part, "background.r", "0.25");
  EXPECT_EQ(part, whole);
  EXPECT_EQ(get(part, "background.r"), SettingValue(0.25));
}

TEST(Paths, AWrongOneOrAWrongValueChangesNothing) {
  Flame flame = two_layers();
  for (const auto& [path, value, cause] :
       std::vector<std::array<const char*, 3>>{{"xforms.1.julian.powr", "1", "xforms.1.julian.power"},
                                               {"xforms.2.weight", "1", "unknown setting"},
                                               {"xforms.0.weight", "-1", "xforms.0.weight is -1"},
                                               {"xforms.0.swirl", "much", "a number"},
                                               {"xforms.0.rgb", "2 0 0", "from 0 to 1"},
                                               {"xforms.0.coefs", "1 2", "6 numbers"}}) {
    EXPECT_TRUE(refuses([&, p = path, v = value] { set(flame, p, v); }, cause));
    EXPECT_EQ(flame, two_layers());
  }
}

TEST(Paths, EachListedValueCanBeSetToItself) {
  Flame flame = two_layers();
  flame.layers[0].xforms[1].variations.resize(1);
  flame.layers[0].xforms[1].variations[0].parameters["dist"] = 2;
  flame.layers[1].xforms.pop_back();
  flame.tone.curves[2] = {Curve::Kind::bezier, {{0, 0}, {0.5, 0.25, 2}, {1, 1}, {1, 1}}};
  flame.orbits.escape_radius = field::endless;
  Flame again = flame;
  for (const SettingInfo& setting : list_settings(flame)) {
    EXPECT_NE(setting.description, "") << setting.path;
    set(again, setting.path, to_string(setting.value));
    ASSERT_EQ(again, flame) << setting.path;
  }
}

/// A value within the setting's limits that is not its default.
std::string other_value(const SettingInfo& setting) {
  if (setting.type == "choice") return setting.choices[to_string(setting.value) == setting.choices[0] ? 1 : 0];
  if (setting.type == "boolean") return std::get<bool>(setting.value) ? "0" : "1";
  if (setting.type == "numbers") return setting.path.ends_with("xaos") ? "0.5" : "1 2 3 4 5 6";
  if (setting.type == "integer") return to_string(setting.value) == "3" ? "4" : "3";
  return setting.type == "color" ? "#336699" : "0.75";
}

TEST(Paths, EveryDeclaredSettingIsSavedAndSaysWhatItAffects) {
  const Flame usual = two_layers();
  for (const SettingInfo& setting : list_settings()) {
    if (setting.members.empty()) continue;
    Flame flame = usual;
    set(flame, setting.path, other_value(setting));
    ASSERT_NE(flame, usual) << setting.path;
    EXPECT_EQ(flame_of(to_xml({&flame, 1}, "flambeau").xml), flame) << setting.path;
    EXPECT_EQ(schema::sampled_part(flame) != schema::sampled_part(usual),
              setting.about.affects == field::Affects::samples)
        << setting.path;
  }
}

TEST(Paths, ALampOrAMaterialAfterTheLastIsAdded) {
  Flame flame = two_layers();
  set(flame, "lamps.2.color", "#ff0000");
  set(flame, "materials.1.diffuse", "0.25");
  EXPECT_EQ(flame.lamps.at(2), (Lamp{.color = {1, 0, 0}}));
  EXPECT_EQ(flame.materials.at(1), (Material{.diffuse = 0.25}));
  EXPECT_THROW(set(flame, "lamps.4.altitude", "1"), Error);
  EXPECT_THROW(set(flame, "lamps.3.height", "1"), Error);
  EXPECT_EQ(flame.lamps.size(), 3);
}

TEST(Paths, BackgroundXformsAndJWildfiresNamesAreFound) {
  Flame flame = two_layers();
  flame.layers[0].backdrops.resize(1);
  flame.backdrop.kind = Backdrop::Kind::gradient_2x2;
  set(flame, "layers.0.backdrops.0.swirl", "2");
  set(flame, "fg_opacity", "0.5");
  set(flame, "background", "#ffffff");
  EXPECT_EQ(flame.layers[0].backdrops[0].variations.at(0).weight, 2);
  EXPECT_EQ(flame.tone.translucency, 0.5);
  EXPECT_EQ(flame.backdrop.kind, Backdrop::Kind::single_color);
}

TEST(Paths, ASettingOfOurOwnIsNamedAsLostElsewhere) {
  Flame flame = flame_of(flame_xml(fractorium, R"(linear="1")", full_palette()));
  set(flame, "xforms.0.rgb_share", "1");
  EXPECT_EQ(to_xml({&flame, 1}, "fractorium").lost[0], Strings{"rgb_share"});
  EXPECT_EQ(flame_of(to_xml({&flame, 1}).xml), flame);
}

}  // namespace
}  // namespace flambeau::test
