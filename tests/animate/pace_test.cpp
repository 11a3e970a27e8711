#include <gtest/gtest.h>

#include <cmath>

#include "flames.hpp"

namespace flambeau::test {
namespace {

Flame fault_flame(const std::string& name) { return load(FLAMBEAU_TEST_DATA "/faults/" + name).front().flame.value(); }

TEST(Pace, AFlameMotionSwingsTheCameraAndTheTone) {
  const Animation loop = Animation::loop(fault_flame("flame-motion.flame"));
  EXPECT_DOUBLE_EQ(loop.at(0.25).camera.rotate, 40);
  EXPECT_DOUBLE_EQ(loop.at(0.25).tone.brightness, 6);
  EXPECT_DOUBLE_EQ(loop.at(0.75).camera.rotate, -40);
  EXPECT_DOUBLE_EQ(loop.at(0.75).tone.brightness, 2);
  EXPECT_TRUE(loop.at(0.25).tracks.empty());
}

TEST(Pace, AFlameMotionStaysWithinWhatAFlameMayHave) {
  const Flame flame = plain_following({"brightness=sin(10,1/turn)", "background.g=sin(3,1/turn)"});
  EXPECT_EQ(Animation::loop(flame).at(0.75).tone.brightness, 0);
  EXPECT_EQ(Animation::loop(flame).at(0.25).tone.background.g, 1);
}

TEST(Pace, ALoopHasItsFlamesTurnsSecondsAndDirection) {
  const Animation loop = Animation::loop(fault_flame("clockwise.flame"));
  EXPECT_EQ(loop.seconds(), 10);
  // An eighth of two turns, clockwise, takes (x, y) to (y, -x).
  const std::vector<Xform> xforms = loop.at(0.125).layers[0].xforms;
  EXPECT_NEAR(xforms[0].affine.a, 0.1, 1e-12);
  EXPECT_NEAR(xforms[0].affine.b, -0.5, 1e-12);
  EXPECT_EQ(xforms[0].affine.e, -0.7);
  EXPECT_EQ(xforms[1].affine.a, 0.6);
  EXPECT_NEAR(xforms[1].affine.e, 0.5, 1e-12);
  EXPECT_NEAR(xforms[1].affine.f, -0.9, 1e-12);
  EXPECT_EQ(xforms[2].affine, (Affine{0.9, 0, 0.2, 0.8, 0.1, -1.2}));
}

TEST(Pace, IsWrittenForFractoriumAndLostElsewhere) {
  const Flame flame =
      following(fault_flame("clockwise.flame"), {"center_y=sin(1,1/turn,0.25)", "zoom=sin(0.5,1/turn,0.25)"});
  for (const char* dialect : {"fractorium", "flambeau"})
    EXPECT_EQ(flames_in(to_xml({&flame, 1}, dialect).xml)[0], flame);
  const std::vector<std::string> lost = to_xml({&flame, 1}, "flam3").lost[0];
  for (const char* what : {"animate_origin", "flame motions", "rotations"})
    EXPECT_EQ(std::ranges::count(lost, what), 1) << what;
}

TEST(Pace, ASequenceGivesEachStageItsSeconds) {
  Flame first = plain(), second = plain();
  first.pace = {.turns = 0.25, .turn_seconds = 8, .blend_turns = 0, .blend_seconds = 6, .linear_blend = true};
  second.tone.brightness = 8;
  const Animation sequence = Animation::sequence({first, second});
  EXPECT_EQ(sequence.seconds(), 12);
  EXPECT_DOUBLE_EQ(sequence.time_of(1, 12), 0.5);
  EXPECT_DOUBLE_EQ(sequence.time_of(3.5, 12), 1.25);
  EXPECT_DOUBLE_EQ(sequence.time_of(12, 12), 3);
  EXPECT_DOUBLE_EQ(sequence.at(1.25).tone.brightness, 5);
  // The blend starts where the quarter turn ended, and leads to the second flame at rest.
  EXPECT_NEAR(first_xform(sequence.at(1 - 1e-9)).affine.b, 1, 1e-6);
  EXPECT_NEAR(first_xform(sequence.at(1)).affine.b, 1, 1e-6);
  EXPECT_NEAR(first_xform(sequence.at(1.5)).affine.b, std::sqrt(0.5), 1e-6);
}

TEST(Pace, ASequenceNeverStandsStill) {
  Flame still = plain();
  still.layers[0].xforms[0].animate = false;
  still.tone.brightness = 9;
  for (const bool closed : {false, true}) {
    const Animation sequence = Animation::sequence({still, plain(), still, plain()}, {.closed = closed});
    EXPECT_EQ(sequence.seconds(), closed ? 24 : 20);
    constexpr int frames = 50;
    for (int frame = 0; frame < frames; ++frame) {
      const Flame now = sequence.at(sequence.time_of(frame, frames)),
                  next = sequence.at(sequence.time_of(frame + 1, frames));
      EXPECT_TRUE(now.layers != next.layers || now.tone != next.tone) << frame;
    }
  }
}

TEST(Blending, AFixedColourFadesInWithoutDarkening) {
  Flame painted = plain(1);
  painted.layers[0].xforms[0].rgb = {1, 0.5, 0};
  painted.layers[0].xforms[0].rgb_share = 1;
  const Xform between = first_xform(Animation::keyframes({plain(), painted}).at(0.25));
  EXPECT_EQ(between.rgb, (Color{1, 0.5, 0}));
  EXPECT_EQ(between.rgb_share, 0.25);
}

TEST(Pace, ANewFlameHasAShutterOfHalfAFrameAndAFileItsProgramsOwn) {
  const Flame fresh = plain();
  EXPECT_EQ(flames_in(to_xml({&fresh, 1}).xml)[0].shutter.width, 0.5);
  for (const std::string version : {"Flambeau 1", "FLAM3-3.1", "EMBER-1.0"}) {
    EXPECT_EQ(flames_in("<flame version='" + version + "'><xform weight='1' linear='1'/></flame>")[0].shutter.width, 1);
  }
}

}  // namespace
}  // namespace flambeau::test
