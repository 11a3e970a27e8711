#include "animate/tracks.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "animate/flames.hpp"
#include "flame/envelope.hpp"

namespace flambeau::test {
namespace {

using Action = Track::Action;

Track steady(const std::string& path, double value, Action action = Action::set) {
  return {path, action, {.keys = {0, value}}};
}

Flame tracked(std::vector<Track> tracks) {
  Flame flame = plain();
  flame.layers[0].xforms[0].variations = {{"julian"}, {"julian"}};
  flame.tracks = std::move(tracks);
  return flame;
}

Flame halfway_between(Flame from, Flame to) {
  from.time = 0;
  to.time = 2;
  return Animation::keyframes({from, to}).at(1);
}

TEST(Envelopes, GiveJWildfiresValuesAtAFrame) {
  const std::vector<double> frames{0, 7, 11, 12.25, 30, 45};
  const std::vector<std::vector<double>> theirs{
      {0, 66.17263838748494, 93.07606656580938, 63.99255924170574, -14.943204511355997, 10},
      {0, 44.40528634361235, 53.67785234899331, 47.79831932773112, -3.6724960254372, 10},
      {0, 54, 90, 60, -7.6, 10}};
  for (std::size_t kind = 0; kind < theirs.size(); ++kind) {
    const Envelope envelope{static_cast<Envelope::Kind>(kind), {1, 0, 11, 90, 16, -30, 41, 10}};
    for (std::size_t i = 0; i < frames.size(); ++i)
      EXPECT_NEAR(value_at_frame(envelope, frames[i]), theirs[kind][i], 1e-9) << kind << " at " << frames[i];
  }
}

TEST(Envelopes, AreLevelBeyondTheirKeysAndStraightBetweenTwo) {
  EXPECT_EQ(value_at({}, 3), 0);
  EXPECT_EQ(value_at({.keys = {1, 5}}, 3), 5);
  const Envelope two{.keys = {0, 1, 0.5, 2}};
  EXPECT_EQ(value_at(two, -1), 1);
  EXPECT_NEAR(value_at(two, 0.125), 1.25, 1e-12);
  EXPECT_EQ(value_at(two, 9), 2);
  EXPECT_NEAR(value_at({.keys = {0, 0, 0.5, 3, 2, 1}}, 0.5), 3, 1e-12);
}

TEST(Tracks, MoveWhatTheyNameOnce) {
  const Flame flame =
      posed(tracked({steady("background.g", 0.5), steady("xforms.0.julian#1.power", 5),
                     steady("layers.0.xforms.0.julian", 3, Action::multiply), steady("mirror_order", 4.5),
                     steady("xforms.0.post", 30, Action::turn), steady("xforms.0.post", 60, Action::add),
                     steady("gamma", -1), steady("xforms.0.opacity", -2)}));
  const Xform xform = first_xform(flame);
  EXPECT_EQ(flame.tone.background.g, 0.5);
  EXPECT_EQ(xform.variations[0], (Variation{"julian", 3}));
  EXPECT_EQ(xform.variations[1].parameters.at("power"), 5);
  EXPECT_EQ(flame.mirror.order, 5);
  EXPECT_NEAR(xform.post.b, -1, 1e-15);
  EXPECT_NEAR(xform.post.c, 1, 1e-15);
  EXPECT_GT(flame.tone.gamma, 0);
  EXPECT_EQ(xform.opacity, 0);
  EXPECT_EQ(posed(flame), flame);
}

TEST(Tracks, ThatTakeAllWeightAwayLeaveADarkFlame) {
  for (const char* path : {"xforms.0.weight", "layers.0.density"}) {
    const Flame flame = posed(tracked({steady(path, 0)}));
    EXPECT_NO_THROW(flame.validate());
    EXPECT_EQ(flame.layers[0].weight, 0);
  }
}

TEST(Tracks, AreRefusedWithTheCause) {
  const auto refusal = [](const Track& track) {
    try {
      tracked({track}).validate();
    } catch (const Error& error) {
      return std::string(error.what());
    }
    return std::string();
  };
  EXPECT_EQ(refusal(steady("quality", 1)), "track 0: \"quality\" cannot follow a track");
  for (const char* path :
       {"", "solid", "stereo_mode", "xforms.1.weight", "xforms.0.julian.x", "gamma.", "lamps.2.azimuth"})
    EXPECT_NE(refusal(steady(path, 1)).find("is not the path of a number"), std::string::npos) << path;
  EXPECT_EQ(refusal(steady("xforms.0.affine", 1)), "track 0: \"xforms.0.affine\" takes the action turn or scale");
  EXPECT_EQ(refusal({"gamma"}), "track 0: it has no keys");
  EXPECT_EQ(refusal({"gamma", Action::set, {.keys = {2, 1, 1, 1}}}),
            "track 0: the keys must be in order of x, but 1 comes after 2");
  EXPECT_TRUE(refusal(steady("layers.0.density", 1e12)).starts_with("at frame 1: the number of samples"));
}

TEST(Tracks, FollowResizingAndTheRemovalOfXforms) {
  Flame flame = tracked({steady("scale", 50), steady("scale", 3, Action::multiply), steady("scale", 1, Action::add),
                         steady("xforms.0.color", 0.25), steady("xforms.1.julian", 2), steady("xforms.1.color", 0.75)});
  flame.layers[0].xforms.push_back(first_xform(flame));
  flame.resize(2 * flame.width, flame.height);
  EXPECT_EQ(posed(flame).camera.scale, 400);
  remove_xform(flame, 0, 0);
  EXPECT_EQ(first_xform(posed(flame)).color, 0.75);
  flame.layers[0].xforms[0].variations = {};
  drop_stray_tracks(flame);
  EXPECT_EQ(flame.tracks.size(), 4);
}

TEST(Tracks, LeaveATrailOfDarkerMoments) {
  Flame flame = tracked({{"rotate", Action::set, {.keys = {0, 0, 100, 100}}}});
  flame.frame = 10;
  flame.trail = {.steps = 4, .interval = 0.5, .decay = 5};
  const std::vector<Flame> moments = animate::moments_of(flame);
  const std::vector<double> frames{10, 10.5, 10, 9.5, 9}, weights{1, 0.9125, 0.65, 0.2125, 0.01};
  ASSERT_EQ(moments.size(), frames.size());
  for (std::size_t i = 0; i < moments.size(); ++i) {
    EXPECT_NEAR(moments[i].camera.rotate, frames[i], 1e-12);
    EXPECT_NEAR(moments[i].layers[0].weight, weights[i], 1e-12);
  }
}

TEST(Looks, AKeyIsPosedBeforeItIsBlended) {
  Flame key = plain();
  key.tracks = {steady("rotate", 40)};
  const Flame between = halfway_between(key, plain());
  EXPECT_EQ(between.camera.rotate, 20);
  EXPECT_TRUE(between.tracks.empty());
}

TEST(Looks, LampsMaterialsBackdropsAndMixersBlend) {
  Flame from = plain(), to = plain();
  from.lamps = {{.altitude = 10}};
  to.lamps = {{.altitude = 30}, {.intensity = 1}};
  to.materials[0].ambient = 1;
  from.tone.background = {1, 0, 0};
  to.backdrop = {Backdrop::Kind::gradient_2x2, {0, 0, 1}};
  to.mixer = {Mixer::Mode::rgb, {{.keys = {0, 0}}}};
  to.layers[0].gradient_map.scale_x = 3;
  to.layers[0].backdrops = {{.variations = {Variation{}}}};
  to.layers[0].xforms[0].yz_affine = {0, 1, -1, 0};

  const Flame between = halfway_between(from, to);
  ASSERT_EQ(between.lamps.size(), 2);
  EXPECT_EQ(between.lamps[0].altitude, 20);
  EXPECT_EQ(between.lamps[1].intensity, 0.5);
  EXPECT_EQ(between.materials[0].ambient, 0.75);
  EXPECT_EQ(between.backdrop.kind, Backdrop::Kind::gradient_2x2);
  EXPECT_EQ(between.backdrop.top_left, (Color{0.5, 0, 0.5}));
  EXPECT_EQ(between.mixer.mode, Mixer::Mode::rgb);
  EXPECT_NEAR(value_at(between.mixer.curves.at(0), 0.6), 0.3, 1e-12);
  EXPECT_NEAR(value_at(between.mixer.curves.at(4), 0.6), 0.6, 1e-12);
  EXPECT_EQ(between.layers[0].gradient_map.scale_x, 2);
  EXPECT_EQ(between.layers[0].backdrops.at(0).weight, 0.5);
  EXPECT_NEAR(first_xform(between).yz_affine.a, std::sqrt(0.5), 1e-12);
  to.time = 1;
  EXPECT_EQ(Animation::keyframes({from, to}).at(0).lamps, from.lamps);
}

TEST(Looks, XformsOfAnotherColourTypeOrFieldTakeOverByWeight) {
  for (const Xform& other : {Xform{.variations = {Variation{}}, .color_type = ColorType::target},
                             Xform{.variations = {Variation{}}, .field = {Field::Type::value_noise}}}) {
    const std::vector<Xform> xforms = halfway_between(plain(), plain_with(other)).layers[0].xforms;
    ASSERT_EQ(xforms.size(), 2);
    EXPECT_EQ(xforms[0].weight, 0.5);
    EXPECT_EQ(xforms[1].color_type, other.color_type);
    EXPECT_EQ(xforms[1].field.type, other.field.type);
  }
}

}  // namespace
}  // namespace flambeau::test
