#pragma once

// A GPU should compile nothing once a movie is under way, or it would stall. So the frames are looked over first.

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "flambeau/picture_job.hpp"
#include "flambeau/timeline.hpp"
#include "program/restless.hpp"

namespace flambeau::jobs {

class Rehearsal {
 public:
  Rehearsal(const Timeline& timeline, std::span<const int> frames, const RenderOptions& options, int threads);

  /// Those that may need kernels which the frames before them do not: for another structure, or for a view so much
  /// closer that it may be steered or need double precision.
  const std::vector<int>& telling_frames() const { return telling_; }
  /// Makes a frame's motion blur use the same kernels as the others'. It changes no pixel.
  void inform(RenderOptions& options) const;
  /// Has the renderer build the kernels of a job that has been informed.
  static void play(PictureJob job, Renderer& renderer);

 private:
  std::shared_ptr<program::Restless> restless_ = std::make_shared<program::Restless>();
  std::vector<int> telling_;
};

}  // namespace flambeau::jobs
