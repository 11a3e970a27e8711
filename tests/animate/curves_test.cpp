// Tracks that follow seconds, from their text to the frames of a timeline.

#include <cmath>
#include <numbers>

#include "animate/flames.hpp"
#include "flambeau/edit.hpp"
#include "flambeau/settings.hpp"
#include "flambeau/timeline.hpp"
#include "support/messages.hpp"

namespace flambeau::test {
namespace {

Flame with_julian() {
  Flame flame = plain();
  flame.layers[0].xforms.push_back({.variations = {{"julian"}}});
  return flame;
}

Timeline timeline_of(const Flame& flame) { return Timeline(Animation::keyframes({flame})); }

Flame after(double seconds, const std::vector<std::string>& curves) {
  return timeline_of(following(with_julian(), curves)).at(30 * seconds);
}

TEST(Curves, GoFromKeyToKeyAsTheirEasesSay) {
  const auto angle = [](const std::string& keys, double seconds) {
    return after(seconds, {"rotate=" + keys}).camera.rotate;
  };
  EXPECT_EQ(angle("0:0,8:360", 6), 270);
  EXPECT_EQ(angle("1:10,2:20", 0), 10);
  EXPECT_EQ(angle("1:10,2:20", 9), 20);
  EXPECT_NEAR(angle("0:0,eased,4:64", 1), 10, 1e-9);
  EXPECT_NEAR(angle("0:0,bezier(0.25,0.1,0.25,1),2:1", 1), 0.8024, 1e-4);
  const std::string mixed = " 0:0, HOLD, 1 : 10, 2:20, linear, 4:40, 6:0 ";
  for (const auto& [seconds, value] : std::map<double, double>{{0.9, 0}, {1, 10}, {1.9, 10}, {3, 30}, {5, 20}})
    EXPECT_EQ(angle(mixed, seconds), value) << seconds;
  EXPECT_NEAR(angle("sin(30,0.5)", 0.5), 30, 1e-12);
  EXPECT_NEAR(angle("triangle(8,2,0.0625)", 0), 4, 1e-12);
  EXPECT_DOUBLE_EQ(after(4, {"cam_yaw=0:0,8:360deg"}).camera.yaw, std::numbers::pi);
}

TEST(Curves, ZoomGeometricallyWithoutMoreSamples) {
  for (const char* curve : {"zoom=0:0,8:6", "scale=0:100,8:6400", "scale*=0:1,8:64", "zoom+=0:0,8:6"}) {
    const Camera camera = after(4, {curve}).camera;
    EXPECT_DOUBLE_EQ(camera.scale, 800) << curve;
    EXPECT_EQ(camera.zoom, 0) << curve;
  }
}

TEST(Curves, MoveEveryNumberThatHasAPath) {
  const Flame flame = with_julian();
  std::vector<std::string> refused;
  for (const SettingInfo& setting : list_settings(flame)) {
    const std::string path = setting.path + (setting.type == "color" ? ".g" : "");
    if ((setting.type != "number" && setting.type != "integer" && setting.type != "color") || path == "zoom") continue;
    const double own = std::get<double>(get(flame, path));
    const double wanted = own + 1 <= setting.about.limits.most ? own + 1 : own / 2;
    try {
      const Flame moved = after(1, {path + "=0:" + to_string(own) + ",1:" + to_string(wanted)});
      EXPECT_EQ(get(moved, path), SettingValue(wanted)) << path;
    } catch (const Error& error) {
      EXPECT_TRUE(contains(error.what(), "cannot follow a track"));
      refused.push_back(path);
    }
  }
  EXPECT_EQ(refused,
            (std::vector<std::string>{"time", "width", "height", "quality", "supersample", "rotations",
                                      "seconds_per_rotation", "rotations_per_blend", "blend_seconds", "stagger",
                                      "frame", "trail_steps", "trail_interval", "trail_decay", "fps", "frame_count"}));
}

TEST(Curves, ReachWhatTheFlameLacksYet) {
  const Flame flame =
      after(1, {"Layers.0.Xforms.0.Swirl.weight=0:0,2:1", "xforms.0.xaos.1=0:1,2:0", "xforms.1.julian.dist=0:1,2:3",
                "xforms.0.affine.turn=0:0,4:360", "xforms.0.post.scale=0:1,2:9", "palette.0.b=0:0,2:1"});
  const Xform xform = first_xform(flame);
  EXPECT_EQ(xform.variations.at(1), (Variation{"swirl", 0.5}));
  EXPECT_EQ(xform.xaos, (std::vector{1.0, 0.5}));
  EXPECT_NEAR(xform.affine.b, -1, 1e-12);
  EXPECT_DOUBLE_EQ(xform.post.a, 3);
  EXPECT_EQ(flame.layers[0].xforms[1].variations[0].parameters.at("dist"), 2);
  EXPECT_EQ(flame.layers[0].palette.colors[0], (Color{1, 0, 0.5}));
}

TEST(Curves, TurnAPaletteSmoothlyAndOnceRound) {
  const auto colors = [](double seconds) {
    return after(seconds, {"palette.turn=0:0,4:-360"}).layers[0].palette.colors;
  };
  EXPECT_EQ(colors(1).front(), (Color{0.5, 0, 0.5}));
  EXPECT_EQ(colors(2).front(), (Color{0, 0, 1}));
  EXPECT_EQ(colors(4), colors(0));
}

TEST(Curves, ThatSetReplaceEachOtherAndComeFirst) {
  const Flame flame = plain_following({"rotate=0:1,9:1", "rotate+=0:5", "rotate=0:20"});
  EXPECT_EQ(flame.tracks.size(), 2);
  EXPECT_EQ(posed(flame).camera.rotate, 25);
  EXPECT_EQ(posed(plain_following({"scale*=0:2", "scale+=0:1"})).camera.scale, 201);
}

TEST(Curves, AreRefusedWithTheCause) {
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {"zoom", "is not PATH=CURVE"},
           {"zom=0:0", R"(unknown setting "zom"; the nearest known one is "zoom")"},
           {"zoom=4:0,2:1",
            R"(the curve of "zoom": the keys must be in order of time, but "2:1" comes after the one at 4)"},
           {"zoom=0:0,5,8:6", R"("5" is not a key)"},
           {"zoom=", R"("" is not a key)"},
           {"zoom=0:nan", R"("nan" is not a number)"},
           {"zoom=0:0,8:6,eased", "must come before the key"},
           {"zoom=0:0,smooth,8:6", R"("smooth" is not hold, linear)"},
           {"zoom=0:0,bezier(2,0,0,1),8:6", "each x from 0 to 1"},
           {"zoom=sin(1", "a wave is sin("},
           {"zoom=0:3deg", "deg is only for"},
           {"gamma=0:4,1:-1", "a key is -1; it must be above 0"},
           {"xforms.0.affine=0:1", "xforms.0.affine.turn"},
           {"xforms.0.xaos.1=0:1", "unknown setting"},
           {"background=0:1", "is not the path of a number"}}) {
    EXPECT_TRUE(refuses([&, &curve = text] { plain_following({curve}); }, cause)) << text;
  }
  const Timeline invalid =
      timeline_of(following(changed(plain(), [](Flame& f) { f.supersample = 4; }), {"estimator_radius=0:0,2:100"}));
  EXPECT_NO_THROW(invalid.check(0, 29));
  EXPECT_TRUE(refuses([&] { invalid.check(0, 59); }, "at 1.03333 seconds, the curves of estimator_radius give"));
}

TEST(Curves, GiveTheLength) {
  const Flame flame = plain_following({"rotate=0:0,8:360", "gamma=0:1,2:3"});
  EXPECT_EQ(timeline_of(flame).frames(), 240);
  EXPECT_EQ(Timeline(Animation::loop(flame)).frames(), 240);
  EXPECT_EQ(Timeline(Animation::loop(plain_following({"gamma=0:1,2:3"}))).frames(), 120);
  EXPECT_EQ(Timeline(Animation::keyframes({flame, plain(9)})).frames(), 10);
}

TEST(Curves, OfJWildfirePlayAtItsPace) {
  const auto animation = [](const std::string& pace) {
    return Animation::keyframes(
        flames_in("<flame version='JWildfire V9' " + pace +
                  " camRollCurve_enabled='true' camRollCurve_point_count='2' camRollCurve_x0='1' camRollCurve_y0='0' "
                  "camRollCurve_x1='51' camRollCurve_y1='100'><xform weight='1' linear='1'/></flame>"));
  };
  EXPECT_EQ(animation("").fps(), 25);
  EXPECT_EQ(Timeline(animation(""), {.fps = 25}).frames(), 100);
  EXPECT_NEAR(Timeline(animation("")).frame(30).camera.rotate, 50, 1e-9);
  const Timeline faster(animation("fps='50' frame_count='300'"));
  EXPECT_EQ(faster.frames(), 180);
  EXPECT_NEAR(faster.frame(15).camera.rotate, 50, 1e-9);
}

TEST(Curves, CutCleanlyWithinAShutter) {
  for (const char* keys : {"0:0,hold,1:90", "1:0,1:90", "0:0,hold,0.99:90"}) {
    const Timeline timeline = timeline_of(plain_following({std::string("rotate=") + keys}));
    EXPECT_EQ(timeline.motion(29)(0.9).camera.rotate, 0) << keys;
    EXPECT_EQ(timeline.motion(30)(-0.9).camera.rotate, 90) << keys;
  }
  EXPECT_NEAR(timeline_of(plain_following({"rotate=saw(30)"})).motion(15)(-0.25).camera.rotate, -30.5, 1e-9);
  EXPECT_NEAR(timeline_of(plain_following({"rotate=0:0,1:30,2:0"})).motion(30)(-0.25).camera.rotate, 29.75, 1e-9);
}

TEST(Curves, SetAnAffineBeforeItsLoopTurnsIt) {
  const Timeline timeline(Animation::loop(plain_following({"xforms.0.affine.a=0:1,4:5"})));
  EXPECT_NEAR(first_xform(timeline.frame(30)).affine.b, 2, 1e-12);
}

TEST(Curves, RunOnThroughATransitionThatDoublesXforms) {
  std::vector<Flame> flames{with_julian(), with_julian()};
  flames[1].layers[0].xforms[0].color_type = ColorType::target;
  for (const char* curve : {"xforms.1.julian.dist=0:0,4:4", "xforms.1.xaos.0=0:0,4:4", "zoom=0:0,4:4"})
    add_track(flames, parse_track(curve));
  const Flame flame = Timeline(Animation::sequence(flames, {.loops = 0})).frame(60);
  const std::vector<Xform>& xforms = flame.layers[0].xforms;
  ASSERT_EQ(xforms.size(), 3);
  EXPECT_EQ(xforms[2].variations.at(0).parameters.at("dist"), 2);
  EXPECT_EQ(xforms[2].xaos, (std::vector{2.0, 2.0}));
  EXPECT_EQ(flame.camera.scale, 400);
}

TEST(Curves, OfOneFlameFadeWithoutAJump) {
  std::vector<Flame> flames{with_julian(), plain()};
  for (const char* curve : {"xforms.1.affine.turn=0:0,4:1440", "xforms.1.julian=0:1,4:3"})
    add_track(flames, parse_track(curve));
  EXPECT_TRUE(flames[1].tracks.empty());
  const Timeline timeline(Animation::sequence(flames, {.loops = 0}), {.seconds = 4, .fps = 200});
  for (int number = 1; number < timeline.frames(); ++number) {
    const Affine now = timeline.frame(number).layers[0].xforms[1].affine,
                 before = timeline.frame(number - 1).layers[0].xforms[1].affine;
    ASSERT_LT(std::hypot(now.a - before.a, now.b - before.b), 0.1) << number;
  }
}

TEST(Curves, MayBeFunctionsOfTime) {
  const Animation animation = Animation::loop(with_julian())
                                  .following("rotate", [](double seconds) { return std::sqrt(seconds); })
                                  .following("xforms.1.julian.dist*", [](double seconds) { return 1 / (9 - seconds); })
                                  .edited([](std::span<Flame> flames) { flames[0].quality = 7; });
  const Timeline timeline(animation, {.seconds = 10});
  EXPECT_EQ(timeline.frame(120).camera.rotate, 2);
  EXPECT_EQ(get(timeline.frame(120), "xforms.1.julian.dist"), SettingValue(0.2));
  EXPECT_EQ(timeline.motion(0)(-0.25).quality, 7);
  EXPECT_TRUE(refuses([&] { timeline.check(0, 299); }, "xforms.1.julian.dist* gives inf at 9 seconds"));
}

TEST(Curves, OfXaosFollowTheRemovalOfAnXform) {
  Flame flame = following(with_julian(), {"xforms.1.xaos.0=0:2", "xforms.1.xaos.1=0:3"});
  remove_xform(flame, 0, 0);
  EXPECT_EQ(first_xform(posed(flame)).xaos, std::vector{3.0});
}

}  // namespace
}  // namespace flambeau::test
