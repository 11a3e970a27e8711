#include <cmath>

#include "sound/sounds.hpp"
#include "support/messages.hpp"

namespace flambeau::test {
namespace {

using Levels = WithSounds;

double heard(const Sound& sound, const std::string& band, double seconds) {
  return sound.level(parse_reaction("zoom=" + band), seconds);
}

TEST_F(Levels, EachBandHearsOnlyItsOwnTonesHoweverLoud) {
  for (const std::string volume : {"0.9", "0.02"}) {
    const Sound sound = sound_of(volume + "*sin(2*PI*t*if(lt(t,2),80,if(lt(t,4),1000,8000)))*lt(t,6)", 8);
    for (const auto& [band, from] : {std::pair{"bass", 0}, {"mid", 2}, {"treble", 4}, {"900-1100", 2}}) {
      for (const int start : {0, 2, 4, 6}) EXPECT_NEAR(heard(sound, band, start + 1.5), start == from, 0.05) << band;
    }
    for (const double time : {1.5, 3.5, 5.5}) {
      EXPECT_GT(heard(sound, "level", time), 0.9);
      EXPECT_LT(heard(sound, "12000-16000", time), 0.05);
      EXPECT_LT(heard(sound, "beat", time), 0.05);
    }
  }
}

TEST_F(Levels, SilenceHissAndAConstantAreNearlyNothing) {
  for (const char* formula : {"0", "0.0001*(random(0)-0.5)", "0.3"}) {
    const Sound sound = sound_of(formula, 3);
    for (const char* band : {"level", "bass", "beat"}) EXPECT_LT(heard(sound, band, 2), 0.05) << formula << band;
  }
}

TEST_F(Levels, ChannelsInOppositePhasesDoNotCancel) {
  EXPECT_GT(heard(sound_of("0.5*sin(2*PI*80*t)|-0.5*sin(2*PI*80*t)", 2), "bass", 1), 0.9);
}

TEST_F(Levels, BeatsComeWithTheClicksOverASteadyTone) {
  const Sound sound = sound_of("0.3*sin(2*PI*100*t)+0.6*" + clicks, 6);
  for (const double click : {1.5, 4.5}) {
    EXPECT_LT(heard(sound, "beat", click - 0.03), 0.05);
    EXPECT_GT(heard(sound, "beat", click + 0.02), 0.7);
  }
}

TEST_F(Levels, AttackAndReleaseAreTimeConstants) {
  const Sound sound = sound_of("0.5*sin(2*PI*1000*t)*gt(t,1)", 5);
  const Track track = parse_reaction("zoom=level,attack=0.2,release=0.5");
  EXPECT_NEAR(sound.level(track, 1.2), 1 - std::exp(-1), 0.03);
  EXPECT_NEAR(sound.level(track, 5.5), std::exp(-1), 0.03);
  for (const double outside : {-1.0, 100.0, 1e300}) EXPECT_EQ(sound.level(track, outside), 0);
}

TEST_F(Levels, EveryFormatKeepsTheTimeAndTheVolume) {
  for (const char* name : {"a.wav", "a.mp3", "a.m4a", "a.ogg", "a.flac", "-it: 100%d.opus"}) {
    const Sound sound = sound_of(clicks, 2, name);
    EXPECT_NEAR(sound.seconds(), 2, 0.025) << name;
    const std::vector<float> peaks = sound.waveform(static_cast<int>(std::lround(sound.seconds() * 1000)));
    EXPECT_NEAR(std::ranges::find_if(peaks, [](float peak) { return peak > 0.4; }) - peaks.begin(), 500, 1) << name;
    EXPECT_NEAR(std::ranges::max(peaks), 0.9, 0.1) << name;
  }
}

TEST_F(Levels, AFileThatIsNoSoundIsNamed) {
  sound_of(clicks, 1, "real.mp3");
  folder.write("text.mp3", "no music");
  folder.write("empty.wav", "");
  folder.write("list.mp3", "ffconcat version 1.0\nfile real.mp3\n");
  folder.write("list.m3u8", "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\nreal.mp3\n#EXT-X-ENDLIST\n");
  shell("ffmpeg -v error -f lavfi -i color=s=16x16:d=0.1 " + (folder / "mute.mp4").string());
  for (const char* name : {"text.mp3", "empty.wav", "list.mp3", "list.m3u8", "missing.mp3", "."})
    EXPECT_TRUE(refuses([&] { return Sound(folder / name); }, (folder / name).string()));
  EXPECT_TRUE(refuses([&] { return Sound(folder / "mute.mp4"); }, "mute.mp4\": it has no sound"));
}

TEST_F(Levels, ADamagedStretchIsPassedOver) {
  sound_of(clicks, 3, "a.mp3");
  std::string bytes = folder.read("a.mp3");
  folder.write("b.mp3", bytes.replace(bytes.size() / 2, 500, 500, '\xff'));
  EXPECT_NEAR(Sound(folder / "b.mp3").seconds(), 3, 0.2);
}

TEST(Reaction, IsReadAsPeopleTypeIt) {
  const Track track = parse_reaction("xforms.1.affine=200-800*-20,turn,attack=0.1,release=2");
  EXPECT_EQ(std::tie(track.path, track.band, track.amount, track.action, track.attack, track.release),
            std::tuple("xforms.1.affine", "200-800", -20, Track::Action::turn, 0.1, 2));
  EXPECT_EQ(parse_reaction(" xforms.1.affine = -20 * 200 - 800, release = 2, turn, attack=.1 "), track);
  EXPECT_EQ(parse_reaction("xforms.1.affine.turn=200-800*-20,attack=0.1,release=2"), track);
  const Track plain = parse_reaction("zoom=Bass");
  EXPECT_EQ(std::tie(plain.band, plain.amount, plain.action, plain.source),
            std::tuple("bass", 1, Track::Action::add, Track::Source::sound));
}

TEST(Reaction, ABadOneIsNamed) {
  for (const auto& [text, cause] : {std::pair{"zoom", "PATH=BAND*GAIN"},
                                    {"zoom=base", "\"base\" is not bass"},
                                    {"zoom=800-200", "must rise"},
                                    {"zoom=1-nan", "must rise"},
                                    {"zoom=bass*much", "\"much\" is not a number"},
                                    {"zoom=bass*0,5", "\"5\" is not attack"},
                                    {"zoom=bass,release=-1", "from 0 to 60 seconds"}}) {
    EXPECT_TRUE(refuses([typed = text] { return parse_reaction(typed); }, cause));
  }
}

}  // namespace
}  // namespace flambeau::test
