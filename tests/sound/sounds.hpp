#pragma once

#include <gtest/gtest.h>

#include "flambeau/sound.hpp"
#include "support/scratch.hpp"
#include "support/shell.hpp"

namespace flambeau::test {

/// A click of 5 ms, half a second into each second.
inline const std::string clicks = "0.9*sin(2*PI*2000*t)*lt(mod(t+0.5,1),0.005)";

class WithSounds : public ::testing::Test {
 protected:
  void SetUp() override {
    if (shell("command -v ffmpeg >/dev/null") != 0) GTEST_SKIP() << "there is no ffmpeg";
  }

  /// `formula` is ffmpeg's, of the time `t`, with a | between channels.
  Sound sound_of(const std::string& formula, double seconds, const std::string& name = "a.wav") const {
    shell("ffmpeg -v error -y -f lavfi -i \"aevalsrc='" + formula + "':s=44100:d=" + std::to_string(seconds) +
          "\" 'file:" + (folder / name).string() + "'");
    return Sound(folder / name);
  }

  Scratch folder;
};

}  // namespace flambeau::test
