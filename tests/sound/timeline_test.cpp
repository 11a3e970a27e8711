#include "flambeau/timeline.hpp"

#include "render/job.hpp"
#include "sound/sounds.hpp"
#include "support/messages.hpp"

namespace flambeau::test {
namespace {

using Soundtrack = WithSounds;

Flame reacting(const std::string& reaction, bool turns = false) {
  Flame flame{.width = 1920, .height = 1080, .layers = {{.xforms = {{}, {}, {}}, .palette = {{{1, 1, 1}}}}}};
  for (Xform& xform : flame.layers[0].xforms) {
    xform.affine = {0.5, 0, 0, 0.5, 0.2, 0.1};
    xform.animate = turns;
  }
  flame.tracks = {parse_reaction(reaction)};
  return flame;
}

TEST_F(Soundtrack, SetsTheLengthAndALoopKeepsNearItsPace) {
  const Sound sound = sound_of(clicks, 13);
  const Animation loop = Animation::loop(reacting("brightness=level", true));
  EXPECT_EQ(Timeline(loop, {.fps = 30000.0 / 1001}, sound).frames(), 390);
  EXPECT_EQ(Timeline(loop, {.seconds = 2}, sound).frames(), 60);
  // Three turns of 4 seconds come nearest.
  const Timeline timeline(loop, {}, sound);
  ASSERT_EQ(timeline.frames(), 390);
  EXPECT_NEAR(timeline.frame(65).layers[0].xforms[0].affine.a, -0.5, 1e-9);
  EXPECT_NEAR(timeline.frame(130).layers[0].xforms[0].affine.a, 0.5, 1e-9);
}

TEST_F(Soundtrack, ATrackAddsItsShareOfTheLevelOrHearsSilence) {
  const Animation loop = Animation::loop(reacting("xforms.0.weight=bass*0.5"));
  const double own = loop.at(0).layers[0].xforms[0].weight;
  EXPECT_NEAR(Timeline(loop, {}, sound_of("0.5*sin(2*PI*80*t)", 2)).frame(30).layers[0].xforms[0].weight, own + 0.5,
              0.02);
  EXPECT_EQ(Timeline(loop).frame(30).layers[0].xforms[0].weight, own);
}

TEST_F(Soundtrack, AStoredTrackWithABadBandIsRefused) {
  Flame flame = reacting("zoom=bass");
  flame.tracks[0].band = "drums";
  EXPECT_TRUE(refuses([&] { flame.validate(); }, "\"drums\""));
}

TEST_F(Soundtrack, AReactingFrameIsBlurredInFewPasses) {
  const Sound sound = sound_of(clicks, 2);
  for (const auto& [reaction, most] : {std::pair{"xforms.0.affine.e=beat*0.5", 1U},
                                       {"xforms.0.affine=beat*0.3,scale", 1U},
                                       {"xforms.0.affine=beat*20,turn", 3U},
                                       {"zoom=level*0.5", 3U},
                                       {"xforms.0.weight=level*0.5", 4U}}) {
    const Timeline timeline(Animation::loop(reacting(reaction)), {}, sound);
    for (int frame = 13; frame < 20; ++frame) {
      const render::Job job(timeline.frame(frame), {.motion = timeline.motion(frame)});
      EXPECT_LE(job.passes.size(), most) << reaction << " at frame " << frame;
    }
  }
}

}  // namespace
}  // namespace flambeau::test
