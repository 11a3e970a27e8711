// What holds for any animation, and what is refused.

#include <limits>
#include <thread>

#include "animate/flames.hpp"
#include "flambeau/edit.hpp"
#include "support/messages.hpp"

namespace flambeau::test {
namespace {

constexpr std::array shares{0.0, 0.13, 0.5, 0.87, 1.0};

Flame at_time(Flame flame, double time) {
  flame.time = time;
  return flame;
}

TEST(Keyframes, IdenticalKeysGiveThatFlameThroughout) {
  for (unsigned seed = 0; seed < 10; ++seed) {
    Flame key = flames_in(genomes(seed, {.count = 1, .motions = false, .smooth = seed % 2 == 0}))[0];
    key.layers[0].xforms[0].color_speed = -0.25;
    key.orbits.escape_radius = std::numeric_limits<double>::infinity();
    const Animation keys = Animation::keyframes({key, at_time(key, 1), at_time(key, 2), at_time(key, 3)}, 0.5);
    for (const double time : {0.0, 0.3, 1.0, 1.7, 2.9, 3.0}) EXPECT_EQ(keys.at(time), at_time(key, time)) << seed;
  }
}

TEST(Keyframes, StandStillOutsideTheirTimes) {
  const Flame first = plain(2), last = changed(plain(6), [](Flame&f) { f.name = "last", f.camera.zoom = 1; });
  const Animation keys = Animation::keyframes({first, last});
  EXPECT_EQ(keys.start(), 2);
  EXPECT_EQ(keys.end(), 6);
  EXPECT_EQ(keys.at(-1e300), first);
  EXPECT_EQ(keys.at(1e300), last);
  EXPECT_EQ(keys.at(3).camera.zoom, 0.25);
  EXPECT_EQ(Animation::keyframes({first}).at(7), first);
}

TEST(Keyframes, SmoothIsStraightBetweenTwoKeysAndASplineBetweenFour) {
  std::vector<Flame> keys;
  for (const double time : {0, 1, 2, 3}) {
    keys.push_back(
        changed(plain(time), [&](Flame& f) { f.interpolation.smooth = true, f.camera.center_x = time * time; }));
  }
  EXPECT_EQ(Animation::keyframes({keys[1], keys[2]}).at(1.5).camera.center_x, 2.5);
  EXPECT_DOUBLE_EQ(Animation::keyframes(keys).at(1.5).camera.center_x, 2.25);
}

TEST(Keyframes, OvershootStaysValid) {
  const Flame low = changed(plain(), [](Flame& f) {
    f.width = f.shutter.samples = 1;
    f.orbits = {.length = 1, .fuse = 0};
    f.tone = {.brightness = 0, .gamma = 0.01};
    f.quality = f.camera.scale = 0.01;
    f.filter.radius = f.layers[0].xforms[0].opacity = f.layers[0].weight = 0;
    f.layers[0].xforms[0].weight = 1e-3;
    f.layers[0].xforms[0].xaos = {0};
    f.layers[0].density = 1e-3;
    f.layers[0].palette.colors.assign(2, {0, 0, 0, 0});
  });
  const Flame high =
      changed(plain(), [](Flame& f) { f.supersample = 16, f.estimator.radius = 12.5, f.camera.rotate = 90; });
  for (const bool dips : {true, false}) {
    std::vector<Flame> keys;
    for (const int time : {0, 1, 2, 3}) keys.push_back(at_time((time % 3 == 0) == dips ? high : low, time));
    for (Flame& key : keys) key.interpolation.smooth = true;
    for (const double share : shares) EXPECT_NO_THROW(Animation::keyframes(keys).at(1 + share).validate());
  }
}

TEST(Loop, EndsWhereItStartsAndRepeats) {
  for (unsigned seed = 0; seed < 10; ++seed) {
    const Animation loop = Animation::loop(flames_in(genomes(seed, {.count = 1}))[0]);
    EXPECT_EQ(loop.at(1), loop.at(0));
    EXPECT_EQ(loop.at(-0.75), loop.at(3.25));
    EXPECT_EQ(structure_of(loop.at(0)), structure_of(loop.at(0.3)));
  }
  EXPECT_EQ(Animation::loop(plain()).at(0), plain());
}

TEST(Loop, TurnsWhatIsAnimated) {
  const Flame turned = Animation::loop(changed(plain(), [](Flame& f) {
                         f.layers[0].finals = {Xform{}, {.animate = false}};
                       })).at(0.25);
  EXPECT_NEAR(first_xform(turned).affine.b, 1, 1e-12);
  EXPECT_NEAR(turned.layers[0].finals[0].affine.c, -1, 1e-12);
  EXPECT_EQ(turned.layers[0].finals[1].affine, Affine{});
}

TEST(Loop, FollowsEachWave) {
  const auto height = [](const std::string& wave, double time) {
    return first_xform(Animation::loop(plain_following({"xforms.0.post.e=" + wave})).at(time)).post.e;
  };
  EXPECT_NEAR(height("sin(1,1/turn)", 1.0 / 12), 0.5, 1e-12);
  EXPECT_NEAR(height("triangle(1,1/turn)", 0.625), -0.5, 1e-12);
  EXPECT_NEAR(height("hill(1,2/turn)", 0.25), 1, 1e-12);
  EXPECT_NEAR(height("saw(1,1/turn)", 0.4), 0.8, 1e-12);
  EXPECT_NEAR(height("saw(1,1/turn)", 0.6), -0.8, 1e-12);
  EXPECT_NEAR(height("saw(1,2/turn,0.1)", 0.05), 0.6, 1e-12);
}

TEST(Loop, AMotionCannotTakeAllTheWeight) {
  const Animation loop =
      Animation::loop(plain_following({"xforms.0.weight=sin(5,1/turn)", "xforms.0.opacity=sin(5,1/turn)"}));
  EXPECT_EQ(first_xform(loop.at(0.75)).weight, 1);
  EXPECT_EQ(first_xform(loop.at(0.75)).opacity, 0);
}

TEST(Loop, MotionsAreSummedBeforeTheyAreLimited) {
  const Flame flame =
      plain_following({"xforms.0.color=sin(-3,1/turn)", "gamma=sin(1,1/turn)", "xforms.0.color=sin(3.5,1/turn)"});
  EXPECT_NEAR(first_xform(Animation::loop(flame).at(0.25)).color, 0.5, 1e-12);
  EXPECT_EQ(first_xform(Animation::loop(flame).at(0.75)).color, 0);
}

TEST(Loop, AMotionGoesWithWhatAnEditRemoves) {
  Flame flame = plain_following({"xforms.0.swirl=sin(1,1/turn)"});
  flame.layers = plain().layers;
  EXPECT_EQ(Animation::loop(flame).at(0.25), Animation::loop(plain()).at(0.25));
  EXPECT_EQ(flames_in(to_xml({&flame, 1}).xml).at(0), plain());
  const std::string misspelt = "<flambeau_track path='xforms.0.colour' clock='turns' source='sin'/>";
  EXPECT_TRUE(refuses([&] { flames_in("<flame><xform weight='1'/>" + misspelt + "</flame>"); }, "xforms.0.colour"));
}

TEST(Loop, AloneMovesWhatFollowsTurns) {
  const Flame flame = plain_following({"rotate=sin(30,1/turn,0.25)"});
  EXPECT_EQ(Animation::loop(flame).at(0).camera.rotate, 30);
  EXPECT_EQ(Animation::keyframes({flame}).at(0), plain());
  EXPECT_EQ(posed(flame), flame);
}

TEST(Sequence, HasLoopsAndTransitionsAndMayClose) {
  const std::vector<Flame> flames{plain(9), changed(plain(9), [](Flame& f) { f.camera.zoom = 1; })};
  const Animation open = Animation::sequence(flames, {.loops = 2});
  const Animation closed = Animation::sequence(flames, {.loops = 0, .closed = true, .eased = false});
  EXPECT_EQ(open.end(), 5);
  for (const auto& [time, zoom] : std::map<double, double>{{-3, 0}, {1.9, 0}, {2.25, 0.15625}, {3, 1}, {9, 1}}) {
    EXPECT_EQ(open.at(time).camera.zoom, zoom) << time;
  }
  EXPECT_EQ(closed.end(), 2);
  EXPECT_EQ(closed.at(1.25).camera.zoom, 0.75);
  EXPECT_EQ(closed.at(2), closed.at(0));
  EXPECT_EQ(closed.at(-0.25), closed.at(1.75));
  EXPECT_EQ(Animation::sequence({plain()}, {.loops = 0}).at(0), plain());
  EXPECT_EQ(Animation::sequence({plain()}, {.closed = true}).end(), 2);
}

TEST(Sequence, KeepsOneStructureThroughATransition) {
  for (unsigned seed = 0; seed < 12; ++seed) {
    const Animation change = Animation::sequence(flames_in(genomes(seed)), {.loops = 0, .stagger = seed % 2 * 1.0});
    for (const double share : shares) EXPECT_EQ(structure_of(change.at(share)), structure_of(change.at(0.4))) << seed;
  }
}

TEST(Animation, ThreadsMayShareOne) {
  const std::vector<Flame> flames = flames_in(genomes(1, {.count = 3}));
  const Animation shared = Animation::sequence(flames), alone = Animation::sequence(flames);
  std::vector<Flame> results(8);
  {
    std::vector<std::jthread> threads;
    threads.reserve(results.size());
    for (std::size_t i = 0; i < results.size(); ++i) threads.emplace_back([&, i] { results[i] = shared.at(0.55 * i); });
  }
  for (std::size_t i = 0; i < results.size(); ++i) EXPECT_EQ(results[i], alone.at(0.55 * i));
}

TEST(Animation, BadInputIsNamed) {
  EXPECT_TRUE(refuses([] { Animation::keyframes({}); }, "no flame"));
  EXPECT_TRUE(refuses([] { Animation::sequence({}, {.closed = true}); }, "no flame"));
  EXPECT_TRUE(refuses([] { Animation::keyframes({plain(2), plain(1)}); }, "flame 0 is at 2 and flame 1 at 1"));
  EXPECT_TRUE(refuses([] { Animation::keyframes({plain(), plain()}); }, "in order of time"));
  EXPECT_TRUE(refuses([] { Animation::keyframes({plain()}, 1.5); }, "stagger is 1.5"));
  EXPECT_TRUE(refuses([] { Animation::sequence({plain()}, {.loops = -1}); }, "loops is -1"));
  EXPECT_TRUE(refuses([] { Animation::sequence({plain(), Flame{}}); }, "flame 1: there is no xform"));
  EXPECT_TRUE(refuses([] { Animation::loop(plain()).at(std::nan("")); }, "the time is nan"));
}

}  // namespace
}  // namespace flambeau::test
