// A movie's kernels are all known before its first frame.

#include "render/jobs/rehearsal.hpp"

#include <numeric>
#include <set>

#include "backend/gpu/cuda/queue.hpp"
#include "backend/gpu/walk.hpp"
#include "render/fixtures.hpp"
#include "render/job.hpp"

namespace flambeau::testing {
namespace {

Track curve(const std::string& path, std::vector<double> keys, const std::string& eases = "") {
  return {.path = path, .envelope = {.keys = std::move(keys)}, .clock = Track::Clock::seconds, .eases = eases};
}

class Rehearsal : public ::testing::Test {
 protected:
  /// Its curves take turns at resting, and one jumps within a shutter.
  static Timeline restive(std::vector<Track> more = {}) {
    Flame flame = busy_flame();
    flame.shutter = {.samples = 8, .width = 1};
    flame.tracks = std::move(more);
    flame.tracks.push_back(curve("xforms.0.affine.e", {0.5, 0.1, 1, 0.4}));
    flame.tracks.push_back(curve("xforms.1.color", {0, 0.2, 1.23, 0.9}, "hold"));
    flame.tracks.push_back(curve("rotate", {1.5, 10, 2, 50}, "eased"));
    return Timeline(Animation::keyframes({flame}), {.seconds = 2, .fps = 10});
  }

  static std::vector<int> frames_of(const Timeline& timeline) {
    std::vector<int> frames(timeline.frames());
    std::iota(frames.begin(), frames.end(), 0);
    return frames;
  }

  static std::set<std::string> kernels(const Timeline& timeline, const std::vector<int>& frames,
                                       const jobs::Rehearsal* rehearsal) {
    std::set<std::string> texts;
    for (const int frame : frames) {
      RenderOptions options{.motion = timeline.motion(frame)};
      if (rehearsal != nullptr) rehearsal->inform(options);
      const render::Job job(timeline.frame(frame), options);
      for (const backend::Pass& pass : job.passes)
        texts.insert(gpu::Walk::texts(pass, job.layout, cuda::limits_of(hopper), cuda::dialect()).front());
    }
    return texts;
  }
};

TEST_F(Rehearsal, CurvesThatRestAndGoOnKeepOneKernel) {
  const Timeline timeline = restive();
  const jobs::Rehearsal rehearsal(timeline, frames_of(timeline), {}, 2);
  EXPECT_GT(kernels(timeline, frames_of(timeline), nullptr).size(), 2U);
  EXPECT_EQ(kernels(timeline, frames_of(timeline), &rehearsal).size(), 1U);
  EXPECT_TRUE(rehearsal.telling_frames().empty());
}

TEST_F(Rehearsal, ForeseesANewStructureAndDoublePrecision) {
  const Timeline timeline = restive({curve("cam_pitch", {0, 0, 0.75, 0.3}, "hold"), curve("zoom", {0, 0, 2, 16})});
  const jobs::Rehearsal rehearsal(timeline, frames_of(timeline), {}, 2);
  std::vector<int> rehearsed = rehearsal.telling_frames();
  rehearsed.push_back(0);
  const std::set<std::string> all = kernels(timeline, frames_of(timeline), &rehearsal);
  EXPECT_EQ(all.size(), 3U);
  EXPECT_TRUE(kernels(timeline, rehearsed, &rehearsal) == all);
}

// This variation's orbit diverges.
TEST_F(Rehearsal, ATableOfNaNsIsTheSameAtEveryMoment) {
  Flame flame = flame_of({{.variations = {{.name = "macmillan", .parameters = {{"b", 3}}}}, .animate = true}});
  flame.shutter = {.samples = 4, .width = 0.1};
  const Timeline timeline(Animation::loop(flame), {.frames = 20});
  RenderOptions options{.motion = timeline.motion(1)};
  jobs::Rehearsal(timeline, std::vector{1, 2}, options, 1).inform(options);
  EXPECT_EQ(render::Job(timeline.frame(1), options).passes.size(), 1U);
}

TEST_F(Rehearsal, ChangesNoPixel) {
  const Timeline timeline = restive();
  const jobs::Rehearsal rehearsal(timeline, frames_of(timeline), {}, 2);
  Renderer renderer("cpu");
  for (const int frame : {2, 12}) {
    RenderOptions options{.motion = timeline.motion(frame)};
    const Image alone = renderer.render(timeline.frame(frame), options).image;
    rehearsal.inform(options);
    EXPECT_EQ(renderer.render(timeline.frame(frame), options).image, alone) << frame;
  }
}

}  // namespace
}  // namespace flambeau::testing
