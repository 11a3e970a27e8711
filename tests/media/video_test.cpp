#include "media/video.hpp"

#include <algorithm>
#include <future>

#include <gtest/gtest.h>

#include "flambeau/error.hpp"
#include "media/frame_queue.hpp"
#include "media/pictures.hpp"
#include "media/stored_frames.hpp"
#include "support/shell.hpp"

namespace flambeau::test {
namespace {

Image dot_of(int level) { return {1, 1, std::vector<std::uint8_t>(3, level)}; }

/// Whether that frame would have to wait.
bool is_held_back(media::FrameQueue& queue, int number) {
  try {
    queue.wait_for_room(number, [] { throw Error("no room"); });
    return false;
  } catch (const Error&) {
    return true;
  }
}

TEST(FrameQueue, FeedsInOrderAndHoldsBackFramesThatAreFarAhead) {
  media::FrameQueue queue(1, 1, rgb_8, 10, 29);
  EXPECT_FALSE(is_held_back(queue, 17));
  EXPECT_TRUE(is_held_back(queue, 18));
  std::vector<std::future<void>> makers;
  for (int number = 29; number >= 10; --number) {
    makers.push_back(std::async(std::launch::async, [&queue, number] {
      queue.wait_for_room(number, [] {});
      queue.put(number, dot_of(number));
    }));
  }
  int expected = 10;
  EXPECT_TRUE(
      queue.feed([&](std::string_view bytes) { return bytes == std::string(3, static_cast<char>(expected++)); }));
  EXPECT_EQ(expected, 30);
}

TEST(FrameQueue, HoldsOnlyTwoLargeFrames) {
  media::FrameQueue queue(7680, 4320, rgba_16, 0, 9);
  EXPECT_FALSE(is_held_back(queue, 1));
  EXPECT_TRUE(is_held_back(queue, 2));
}

class Video : public ::testing::Test {
 protected:
  void SetUp() override {
    if (!os::find_program("ffmpeg")) GTEST_SKIP() << "there is no ffmpeg";
  }

  /// A digest of each frame, without the header's comments.
  std::string decoded(const std::string& name) const {
    // ffmpeg's own decoder of VP9 leaves the alpha out.
    const std::string decoder = name.ends_with(".webm") ? "-c:v libvpx-vp9" : "";
    shell("cd " + folder.path().string() + "; ffmpeg -v error " + decoder + " -i " + name +
          " -f framemd5 - | grep -v '#' >digests");
    return folder.read("digests");
  }

  Scratch folder;
};

TEST_F(Video, IsTheSameFromMemoryAsFromFiles) {
  for (const auto& [type, bits, alpha] :
       {std::tuple{".mp4", 8, false}, {".webm", 8, true}, {".mov", 10, false}, {".mov", 10, true}}) {
    const std::string raw = std::string("raw") + type, stored = std::string("stored") + type;
    const media::Codec codec(raw, 32, 16, bits, alpha);
    media::FrameQueue queue(32, 16, codec.frames, 0, 2);
    const media::FrameNames names = media::frames_of(folder / stored);
    media::StoredFrames files(names, 0, 2, false);
    media::VideoEncoder from_memory(folder / raw, codec, {queue, 25}), from_files(folder / stored, codec, {files, 25});
    for (const int number : {2, 0, 1}) {
      Image frame = noise(32, 16, codec.frames);
      std::rotate(frame.pixels.begin(), frame.pixels.begin() + number, frame.pixels.end());
      save(frame, names(number));
      queue.put(number, frame);
    }
    from_memory.finish();
    from_files.finish();
    const std::string digests = decoded(raw);
    EXPECT_EQ(std::ranges::count(digests, '\n'), 3) << type << alpha;
    EXPECT_EQ(digests, decoded(stored)) << type << alpha;
  }
  EXPECT_EQ(folder.listing().find(".frames"), std::string::npos);
}

TEST_F(Video, OneThatLacksFramesLeavesOnlyTheOlderVideo) {
  folder.write("a.mp4", "older");
  for (const bool is_finished : {false, true}) {
    media::FrameQueue queue(32, 16, rgb_8, 0, 2);
    media::VideoEncoder video(folder / "a.mp4", media::Codec("a.mp4", 32, 16, 8, false), {queue, 25});
    queue.put(0, noise(32, 16));
    if (is_finished) {
      EXPECT_THROW(video.finish(), Error);
    }
  }
  EXPECT_EQ(folder.listing(), "a.mp4");
  EXPECT_EQ(folder.read("a.mp4"), "older");
}

TEST(VideoCodec, KeepsX265FromOverrunningANarrowPicture) {
  const auto has_tree = [](int width) {
    const auto forbids = [](const std::string& word) { return word.ends_with("cutree=0"); };
    return std::ranges::none_of(media::Codec("a.mp4", width, 32, 8, false, "hevc").encoders.front().arguments, forbids);
  };
  EXPECT_FALSE(has_tree(48));
  EXPECT_TRUE(has_tree(64));
}

}  // namespace
}  // namespace flambeau::test
