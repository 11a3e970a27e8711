#include "flambeau/settings.hpp"

#include "format/samples.hpp"

namespace flambeau::test {
namespace {

Flame with(Flame flame, std::string_view name, std::string_view value) {
  set(flame, name, value);
  return flame;
}

Flame read(const std::string& attributes) { return flame_of(flame_xml(attributes)); }
std::string attribute(const std::string& name, const std::string& value) { return name + "=\"" + value + "\" "; }

TEST(Settings, MeanWhatTheAttributesMean) {
  const std::pair<std::string, std::string> cases[] = {{"brightness", "12.5"},
                                                       {"gamma", "2,5"},
                                                       {"gamma_threshold", "0.2"},
                                                       {"vibrancy", "0.3"},
                                                       {"highlight_power", "2"},
                                                       {"background", "0.1 0.2 1"},
                                                       {"filter", "1.5"},
                                                       {"filter_shape", "Lanczos3"},
                                                       {"estimator_radius", "3"},
                                                       {"estimator_minimum", "1"},
                                                       {"estimator_curve", "0.7"},
                                                       {"quality", "1e6"},
                                                       {"supersample", "3"},
                                                       {"scale", "77"},
                                                       {"zoom", "1.5"},
                                                       {"rotate", "-30"},
                                                       {"center", "-1 +2"},
                                                       {"cam_pitch", "0.1"},
                                                       {"cam_yaw", "0.2"},
                                                       {"cam_zpos", "0.3"},
                                                       {"cam_perspective", "0.4"},
                                                       {"cam_dof", "0.5"},
                                                       {"palette_mode", "linear"},
                                                       {"sub_batch_size", "500"},
                                                       {"fuse", "100000"},
                                                       {"name", " a, b=c "},
                                                       {"overall_curve", "0 0.1 1 1"},
                                                       {"red_curve", "0 0.2 1 1"},
                                                       {"green_curve", "0 0.3 1 1"},
                                                       {"blue_curve", "0 0 0.5 0.7 1 1"}};
  const Flame plain = read(flam3);
  for (const auto& [name, value] : cases) {
    EXPECT_TRUE(with(plain, name, value) == read(flam3 + attribute(name, value))) << name;
    EXPECT_FALSE(with(plain, name, value) == plain) << name;
  }
}

TEST(Settings, DoNotDependOnTheDialect) {
  EXPECT_EQ(with(read(apophysis), "estimator_radius", "5").estimator.radius, 5);
  EXPECT_EQ(with(read(fractorium), "zoom", "-1").camera.zoom, -1);
  const Tone tone = with(read(jwildfire + R"(white_level="250")"), "background", "1 0.5 0").tone;
  EXPECT_DOUBLE_EQ(tone.background.r * tone.output_gain, 1);
  EXPECT_DOUBLE_EQ(tone.background.g * tone.output_gain, 0.5);
}

TEST(Settings, TakeOtherSpellings) {
  EXPECT_EQ(with({}, "background", "#Ff3300").tone.background, (Color{1, 0.2, 0}));
  EXPECT_EQ(with({}, "background", "1,0.2, 0").tone.background, (Color{1, 0.2, 0}));
  EXPECT_EQ(with({}, "center", "0,5").camera.center_y, 5);
  EXPECT_EQ(with({}, "Gamma", " 3 ").tone.gamma, 3);
  for (const char* yes : {"1", "True"}) EXPECT_TRUE(with({}, "early_clip", yes).tone.early_clip);
  for (const char* no : {"0", "false"}) {
    EXPECT_FALSE(with({.tone = {.early_clip = true}}, "early_clip", no).tone.early_clip);
  }
}

TEST(Settings, ACurveReplacesOneChannelsAndEmptyRemovesIt) {
  const char* names[] = {"curve", "curve_red", "curve_green", "curve_blue"};
  for (std::size_t channel = 0; channel < 4; ++channel) {
    Flame flame, expected;
    flame.tone.curves[channel] = {Curve::Kind::bezier, {{0, 0}, {0, 1}, {1, 1}, {1, 1}}};
    expected.tone.curves[channel].points = {{0, 0}, {0.5, 0.7}, {1, 1}};
    EXPECT_TRUE(with(flame, names[channel], "0,0 0.5,0.7 1,1") == expected);
    EXPECT_TRUE(with(flame, names[channel], "") == Flame{});
  }
}

TEST(Settings, ThePaletteModeIsEveryLayers) {
  const Flame flame = with({.layers = {{}, {}}}, "palette_mode", "step");
  for (const Layer& layer : flame.layers) EXPECT_EQ(layer.palette.mode, Palette::Mode::step);
}

TEST(Settings, TheirOrderDoesNotMatter) {
  const Flame wide = with(read(flam3 + R"(supersample="4")"), "estimator_radius", "90");
  EXPECT_TRUE(refuses([&] { wide.validate(); }, "estimator_radius x supersample"));
  EXPECT_NO_THROW(with(wide, "supersample", "2").validate());
  EXPECT_EQ(with(with({}, "zoom", "30"), "sub_batch_size", "1").camera.zoom, 30);
}

TEST(Settings, MistakesAreNamedAndChangeNothing) {
  const std::array<std::string, 3> cases[] = {
      {"gama", "3", R"(unknown setting "gama"; the nearest known one is "gamma")"},
      {"centre", "0 0", R"(the nearest known one is "center")"},
      {"", "3", R"(unknown setting "")"},
      {"gamma", "", R"(gamma is ""; it must be a number)"},
      {"gamma", "3x", R"(gamma is "3x"; it must be a number)"},
      {"gamma", "nan", "it must be finite"},
      {"gamma", "0", "gamma is 0; it must be above 0"},
      {"filter", "51", "it must be from 0 to 50"},
      {"supersample", "2.5", R"(supersample is "2.5"; it must be a whole number)"},
      {"supersample", "17", "it must be from 1 to 16"},
      {"fuse", "1e30", "too large"},
      {"early_clip", "2", "it must be one of 0, 1, false, true"},
      {"filter_shape", "round", "it must be one of gaussian, hermite"},
      {"palette_mode", "", "it must be one of step, linear"},
      {"center", "1", "it must be 2 numbers"},
      {"center", "1 inf", "it must be a finite number"},
      {"background", "255,0,0", R"(background is "255,0,0"; it must be red, green and blue from 0 to 1, or #rrggbb)"},
      {"background", "0 0", "or #rrggbb"},
      {"background", "0 0 nan", "or #rrggbb"},
      {"background", "#fff", "or #rrggbb"},
      {"background", "#ff 000", "or #rrggbb"},
      {"curve", "0 0 1", "pairs of x and y"},
      {"curve", "0.5 0.7", "two or more"},
      {"curve_red", "0 0 255 255", "from 0 to 1"},
      {"curve_blue", "0 0 0 1", "with x rising"}};
  const Flame before = read(flam3);
  for (const auto& mistake : cases) {
    Flame flame = before;
    EXPECT_TRUE(refuses([&] { set(flame, mistake[0], mistake[1]); }, mistake[2]));
    EXPECT_TRUE(flame == before) << mistake[0];
  }
}

}  // namespace
}  // namespace flambeau::test
