#include "format/samples.hpp"

namespace flambeau::test {
namespace {

std::string real(const std::string& name, const std::string& value) {
  return "<real name=\"" + name + "\">" + value + "</real>";
}

std::string table(const std::string& name, const std::string& values) {
  return "<table name=\"" + name + "\"><values>" + values + "</values></table>";
}

std::string curve(const std::string& name, const std::string& knots, const std::string& values) {
  return "<curve name=\"" + name + "\">" + table("knots", knots) + table("values", values) + "</curve>";
}

std::string variation(const std::string& name, const std::string& parameters = "") {
  return R"(<flam3_variation name="v"><string name="variation_name">)" + name + "</string><params>" + parameters +
         "</params></flam3_variation>";
}

std::string node(const std::string& name, const std::string& content) {
  return "<node name=\"" + name + "\">" + content + "</node>";
}

struct World {
  std::string imaging{}, camera{}, transform{}, iterator{};
  std::string colouring = table("flam3_palette", "1 0 0 0 0.5 1");

  /// The transform is on line 4.
  std::string text() const {
    return "<?xml version=\"1.0\"?><world name=\"World\"><IFS name=\"sample\">\n<imaging name=\"i\">" + imaging +
           "</imaging>\n<camera name=\"c\">" + camera + "</camera>\n" +
           node("iterators", R"(<iterator name="first"><flam3_transform name="t">)" + transform + "</flam3_transform>" +
                                 iterator + "</iterator>") +
           "\n<colouring name=\"c\">" + colouring + "</colouring></IFS></world>";
  }
  Flame flame() const { return flame_of(text()); }
  Xform xform() const { return flame().layers[0].xforms[0]; }
};

TEST(Chaotica, ImagingAndCamera) {
  World world{.imaging = real("image_width", "200") + real("image_height", "100") + real("image_aa_level", "3") +
                         real("image_quality", "0") + real("brightness", "30") + real("flam3_gamma", "3.5") +
                         real("flam3_highlight_power", "2") + real("flam3_gamma_linear_threshold", "0") +
                         real("background_colour", "0.1 0.2 0.3 1"),
              .camera = real("pos", "1 2") + real("rotate", "30") + real("sensor_width", "8")};
  EXPECT_EQ(entry_of(world.text()).dialect, "chaotica");
  const Flame flame = world.flame();
  EXPECT_EQ(flame.name, "sample");
  EXPECT_EQ(flame.height, 100);
  EXPECT_EQ(flame.supersample, 3);
  EXPECT_EQ(flame.quality, 100);
  EXPECT_EQ(flame.estimator.radius, 0);
  EXPECT_EQ(flame.camera, (Camera{.center_x = 1, .center_y = -2, .scale = 25, .rotate = 30}));
  EXPECT_EQ(flame.tone, (Tone{.brightness = 30, .gamma = 3.5, .gamma_threshold = 0, .background = {0.1, 0.2, 0.3}}));
  world.imaging +=
      real("flam3_use_highlight_power", "true") + "<curves>" + curve("5", "0 0.5 1", "0 0.75 1") + "</curves>";
  EXPECT_EQ(world.flame().tone.highlight_power, 2);
  EXPECT_EQ(world.flame().tone.curves[2], (Curve{.points = {{0, 0}, {0.5, 0.75}, {1, 1}}}));
}

TEST(Chaotica, AnAffineIsTwoAxesAndAnOffset) {
  const Xform xform =
      World{.transform = "<affine2 name=\"Pre affine\">" + real("x_axis_angle", "90") + real("x_axis_length", "2") +
                         real("y_axis_angle", curve("angle", "0 1", "180 360")) + real("y_axis_length", "3") +
                         real("offset", "4 5") + "</affine2>"}
          .xform();
  EXPECT_EQ(xform.affine, (Affine{0, 2, -3, 0, 4, 5}));
  EXPECT_EQ(xform.post, Affine{});
}

TEST(Chaotica, ShaderAndWeights) {
  const Xform xform = World{.iterator = "<flam3_shader name=\"s\">" + real("palette_index", "0.75") +
                                        real("blend_speed", "0.25") + real("opacity", "0.5") +
                                        "</flam3_shader><weights_selector name=\"w\">" + real("Base weight", "3") +
                                        node("per_iterator_weights", real("first weight", "2")) + "</weights_selector>"}
                          .xform();
  EXPECT_EQ(xform,
            (Xform{.name = "first", .weight = 3, .color = 0.75, .color_speed = 0.25, .opacity = 0.5, .xaos = {2}}));
}

TEST(Chaotica, TheNodeSetsTheStageAndSomeNamesMeanOtherVariations) {
  const Xform xform =
      World{.transform = node("pre_transforms", variation("pre_blur") + variation("linear") + variation("blur")) +
                         node("transforms", variation("fisheye") + variation("log", real("log_", "0.5")) +
                                                variation("curl", real("curl_c1", "3")) +
                                                variation("curl", real("curl", "2") + real("c1", "4"))) +
                         node("post_transforms", variation("oscilloscope", real("oscope_damping", "5")))}
          .xform();
  ASSERT_EQ(names_in(xform), "pre:gaussian_blur pre:linear pre:blur eyefish log curl curl post:oscilloscope");
  EXPECT_EQ(xform.variations[4].weight, 0.5);
  EXPECT_EQ(xform.variations[5], (Variation{"curl", 1, {{"c1", 3}, {"c2", 0}}, Stage::regular, Flavor::fractorium}));
  EXPECT_EQ(xform.variations[6], (Variation{"curl", 2, {{"c1", 4}, {"c2", 0}}}));
  EXPECT_EQ(xform.variations[7].parameters.at("damping"), 5);
}

TEST(Chaotica, TheCamerasTransformIsAFinalThatDoesNotRecolor) {
  const Layer layer =
      World{.camera = "<flam3_transform name=\"t\">" + node("transforms", variation("swirl")) + "</flam3_transform>"}
          .flame()
          .layers[0];
  ASSERT_EQ(layer.finals.size(), 1);
  EXPECT_EQ(names_in(layer.finals[0]), "swirl");
  EXPECT_EQ(layer.finals[0].color_speed, 0);
}

TEST(Chaotica, ColorIsATableOrThreeCurves) {
  EXPECT_EQ(World{}.flame().layers[0].palette.colors, (std::vector<Color>{{1, 0, 0}, {0, 0.5, 1}}));
  const World world{.colouring = curve("hue", "0 1", "0 0.5") + curve("saturation", "0 1", "1 0.5") +
                                 curve("value", "0 1", "0.5 1")};
  const std::vector<Color> colors = world.flame().layers[0].palette.colors;
  EXPECT_EQ(colors.front(), (Color{0.5, 0, 0}));
  EXPECT_EQ(colors.back(), (Color{0.5, 1, 1}));
}

TEST(Chaotica, OldSpellingsMeanTheSame) {
  const World old{.imaging = real("image_supersample", "2") + "<curves><curve name='0'>" + table("", "0 0.5 1") +
                             table("", "0 0.75 1") + "</curve></curves>",
                  .camera = real("pos", "1 2 0 1") + real("rotate", "30 0") + real("scale", "128"),
                  .transform = node("transforms", variation("falloff2", real("falloff2_type", "0.2")))};
  const World present{
      .imaging = real("image_aa_level", "2") + "<curves>" + curve("0", "0 0.5 1", "0 0.75 1") + "</curves>",
      .camera = real("pos", "1 2") + real("rotate", "30") + real("sensor_width", "8"),
      .transform = node("transforms", variation("falloff2", real("falloff2_type", "1")))};
  EXPECT_EQ(old.flame(), present.flame());
}

TEST(Chaotica, TheFirstVersionHasAnotherRoot) {
  std::string old = World{}.text();
  old.insert(old.rfind("IFS"), "flam3_").insert(old.find("IFS"), "flam3_");
  EXPECT_EQ(entry_of(old).dialect, "chaotica");
  EXPECT_EQ(flame_of(old), World{}.flame());
}

TEST(Chaotica, FaultsHaveTheirLines) {
  const auto error = [](const World& world) { return entry_of(world.text()).error; };
  EXPECT_TRUE(
      contains(error({.transform = node("transforms", variation("swril"))}), ":4: unknown variation \"swril\""));
  EXPECT_TRUE(contains(error({.camera = real("sensor_width", "0")}), ":3: sensor_width is 0"));
  EXPECT_TRUE(contains(error({.imaging = real("brightness", "high")}), ":2: brightness is \"high\""));
  EXPECT_TRUE(contains(error({.colouring = curve("hue", "0 1", "0")}), ":5: a curve has 2 knots and 1 values"));
}

}  // namespace
}  // namespace flambeau::test
